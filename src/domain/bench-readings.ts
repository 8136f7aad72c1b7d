import {parameter, type ParameterName} from './parameters.js';

/** Something that a person reads off a scale, a ruler or a stopwatch. */
export interface BenchReading {
  meaning: string;
  unit: string;
  range: readonly [number, number];
  /** Whose error it has. A count has none, and a value that is given outright has the session's default. */
  tool?: Tool;
}

export type Tool = 'scale' | 'ruler' | 'stopwatch';

/** The stddev of one reading. The stopwatch's is a thumb's, over a start and a stop. */
export const HOUSEHOLD_TOOLS: Readonly<Record<Tool, {stddev: number; unit: string}>> = {
  scale: {stddev: 0.015, unit: 'kg'},
  ruler: {stddev: 0.002, unit: 'm'},
  stopwatch: {stddev: 0.3, unit: 's'},
};

const weight = (meaning: string): BenchReading => ({meaning, unit: 'kg', range: [0.1, 12], tool: 'scale'});
const distance = (meaning: string, from: number, to: number): BenchReading => ({
  meaning,
  unit: 'm',
  range: [from, to],
  tool: 'ruler',
});

function outright(name: ParameterName, meaning = parameter(name).meaning): BenchReading {
  return {meaning, unit: parameter(name).unit, range: parameter(name).bounds};
}

export const READINGS = {
  wheelbase: distance('Wheelbase, from axle to axle', 0.05, 1),
  track_front: outright('track_front', 'Front track, between the middles of the tyres'),
  track_rear: outright('track_rear', 'Rear track, between the middles of the tyres'),
  wheel_diameter: distance('Diameter of a wheel, with its tyre', 0.01, 0.3),
  length: outright('length'),
  width: outright('width'),
  front_axle: weight('Weight on the front wheels, car level'),
  rear_axle: weight('Weight on the rear wheels, car level'),
  tilt_height: distance('Height by which the rear wheels are raised', 0.02, 0.8),
  tilt_front_axle: weight('Weight on the front wheels, rear raised'),
  string_length: distance('Length of the strings', 0.2, 5),
  string_spacing: distance('Distance between the strings', 0.05, 1),
  swings: {meaning: 'Number of whole swings, there and back', unit: '', range: [1, 500]},
  swing_time: {meaning: 'Time that those swings took', unit: 's', range: [1, 1000], tool: 'stopwatch'},
  mass: outright('mass', 'Mass, if you did not weigh the axles'),
  lf: outright('lf', 'Centre of gravity to front axle, if you know it'),
  lr: outright('lr', 'Centre of gravity to rear axle, if you know it'),
  h_cog: outright('h_cog', 'Height of the centre of gravity, if you know it'),
  izz: outright('izz', 'Yaw inertia, if you know it'),
} as const satisfies Record<string, BenchReading>;

export type ReadingName = keyof typeof READINGS;
export type BenchReadings = Partial<Record<ReadingName, number>>;
export const READING_NAMES = Object.keys(READINGS) as ReadingName[];

export const flagName = (name: string): string => name.replaceAll('_', '-');
