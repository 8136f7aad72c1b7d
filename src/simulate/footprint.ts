import {type TrueMotion, type TrueCar, drive, spunAt} from './drive.js';
import {type Margins, cornersFor, deviated, withLateCoasting} from './margins.js';
import type {Schedule} from './schedule.js';

/** Metres, with `length` the longer side. */
export interface Space {
  length: number;
  width: number;
}

export interface Route {
  x: number[];
  y: number[];
  /** m/s, where a driver or a controller follows the route. */
  speed?: number[];
}

/** A run laid out in a space: x along its length and y along its width, from a corner. */
export interface Footprint {
  needs: Space;
  /** `heading` is 0 along the length, or π/2 across it. */
  start: {x: number; y: number; heading: number};
  planned: Route;
  /** Those of cars at the edges of the margins. */
  strays: Route[];
  /** One of the cars spun. */
  maySpin: boolean;
}

/** Metres kept between any path of the centre of gravity and the edge: half a car, and room beside it. */
const CLEARANCE = 0.75;
/** The same where somebody steers. */
export const STEERED_CLEARANCE = 0.4;
/** Ample for a path, and several times quicker than the core's own. */
const COARSE_STEP = 0.005;
const PATH_SPACING_SECONDS = 0.05;

function pathOf({time, x, y, vx}: TrueMotion): Route {
  const stride = Math.round(PATH_SPACING_SECONDS / time[1]);
  const thinned = (values: Float64Array): number[] => Array.from(values.filter((_, i) => i % stride === 0));
  return {x: thinned(x), y: thinned(y), speed: thinned(vx)};
}

export function placed({x, y, speed}: Route, at: Footprint['start']): Route {
  const [cos, sin] = [Math.cos(at.heading), Math.sin(at.heading)];
  return {
    x: x.map((ahead, i) => at.x + ahead * cos - y[i] * sin),
    y: x.map((ahead, i) => at.y + ahead * sin + y[i] * cos),
    speed,
  };
}

function extent(paths: readonly Route[], axis: 'x' | 'y', clearance: number): {size: number; middle: number} {
  const [low, high] = [Math.min, Math.max].map(most => most(...paths.map(path => most(...path[axis]))));
  return {size: high - low + 2 * clearance, middle: (low + high) / 2};
}

/**
 * Where a run may take the car, centred in the space whether or not it fits.
 * @param steered Somebody keeps the car on its path, so only the speed and the grip are in doubt.
 */
export function footprintOf(
  plant: TrueCar,
  schedule: Schedule,
  given: Margins,
  space: Space,
  steered = false,
): Footprint {
  const margins = steered ? {...given, steer_gain: 0, steer_offset: 0, aim: 0} : given;
  const span = (heading: number, axis: 'x' | 'y'): {size: number; middle: number} =>
    extent(askew(heading), axis, steered ? STEERED_CLEARANCE : CLEARANCE);
  const obeyed = withLateCoasting(schedule);
  const motions = [
    drive(plant, schedule, COARSE_STEP),
    ...cornersFor(schedule).map(corner => drive(deviated(plant, margins, corner), obeyed, COARSE_STEP)),
  ];
  const [planned, ...strays] = motions.map(pathOf);
  const turned = (heading: number): Route[] => [planned, ...strays].map(path => placed(path, {x: 0, y: 0, heading}));
  const askew = (heading: number): Route[] => [...turned(heading - margins.aim), ...turned(heading + margins.aim)];
  const heading = span(0, 'x').size >= span(0, 'y').size ? 0 : Math.PI / 2;
  const [along, across] = [span(heading, 'x'), span(heading, 'y')];
  const start = {x: space.length / 2 - along.middle, y: space.width / 2 - across.middle, heading};
  return {
    needs: {length: along.size, width: across.size},
    start,
    planned: placed(planned, start),
    strays: strays.map(path => placed(path, start)),
    maySpin: motions.some(motion => spunAt(motion) !== undefined),
  };
}

export function fitsIn(needs: Space, space: Space): boolean {
  return needs.length <= space.length && needs.width <= space.width;
}

/** Where to set the car down each time. A run that ends nearer the opposite start is driven back from there. */
export function startsOf({start, planned}: Footprint, repeat: number, {length, width}: Space): Footprint['start'][] {
  const back = {x: length - start.x, y: width - start.y, heading: start.heading + Math.PI};
  const fromEnd = ({x, y}: Footprint['start']): number => Math.hypot(x - planned.x.at(-1)!, y - planned.y.at(-1)!);
  return Array.from({length: repeat}, (_, i) => (i % 2 === 1 && fromEnd(back) < fromEnd(start) ? back : start));
}
