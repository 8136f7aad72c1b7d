import type {Span} from '../../domain/series.js';
import type {SkidSteerRecording} from '../../domain/skid-steer.js';
import {type SkidSteerMotion, type WheelSpeeds, driveSkidSteer} from '../../model/skid-steer.js';
import {evenTimes} from '../../signal/even-grid.js';
import {interpolate} from '../../signal/series.js';
import {type Prior, type Residuals, blockEquations, type Columns, robustCost} from '../../solver/equations.js';
import type {Problem} from '../../solver/minimise.js';

import {type Noise, type Rows, measureNoise, withNoise} from '../engine/noise.js';
import {type Sensed, rowsOf, seenByGyro, seenByPose} from './observe.js';
import {UNKNOWNS, type Unknown, type Values, robotOf, valuesAt} from './unknowns.js';

/** Seconds. */
const STEP = 0.01;
const WINDOW = {length: 3, shortest: 1};
/** Not scored after the wheel speeds resume, while the lag settles, nor just before they stop. */
const MARGIN = {after: 1, before: 0.2};
/** m/s: a window in which no wheel is faster is parked, and says nothing. */
const PARKED = 0.03;
const DIFFERENCE = 1e-6;
/** The others only change how the motion is seen, and need no new rollout. */
const MOVES_ROBOT: readonly Unknown[] = ['track', 'scale', 'scale_ratio', 'time_constant'];

export function wheelSpeedsOf({left, right, duration}: SkidSteerRecording): WheelSpeeds {
  const time = evenTimes(0, duration, STEP);
  return {step: STEP, left: time.map(at => interpolate(left, at)), right: time.map(at => interpolate(right, at))};
}

/** The stretches in which the wheel speeds are known and the model has settled. */
function usableSpans({left, right, excluded}: SkidSteerRecording): Span[] {
  const end = Math.min(left.time.at(-1)!, right.time.at(-1)!);
  const spans: Span[] = [];
  let from = Math.max(left.time[0], right.time[0], 0) + MARGIN.after;
  for (const cut of [...excluded, {from: end, to: Infinity}].sort((a, b) => a.from - b.from)) {
    if (cut.from - MARGIN.before - from >= WINDOW.shortest) spans.push({from, to: cut.from - MARGIN.before});
    from = Math.max(from, cut.to + MARGIN.after);
  }
  return spans;
}

function cutUp({from, to}: Span): Span[] {
  const count = Math.max(1, Math.round((to - from) / WINDOW.length));
  const edge = (i: number): number => from + ((to - from) * i) / count;
  return Array.from({length: count}, (_, i) => ({from: edge(i), to: edge(i + 1)}));
}

const valuesIn = (sensed: Sensed, span: Span): Float64Array =>
  Float64Array.from(rowsOf(sensed, span).flatMap(({value}) => value));

/** One log's residuals, window by window. The model forgets its start, so one rollout serves every window. */
export class SkidSteerProblem {
  readonly spans: Span[];
  private readonly measured: Float64Array[];
  private readonly windows: Rows[];
  private noise: Noise = {};

  constructor(
    private readonly recording: SkidSteerRecording,
    readonly wheels: WheelSpeeds,
  ) {
    const fastest = (at: number): number => {
      const node = Math.round(at / STEP);
      return Math.max(Math.abs(wheels.left[node]), Math.abs(wheels.right[node]));
    };
    const isDriven = (span: Span): boolean =>
      rowsOf(recording, span).some(({time}) => time.filter(at => fastest(at) > PARKED).length > time.length / 2);
    this.spans = usableSpans(recording).flatMap(cutUp).filter(isDriven);
    this.measured = this.spans.map(span => valuesIn(recording, span));
    this.windows = this.spans.map(span => {
      const rows = rowsOf(recording, span);
      let end = 0;
      const channels = rows.map(({channel, time}) => ({
        channel,
        first: (end += time.length) - time.length,
        count: time.length,
      }));
      // The noise model reads no more of a window than this.
      return {channels, speed: Float64Array.from(rows.flatMap(({time}) => time.map(fastest)))};
    });
  }

  motion(values: Values): SkidSteerMotion {
    return driveSkidSteer(robotOf(values), this.wheels);
  }

  sensed(values: Values, motion = this.motion(values)): Sensed {
    const {yawRate, pose} = this.recording;
    return {
      yawRate: yawRate && seenByGyro(motion, values, yawRate.time),
      pose: pose && seenByPose(motion, values, pose),
    };
  }

  /** Sets each channel's noise from its residuals at a point. */
  reweigh(point: Float64Array): void {
    this.noise = measureNoise(this.windows, this.residualsAt(point), true);
  }

  cost(point: Float64Array): number {
    return this.weighed(this.residualsAt(point)).reduce((sum, block) => sum + robustCost(block), 0);
  }

  under(prior: Prior): Problem {
    let jacobians: Columns[] = [];
    return {
      prior,
      update: async point =>
        this.weighed(this.residualsAt(point)).map((block, i) => blockEquations(block, jacobians[i])),
      linearise: async point => {
        const motion = this.motion(valuesAt(point));
        const here = this.residualsAt(point, motion);
        const moved = UNKNOWNS.map((name, index) => {
          const perturbed = point.map((value, i) => (i === index ? value + DIFFERENCE : value));
          return this.residualsAt(perturbed, MOVES_ROBOT.includes(name) ? undefined : motion);
        });
        jacobians = here.map((own, window) =>
          moved.map(all => all[window].map((value, row) => (value - own[row]) / DIFFERENCE)),
        );
        return this.weighed(here).map((block, i) => blockEquations(block, jacobians[i]));
      },
    };
  }

  private residualsAt(point: Float64Array, motion?: SkidSteerMotion): Float64Array[] {
    const sensed = this.sensed(valuesAt(point), motion);
    return this.spans.map((span, i) => valuesIn(sensed, span).map((value, row) => value - this.measured[i][row]));
  }

  private weighed(residuals: readonly Float64Array[]): Residuals[] {
    return residuals.map((value, i) => withNoise(this.noise, this.windows[i], value));
  }
}
