import type {Identification} from '../../domain/identification.js';
import {GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import type {ChannelTrace, FitOutcome, LogOutcome, WindowTrace} from '../../identify/outcome.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {mean} from '../../signal/statistics.js';
import {BAND_STDDEVS, propagatedStddev} from '../car/uncertainty.js';
import type {Chart, Layer} from '../chart/chart.js';
import {DEGREES} from '../format.js';
import {COLOURS, MEASURED, MODELLED} from '../theme.js';

/** Degrees of extra steering for each g, in the linear range. */
export interface Gradient {
  value: number;
  stddev: number;
}

/** Averaging over this long takes out the sensors' shake, and leaves the driving. */
const BLOCK_SECONDS = 0.4;
/** Cornering is steady while the yaw rate (rad/s), the steering (rad) and the speed (m/s) change less in a block. */
const STEADY = {yawRate: 0.12, steer: 0.015, vx: 0.4};
const SLOWEST_CORNER = 1;
const LEAST_CORNERING_G = 0.03;

export function isIdentified({parameters}: Identification, ...names: string[]): boolean {
  return names.every(name => parameters[name]?.label === 'identified');
}

/** Undefined unless both stiffnesses are identified. */
export function understeerGradient({vehicle, identification}: FitOutcome): Gradient | undefined {
  if (!isIdentified(identification, 'c_alpha_f', 'c_alpha_r')) return undefined;
  const gradient = ({mass, lf, lr, c_alpha_f, c_alpha_r}: Vehicle): number[] => [
    ((DEGREES * GRAVITY * mass) / (lf + lr)) * (lr / c_alpha_f - lf / c_alpha_r),
  ];
  return {value: gradient(vehicle)[0], stddev: propagatedStddev(vehicle, identification, gradient)[0]};
}

/** Means over a short stretch: the model's, and the measured where a sensor covers it. */
interface Block {
  steady: boolean;
  speed: number;
  steer: number;
  modelled: {yawRate: number; ax: number; ay: number};
  measured: {yawRate: number; ax: number; ay: number};
}

/** Added to the model's value at the centre of gravity, it is the measurement without the sensor's bias and mount. */
function meanResidual(trace: ChannelTrace | undefined, from: number, to: number): number {
  if (!trace) return NaN;
  const [first, last] = [indexAtOrBefore(trace.time, from) + 1, indexAtOrBefore(trace.time, to)];
  let sum = 0;
  for (let index = first; index <= last; index++) sum += trace.measured[index] - trace.modelled[index];
  return sum / (last - first + 1);
}

function poseYawRate({recording: {pose}}: LogOutcome, from: number, to: number): number {
  if (!pose || pose.jumps.some(at => at > from - BLOCK_SECONDS && at < to + BLOCK_SECONDS)) return NaN;
  if (indexAtOrBefore(pose.time, to) - indexAtOrBefore(pose.time, from) < 2) return NaN;
  const yaw = {time: pose.time, value: pose.yaw};
  return (interpolate(yaw, to) - interpolate(yaw, from)) / (to - from);
}

function blocksOf(log: LogOutcome, {motion, channels}: WindowTrace, poseLatency: number): Block[] {
  const {time} = motion;
  const blocks: Block[] = [];
  const length = Math.max(Math.round(BLOCK_SECONDS / (time[1] - time[0])), 1);
  for (let first = 0; first + length < time.length; first += length) {
    const [from, to] = [time[first], time[first + length]];
    const part = (values: number[]): number[] => values.slice(first, first + length + 1);
    const holds = (name: keyof typeof STEADY): boolean =>
      Math.max(...part(motion[name])) - Math.min(...part(motion[name])) < STEADY[name];
    const modelled = {yawRate: mean(part(motion.yawRate)), ax: mean(part(motion.ax)), ay: mean(part(motion.ay))};
    const measured = {
      yawRate: channels.yaw_rate
        ? modelled.yawRate + meanResidual(channels.yaw_rate, from, to)
        : poseYawRate(log, from + poseLatency, to + poseLatency),
      ax: modelled.ax + meanResidual(channels.ax, from, to),
      ay: modelled.ay + meanResidual(channels.ay, from, to),
    };
    const steady = holds('yawRate') && holds('steer') && holds('vx');
    blocks.push({steady, speed: mean(part(motion.vx)), steer: mean(part(motion.steer)), modelled, measured});
  }
  return blocks;
}

function points(name: string, colour: string, size: number, pairs: number[][]): Layer | false {
  const known = pairs.filter(([x, y]) => Number.isFinite(x + y));
  const [x, y] = [0, 1].map(axis => known.map(pair => pair[axis]));
  return known.length > 0 && {mark: 'points', name, colour, size, opacity: 0.6, x, y};
}

function gradientLayers({value, stddev}: Gradient, reach: number): Layer[] {
  const x = [0, reach];
  const name = 'Linear gradient';
  const edge = (side: number): number[] => [0, reach * (value + side * BAND_STDDEVS * stddev)];
  return [
    {mark: 'band', name, colour: COLOURS.blue, opacity: 0.15, x, low: edge(-1), high: edge(1)},
    {mark: 'line', name, colour: COLOURS.blue, x, y: edge(0)},
  ];
}

function understeerChart(outcome: FitOutcome, blocks: Block[], withSamples: boolean): Chart | undefined {
  const {lf, lr, differential} = outcome.vehicle;
  const corners = blocks.filter(
    ({steady, speed, modelled}) =>
      steady && speed > SLOWEST_CORNER && Math.abs(modelled.ay) > LEAST_CORNERING_G * GRAVITY,
  );
  const [measured, modelled] = (['measured', 'modelled'] as const).map(source =>
    corners.map(({speed, steer, [source]: {yawRate}}) => [
      Math.abs(speed * yawRate) / GRAVITY,
      Math.sign(yawRate) * (steer - Math.atan(((lf + lr) * yawRate) / speed)) * DEGREES,
    ]),
  );
  const gradient = understeerGradient(outcome);
  const dotted = withSamples && corners.length > 0;
  if (!gradient && !dotted) return undefined;
  const reach = (dotted ? corners : blocks).reduce((most, block) => Math.max(most, Math.abs(block.modelled.ay)), 0);
  return {
    title: 'Understeer',
    description: [
      'Steering beyond what the geometry asks for. Rising is understeer.',
      dotted && `Each dot is ${BLOCK_SECONDS} s of steady cornering, left or right.`,
      withSamples && !dotted && 'The logs hold no steady cornering to draw.',
      gradient && differential !== 'open' && 'The line leaves out the locked axle, which resists turning.',
    ]
      .filter(Boolean)
      .join(' '),
    x: {title: 'Lateral acceleration', unit: 'g', include: [0]},
    y: {title: 'Extra steering', unit: '°', include: [0]},
    height: 280,
    layers: [
      dotted && points('Measured', MEASURED, 5, measured),
      dotted && points('Model', MODELLED, 4, modelled),
      ...(gradient ? gradientLayers(gradient, reach / GRAVITY) : []),
    ],
  };
}

function frictionEllipse({vehicle: {tyre_front: front, tyre_rear: rear}, identification}: FitOutcome): Layer {
  const angles = Array.from({length: 49}, (_, step) => (step * Math.PI) / 24);
  const known = isIdentified(identification, 'mu_x0', 'mu_y0');
  const lateralOnly = isIdentified(identification, 'mu_y0')
    ? 'Friction (height provisional)'
    : 'Friction (provisional)';
  return {
    mark: 'line',
    name: known ? 'Friction' : lateralOnly,
    colour: known ? COLOURS.blue : COLOURS.grey,
    dashed: !known,
    x: angles.map(angle => Math.min(front.mu_y0, rear.mu_y0) * Math.cos(angle)),
    y: angles.map(angle => Math.min(front.mu_x0, rear.mu_x0) * Math.sin(angle)),
  };
}

function ggChart(outcome: FitOutcome, blocks: Block[]): Chart {
  const inG = ({ax, ay}: Block['measured']): number[] => [ay / GRAVITY, ax / GRAVITY];
  const sensed = ({measured}: Block): boolean => Number.isFinite(measured.ax + measured.ay);
  const measured = blocks.filter(sensed).map(block => inG(block.measured));
  const modelled = blocks.filter(block => !sensed(block)).map(block => inG(block.modelled));
  return {
    title: 'g-g diagram',
    description: `How much of the grip the logs used, in means over ${BLOCK_SECONDS} s. The ellipse is the tyres' friction at their standing load.`,
    x: {title: 'Lateral acceleration, to the left', unit: 'g'},
    y: {title: 'Forward acceleration', unit: 'g'},
    equalScale: true,
    height: 280,
    layers: [
      points('Measured', MEASURED, 4, measured),
      points('Model, where no accelerometer was fitted to', MODELLED, 4, modelled),
      frictionEllipse(outcome),
    ],
  };
}

export function handlingCharts(outcome: FitOutcome, withSamples: boolean): Chart[] {
  const poseLatency = outcome.identification.parameters.pose_latency?.value ?? 0;
  const blocks = outcome.logs.flatMap(log => log.windows.flatMap(window => blocksOf(log, window, poseLatency)));
  return [understeerChart(outcome, blocks, withSamples), withSamples && ggChart(outcome, blocks)].filter(
    chart => !!chart,
  );
}
