// What the wheels did decides what a log can show. A fit would otherwise read the wheels' own noise as driving, and
// come back sure of a wrong track.
import type {Span} from '../../domain/series.js';
import type {SkidSteerRecording} from '../../domain/skid-steer.js';
import type {WheelSpeeds} from '../../plants/skid-steer/model.js';
import type {RobotName} from '../../plants/skid-steer/skid-steer-plant.js';
import {mean, median, robustSpread, sumOf} from '../../signal/statistics.js';

/** Seconds over which the wheel speeds are averaged. */
const SLICE = 0.5;
/** m/s: a slice counts from this speed, and from this many times the noise of its mean. */
const LEAST_SPEED = 0.04;
const ABOVE_NOISE = 8;
/** Seconds. Less than this is too little for an error bar. */
export const ENOUGH = {driving: 3, changing: 2};

/** Seconds of each kind of driving. */
export interface RobotDriving {
  moving: number;
  travelling: number;
  turning: number;
  /** Off the one curvature that explains most of the log. */
  otherCurvature: number;
  speedChanging: number;
  turnChanging: number;
}

interface Slice {
  from: number;
  forward: number;
  difference: number;
  /** Stddev of the mean. */
  noise: number;
}

/** Samples a tenth of a second apart are taken as independent, and their second difference removes a ramp. */
function noiseOfMean(values: Float64Array, step: number): number {
  const apart = Math.round(0.1 / step);
  const bends = values.slice(2 * apart).map((value, i) => value - 2 * values[i + apart] + values[i]);
  return (robustSpread(bends, 0) / Math.sqrt(6)) * Math.sqrt(0.1 / SLICE);
}

function slicesOf({step, left, right}: WheelSpeeds, {from, to}: Span): Slice[] {
  const length = Math.round((to - from) / SLICE);
  const size = Math.floor((to - from) / length / step);
  return Array.from({length}, (_, n) => {
    const first = Math.round(from / step) + n * size;
    const [l, r] = [left, right].map(side => side.subarray(first, first + size));
    const [meanLeft, meanRight] = [l, r].map(mean);
    const noise = Math.hypot(noiseOfMean(l, step), noiseOfMean(r, step));
    return {from: first * step, forward: (meanLeft + meanRight) / 2, difference: meanRight - meanLeft, noise};
  });
}

/** The direction in the plane of forward speed and difference along which the slices mostly lie. */
function mainDirection(slices: readonly Slice[]): number {
  const cross = sumOf(slices, ({forward, difference}) => 2 * forward * difference);
  const squares = sumOf(slices, ({forward, difference}) => forward ** 2 - difference ** 2);
  return Math.atan2(cross, squares) / 2;
}

export function excitationOf(wheels: WheelSpeeds, spans: readonly Span[]): RobotDriving {
  const slices = spans.flatMap(span => slicesOf(wheels, span));
  const noises = slices.map(({noise}) => noise);
  const level = Math.max(LEAST_SPEED, ABOVE_NOISE * (median(noises) || 0));
  const seconds = (values: number[]): number => SLICE * values.filter(value => Math.abs(value) > level).length;
  const changes = (key: 'forward' | 'difference'): number[] =>
    slices.slice(1).flatMap((slice, i) => (slice.from - slices[i].from < 2 * SLICE ? slice[key] - slices[i][key] : []));
  const main = mainDirection(slices);
  return {
    moving: seconds(slices.map(({forward, difference}) => Math.hypot(forward, difference))),
    travelling: seconds(slices.map(({forward}) => forward)),
    turning: seconds(slices.map(({difference}) => difference)),
    otherCurvature: seconds(
      slices.map(({forward, difference}) => difference * Math.cos(main) - forward * Math.sin(main)),
    ),
    speedChanging: seconds(changes('forward')),
    turnChanging: seconds(changes('difference')),
  };
}

/** The unknowns that a log cannot show, each with why and what to do. They stay at their priors, error and all. */
export type Holds = Partial<Record<RobotName, string>>;

export function holdsFor({pose, yawRate}: SkidSteerRecording, driven: RobotDriving): Holds {
  const holds: Holds = {};
  if (!pose) {
    holds.scale = 'A gyro does not measure distance. Also record a localiser or motion capture.';
  } else if (driven.travelling < ENOUGH.driving) {
    holds.scale = `The robot travels for ${driven.travelling} s, and ${ENOUGH.driving} s are needed. Also drive a few metres straight.`;
  }
  const turns = driven.turning >= ENOUGH.driving;
  const isOneCurve = driven.otherCurvature < ENOUGH.driving;
  const isMostlyStraight = driven.turning < driven.moving / 2;
  if (!turns || (isOneCurve && isMostlyStraight)) {
    const seconds = turns ? driven.otherCurvature : driven.turning;
    holds.track = `The robot turns for ${seconds} s, and ${ENOUGH.driving} s are needed. Drive curves and turn on the spot, both ways.`;
  } else if (isOneCurve) {
    holds.scale_ratio =
      'The robot drives only one turning radius, so a difference between the sides cannot be separated from the track width. Also drive straight, and turn the other way.';
  }
  const changing = yawRate ? driven.turnChanging : Math.max(driven.turnChanging, driven.speedChanging);
  if (changing < ENOUGH.changing) {
    holds.lag = `The ${yawRate ? 'yaw rate' : 'speed'} changes for ${changing} s, and ${ENOUGH.changing} s are needed. Start and stop several turns suddenly.`;
    holds.time_constant = holds.lag;
  }
  return holds;
}
