// The fit beside the log, for the report and the verdict.
import type {Values} from '../../domain/parameters.js';
import type {PoseTrack} from '../../domain/recording.js';
import {recordOf} from '../../domain/records.js';
import type {NominalGeometry, SkidSteerRecording} from '../../domain/skid-steer.js';
import type {WindowResult} from '../../estimator/evaluate.js';
import {ShootingProblem} from '../../estimator/problem.js';
import {channelTrace} from '../../estimator/traces.js';
import {type RobotName, robotTrajectory} from '../../plants/skid-steer/skid-steer-plant.js';
import {LOCALISER} from '../../sensors/pose.js';
import {readAlong} from '../../sensors/sensor.js';
import type {Channel} from '../../sensors/sensors.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {anchored} from '../../signal/trajectory.js';
import type {RobotFit, RobotWindow} from './windows.js';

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

/** Two windows are apart by a NaN, so that no line is drawn across a gap. */
function ratesOf(windows: readonly RobotWindow[], replays: WindowResult[][], channel: Channel): RateComparison {
  const rows = windows.flatMap((window, i) => {
    const [fitted, nominal] = replays.map(replay => channelTrace(window, replay[i].residuals, channel));
    const rates = fitted.time.map((at, k) => [at, fitted.measured[k], fitted.modelled[k], nominal.modelled[k]]);
    return windows[i + 1]?.from > window.to ? [...rates, [window.to, NaN, NaN, NaN]] : rates;
  });
  return recordOf(['time', 'measured', 'fitted', 'nominal'], (_, k) => rows.map(row => row[k]));
}

export async function tracesOf(
  {pose, yawRate, excluded}: SkidSteerRecording,
  nominal: NominalGeometry,
  {setup, values}: RobotFit,
): Promise<Traces> {
  const {windows} = setup.pool;
  const [{wheels}] = windows;
  const uncorrected = {...values, track: nominal.wheel_separation, scale: 1, scale_ratio: 1, lag: 0, time_constant: 0};
  const replays: WindowResult[][] = [];
  for (const slack of [values, uncorrected])
    replays.push(await new ShootingProblem({...setup, slack}).replay(setup.space.prior.mean));
  const restarts = [...(pose?.jumps ?? []), ...excluded.map(({to}) => to)].sort((a, b) => a - b);
  const pathOf = (set: Values<RobotName>): PoseTrack => {
    const time = pose?.time.map(at => at - set.pose_latency) ?? wheels.left.map((_, i) => i * wheels.step);
    const driven = robotTrajectory(wheels, set, time);
    if (!pose) return {...driven, jumps: []};
    const [x, y, yaw] = readAlong(LOCALISER, driven, set).map(({value}) => value);
    const rows = [0, ...restarts.map(at => indexAtOrBefore(pose.time, at) + 1)];
    return {...anchored({time: pose.time, x, y, yaw}, pose, rows), jumps: restarts};
  };
  return {
    yawRate: ratesOf(windows, replays, yawRate ? 'yaw_rate' : 'pose_turn'),
    speed: pose && ratesOf(windows, replays, 'pose_along'),
    paths: {fitted: pathOf(values), nominal: pathOf(uncorrected)},
  };
}

/** RMS error over the RMS of the measurement. */
export function relativeError(trace: RateComparison, model: 'fitted' | 'nominal'): number {
  const total = (term: (measured: number, row: number) => number): number =>
    trace.measured.reduce((sum, measured, row) => sum + (term(measured, row) ** 2 || 0), 0);
  return Math.sqrt(total((measured, row) => trace[model][row] - measured) / total(measured => measured));
}
