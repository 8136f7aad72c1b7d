import type {Values} from '../../domain/parameters.js';
import {type PoseTrack, sensorOf} from '../../domain/recording.js';
import {recordOf} from '../../domain/records.js';
import type {Span} from '../../domain/series.js';
import type {WindowTrace} from '../../estimator/traces.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {unmounted} from '../../sensors/pose.js';
import {mountOf} from '../../sensors/sensor.js';
import {CHANNELS} from '../../sensors/sensors.js';
import {between, compose, NOWHERE, type Placement} from '../../signal/planar.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {pathAlong, placementAt} from '../../signal/trajectory.js';
import {DEGREES} from '../format.js';
import type {Readout, Scene} from '../top-down/scene.js';
import {joinedChannel, joinedMotion} from './channels.js';
import {spanOf, type Stretch} from './driving.js';

/** A pose further than this from a window's start does not say where the window starts. */
const STALE_POSE_SECONDS = 0.5;

/** The logged pose, moved to the centre of gravity and to the time at which it was true. */
function centredPose(pose: PoseTrack, values: Values, span: Span): PoseTrack {
  const latency = values[`${sensorOf(pose)}_latency`];
  const first = Math.max(indexAtOrBefore(pose.time, span.from + latency), 0);
  const end = indexAtOrBefore(pose.time, span.to + latency) + 2;
  const time = pose.time.slice(first, end).map(at => at - latency);
  const part = pathAlong(time, row => placementAt(pose, first + row));
  return {...unmounted(part, mountOf(values, sensorOf(pose))), jumps: pose.jumps.map(at => at - latency)};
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

function telemetryOf({channels}: FitOutcome, windows: readonly WindowTrace[]): Readout[] {
  const sensed = channels
    .filter(({channel}) => !CHANNELS[channel].sensor.rows)
    .flatMap(({channel, unit}) => {
      const {time, measured, modelled} = joinedChannel(windows, channel);
      if (time.length === 0) return [];
      return {
        name: CHANNELS[channel].title,
        unit,
        measured: {time, value: measured},
        modelled: {time, value: modelled},
      };
    });
  const {time, vx, vy, steer} = joinedMotion(windows);
  const sideslip = vx.map((forward, index) => Math.atan2(vy[index], forward) * DEGREES);
  return [
    ...sensed,
    {name: 'Speed', unit: 'm/s', modelled: {time, value: vx}},
    {name: 'Road-wheel angle', unit: '°', modelled: {time, value: steer.map(angle => angle * DEGREES)}},
    {name: 'Sideslip', unit: '°', modelled: {time, value: sideslip}},
  ];
}

export function stretchTracks(stretch: Stretch): Pick<Scene, 'measured' | 'ghost'> {
  const {pose} = stretch.log.recording;
  const measured = pose && centredPose(pose, stretch.log.values, spanOf(stretch));
  return {measured, ghost: ghostOf(stretch.windows, measured)};
}

export function stretchScene(outcome: FitOutcome, stretch: Stretch, title: string): Scene {
  const tracks = stretchTracks(stretch);
  return {
    name: `${title}: ${stretch.log.recording.name}`,
    note: tracks.measured
      ? 'Fitted driving. The ghost starts each window on the measured car, and is absent between windows.'
      : 'Fitted driving. The log has no pose, so only the ghost is drawn, with its windows end to end.',
    body: outcome.body,
    span: spanOf(stretch),
    ...tracks,
    telemetry: telemetryOf(outcome, stretch.windows),
  };
}
