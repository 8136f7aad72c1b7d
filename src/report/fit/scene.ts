import {type PoseTrack, sensorOf} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {type FitOutcome, isIncrement, type WindowTrace} from '../../identify/outcome.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {DEGREES} from '../format.js';
import type {Readout, Scene} from '../top-down/scene.js';
import {CHANNEL_TITLES, joinedChannel, joinedMotion} from './channels.js';
import {spanOf, type Stretch} from './driving.js';

/** A pose further than this from a window's start does not say where the window starts. */
const STALE_POSE_SECONDS = 0.5;

/** The logged pose, moved to the centre of gravity and to the time at which it was true. */
function centredPose({identification, vehicle}: FitOutcome, pose: PoseTrack, span: Span): PoseTrack {
  const fitted = (name: string, otherwise = 0): number =>
    identification.parameters[`${sensorOf(pose)}_${name}`]?.value ?? otherwise;
  const [ahead, left] = [fitted('x', vehicle.lr) - vehicle.lr, fitted('y')];
  const [turned, latency] = [fitted('yaw'), fitted('latency')];
  const first = Math.max(indexAtOrBefore(pose.time, span.from + latency), 0);
  const end = indexAtOrBefore(pose.time, span.to + latency) + 2;
  const yaw = pose.yaw.slice(first, end).map(angle => angle - turned);
  return {
    time: pose.time.slice(first, end).map(at => at - latency),
    x: yaw.map((angle, index) => pose.x[first + index] - ahead * Math.cos(angle) + left * Math.sin(angle)),
    y: yaw.map((angle, index) => pose.y[first + index] - ahead * Math.sin(angle) - left * Math.cos(angle)),
    yaw,
    jumps: pose.jumps.map(at => at - latency),
  };
}

function poseAt({time, x, y, yaw}: PoseTrack, at: number): number[] | undefined {
  if (!(Math.abs(at - time[Math.max(indexAtOrBefore(time, at), 0)]) < STALE_POSE_SECONDS)) return undefined;
  return [x, y, yaw].map(value => interpolate({time, value}, at));
}

/** The model's own motion, from the measured pose at the start of each window. With no pose it runs on. */
function ghostOf(windows: readonly WindowTrace[], measured?: PoseTrack): Scene['ghost'] {
  const ghost = {
    time: [] as number[],
    x: [] as number[],
    y: [] as number[],
    yaw: [] as number[],
    jumps: [] as number[],
  };
  let [x, y, yaw] = [0, 0, 0];
  for (const {time, vx, vy, yawRate} of windows.map(window => window.motion)) {
    const start = measured ? poseAt(measured, time[0]) : [x, y, yaw];
    if (!start) continue;
    [x, y, yaw] = start;
    const firstAdded = ghost.time.length;
    time.forEach((at, index) => {
      if (index > 0) {
        const step = at - time[index - 1];
        const [along, across, turn] = [vx, vy, yawRate].map(rate => (step * (rate[index - 1] + rate[index])) / 2);
        const [cos, sin] = [Math.cos(yaw + turn / 2), Math.sin(yaw + turn / 2)];
        [x, y, yaw] = [x + along * cos - across * sin, y + along * sin + across * cos, yaw + turn];
      }
      if (at <= (ghost.time.at(-1) ?? -Infinity)) return;
      if (measured && ghost.time.length === firstAdded) ghost.jumps.push(at);
      ghost.time.push(at);
      ghost.x.push(x);
      ghost.y.push(y);
      ghost.yaw.push(yaw);
    });
  }
  return ghost;
}

function telemetryOf({channels}: FitOutcome, windows: readonly WindowTrace[]): Readout[] {
  const sensed = channels
    .filter(({channel}) => !isIncrement(channel))
    .flatMap(({channel, unit}) => {
      const {time, measured, modelled} = joinedChannel(windows, channel);
      if (time.length === 0) return [];
      return {
        name: CHANNEL_TITLES[channel],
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

export function stretchTracks(outcome: FitOutcome, stretch: Stretch): Pick<Scene, 'measured' | 'ghost'> {
  const {pose} = stretch.log.recording;
  const measured = pose && centredPose(outcome, pose, spanOf(stretch));
  return {measured, ghost: ghostOf(stretch.windows, measured)};
}

export function stretchScene(outcome: FitOutcome, stretch: Stretch, title: string): Scene {
  const tracks = stretchTracks(outcome, stretch);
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
