// The fit beside the log, for the report and the verdict.
import type {PoseTrack} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import type {NominalGeometry, SkidSteerRecording} from '../../domain/skid-steer.js';
import {driveSkidSteer, nominalRobot} from '../../model/skid-steer.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {type Sensed, rowsOf} from './observe.js';
import type {SkidSteerProblem} from './problem.js';
import type {Values} from './unknowns.js';

/** One quantity over the fitted windows: as measured, by the fit, and by the nominal geometry with no lag. */
export interface RateComparison {
  time: number[];
  measured: number[];
  fitted: number[];
  nominal: number[];
}

export interface Traces {
  yawRate: RateComparison;
  /** Only with a pose. */
  speed?: RateComparison;
  /** Of the pose's origin, from the wheel speeds alone. Each starts again at the measured pose where that breaks. */
  paths: {fitted: PoseTrack; nominal: PoseTrack};
}

/** Rates from the rows that were fitted. Two windows are apart by a NaN, so that no line is drawn across a gap. */
function ratesOf(sensed: Sensed, spans: readonly Span[], axis: 'pose_along' | 'pose_turn'): [number[], number[]] {
  const source = axis === 'pose_turn' && sensed.yawRate ? {yawRate: sensed.yawRate} : {pose: sensed.pose};
  const points = spans.flatMap((span, i) => {
    const rows = rowsOf(source, span).find(({channel}) => channel === axis || channel === 'yaw_rate');
    const rates = (rows?.time ?? []).map((time, row) => [time, rows!.value[row] / (rows!.seconds?.[row] ?? 1)]);
    return spans[i + 1]?.from > span.to ? [...rates, [span.to, NaN]] : rates;
  });
  return [points.map(([time]) => time), points.map(([, rate]) => rate)];
}

/** Moves each piece of a modelled path so that it starts where the measured one does. */
function anchored(model: PoseTrack, measured: PoseTrack, restarts: readonly number[]): PoseTrack {
  const starts = new Set([0, ...restarts.map(at => indexAtOrBefore(model.time, at) + 1)]);
  const [x, y, yaw] = [model.x, model.y, model.yaw].map(column => column.slice());
  for (let i = 0, start = 0; i < x.length; i++) {
    if (starts.has(i)) start = i;
    const turn = measured.yaw[start] - model.yaw[start];
    const [dx, dy] = [model.x[i] - model.x[start], model.y[i] - model.y[start]];
    x[i] = measured.x[start] + dx * Math.cos(turn) - dy * Math.sin(turn);
    y[i] = measured.y[start] + dx * Math.sin(turn) + dy * Math.cos(turn);
    yaw[i] += turn;
  }
  return {time: model.time, x, y, yaw, jumps: [...restarts].sort((a, b) => a - b)};
}

export function tracesOf(
  recording: SkidSteerRecording,
  nominal: NominalGeometry,
  problem: SkidSteerProblem,
  values: Values,
): Traces {
  const priorMean = driveSkidSteer(nominalRobot(nominal), problem.wheels);
  const fitted = problem.sensed(values);
  const uncorrected = problem.sensed({...values, lag: 0, time_constant: 0}, priorMean);
  const trace = (axis: 'pose_along' | 'pose_turn'): RateComparison => {
    const [[time, measured], [, byFit], [, byNominal]] = [recording, fitted, uncorrected].map(sensed =>
      ratesOf(sensed, problem.spans, axis),
    );
    return {time, measured, fitted: byFit, nominal: byNominal};
  };
  const {pose, excluded} = recording;
  if (!pose) {
    const paths = {fitted: {...problem.motion(values), jumps: []}, nominal: {...priorMean, jumps: []}};
    return {yawRate: trace('pose_turn'), paths};
  }
  const restarts = [...pose.jumps, ...excluded.map(({to}) => to)];
  const paths = {fitted: anchored(fitted.pose!, pose, restarts), nominal: anchored(uncorrected.pose!, pose, restarts)};
  return {yawRate: trace('pose_turn'), speed: trace('pose_along'), paths};
}

/** RMS error over the RMS of the measurement. */
export function relativeError(trace: RateComparison, model: 'fitted' | 'nominal'): number {
  const total = (term: (measured: number, row: number) => number): number =>
    trace.measured.reduce((sum, measured, row) => sum + (term(measured, row) ** 2 || 0), 0);
  return Math.sqrt(total((measured, row) => trace[model][row] - measured) / total(measured => measured));
}
