import type {Values} from '../../domain/parameters.js';
import {type PoseTrack, sensorOf} from '../../domain/recording.js';
import {entriesOf, recordOf} from '../../domain/records.js';
import type {WindowTrace} from '../../estimator/traces.js';
import type {FitOutcome, LogOutcome} from '../../identify/outcome.js';
import {unmounted} from '../../sensors/pose.js';
import {mountOf} from '../../sensors/sensor.js';
import {type Channel, CHANNELS} from '../../sensors/sensors.js';
import {between, compose, NOWHERE, type Placement} from '../../signal/planar.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {merged, remainder} from '../../signal/spans.js';
import {pathAlong, placementAt} from '../../signal/trajectory.js';
import type {TimeChart} from '../chart/chart.js';
import {DEGREES} from '../format.js';
import {MUTED} from '../theme.js';
import type {Scene} from '../top-down/scene.js';
import {comparisonChart, type ViewedRun} from '../viewer/run.js';

/** Windows further apart than this are drawn apart. */
const BREAK_SECONDS = 0.15;
/** A pose further than this from a window's start does not say where the window starts. */
const STALE_POSE_SECONDS = 0.5;

/** The logged pose, moved to the centre of gravity and to the time at which it was true. */
function centredPose(pose: PoseTrack, values: Values): PoseTrack {
  const latency = values[`${sensorOf(pose)}_latency`];
  const path = {...pose, time: pose.time.map(at => at - latency)};
  return {...unmounted(path, mountOf(values, sensorOf(pose))), jumps: pose.jumps.map(at => at - latency)};
}

function poseAt(pose: PoseTrack, at: number): Placement | undefined {
  const {time} = pose;
  if (!(Math.abs(at - time[Math.max(indexAtOrBefore(time, at), 0)]) < STALE_POSE_SECONDS)) return undefined;
  return recordOf(['x', 'y', 'yaw'], name => interpolate({time, value: pose[name]}, at));
}

/** The model's own motion, from the measured pose at the start of each window. With no pose it runs on. */
function ghostOf(windows: readonly WindowTrace[], measured?: PoseTrack): Scene['ghost'] {
  const [time, jumps]: number[][] = [[], []];
  const places: Placement[] = [];
  for (const {motion} of windows) {
    const start = measured ? poseAt(measured, motion.time[0]) : (places.at(-1) ?? NOWHERE);
    const rows = [...motion.time.keys()].filter(row => motion.time[row] > (time.at(-1) ?? -Infinity));
    if (!start || rows.length === 0) continue;
    if (measured) jumps.push(motion.time[rows[0]]);
    time.push(...rows.map(row => motion.time[row]));
    places.push(...rows.map(row => compose(start, between(placementAt(motion, 0), placementAt(motion, row)))));
  }
  return {...pathAlong(Float64Array.from(time), row => places[row]), jumps};
}

export function fittedTracks({recording, values, windows}: LogOutcome): Pick<Scene, 'measured' | 'ghost'> {
  const measured = recording.pose && centredPose(recording.pose, values);
  return {measured, ghost: ghostOf(windows, measured)};
}

/** Windows' traces end to end, with a NaN between those that do not touch. */
function joined<Key extends string>(
  windows: readonly WindowTrace[],
  traceOf: (window: WindowTrace) => Record<Key | 'time', number[] | Float64Array> | undefined,
  keys: readonly Key[],
): Record<Key | 'time', number[]> {
  const whole = recordOf([...keys, 'time' as const], (): number[] => []);
  let end = Infinity;
  for (const window of windows) {
    const trace = traceOf(window);
    const latest = whole.time.at(-1) ?? -Infinity;
    const first = trace?.time.findIndex(at => at > latest) ?? -1;
    if (!trace || first < 0) continue;
    if (window.from - end > BREAK_SECONDS) {
      whole.time.push(latest + (trace.time[first] - latest) / 1000);
      for (const key of keys) whole[key].push(NaN);
    }
    for (const key of [...keys, 'time'] as const) whole[key].push(...trace[key].slice(first));
    end = window.to;
  }
  return whole;
}

function chartsOf({recording, windows}: LogOutcome): TimeChart[] {
  const spans = remainder({from: 0, to: recording.duration}, merged(windows, BREAK_SECONDS));
  const shades = [{name: 'Not fitted', colour: MUTED, spans}];
  // The model is driven to follow the wheel speed, so that shows least.
  const rank = (channel: Channel): number =>
    Number(channel === 'wheel_speed') - Number(CHANNELS[channel].unit === 'rad/s');
  const sensed = entriesOf(CHANNELS)
    .sort(([first], [second]) => rank(first) - rank(second))
    .flatMap(([channel, {title, unit}]) => {
      const {time, measured, modelled} = joined(windows, ({channels}) => channels[channel], ['measured', 'modelled']);
      return time.length > 0 ? comparisonChart({title, unit, time, shades}, measured, modelled) : [];
    });
  const {time, vx, vy, steer} = joined(windows, ({motion}) => motion, ['vx', 'vy', 'steer']);
  const ofModel = (title: string, unit: string, values: number[]): TimeChart =>
    comparisonChart({title, unit, time, shades}, undefined, values);
  const sideslip = vx.map((forward, row) => Math.atan2(vy[row], forward) * DEGREES);
  return [
    ...sensed,
    ofModel('Steering angle', 'rad', steer),
    ofModel('Speed', 'm/s', vx),
    ofModel('Sideslip angle', '°', sideslip),
  ];
}

export function fittedRun({body}: FitOutcome, log: LogOutcome): ViewedRun {
  const {name, duration} = log.recording;
  const isUsed = log.windows.length > 0;
  return {
    name: `${name} (fitted)`,
    note: isUsed
      ? 'The fit cuts a log into windows of a few seconds. In each window the model starts again from the measured car.'
      : 'The fit used no part of this log.',
    span: {from: 0, to: duration},
    charts: isUsed ? chartsOf(log) : [],
    scene: {body, ...fittedTracks(log)},
  };
}
