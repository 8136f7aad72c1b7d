import type {PoseTrack} from '../../domain/recording.js';
import type {SkidSteerOutcome} from '../../identify/skid-steer/identify-skid-steer.js';
import type {RateComparison} from '../../identify/skid-steer/traces.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {quantile} from '../../signal/statistics.js';
import {type Chart, type Layer, MEASURED, MODELLED, PALETTE} from '../toolkit.js';
import type {Readout, Scene} from '../top-down/scene.js';

const STYLES = {
  measured: {name: 'Measured', colour: MEASURED},
  fitted: {name: 'Fitted', colour: MODELLED},
  nominal: {name: 'Nominal geometry', colour: PALETTE[2], dashed: true},
};
/** The replay's box, in wheel separations. A log does not say how long the robot is. */
const BODY = {length: 1.4, width: 1.2};

function traceChart(title: string, unit: string, trace: RateComparison): Chart {
  return {
    title,
    description: 'As measured, and as the wheel speeds predict it with and without the fit.',
    x: {title: 'Time', unit: 's'},
    y: {title, unit, include: [0]},
    layers: (['measured', 'nominal', 'fitted'] as const).map(key => ({
      mark: 'line',
      x: trace.time,
      y: trace[key],
      ...STYLES[key],
    })),
  };
}

function turningChart({recording: {left, right}, traces: {yawRate}, identification}: SkidSteerOutcome): Chart {
  const {
    nominal,
    parameters: {track, left_scale, right_scale},
  } = identification;
  const difference = yawRate.time.map(at => interpolate(right, at) - interpolate(left, at));
  const ends = [quantile(difference, 0), quantile(difference, 1)];
  const line = (key: keyof typeof STYLES, slope: number): Layer => ({
    mark: 'line',
    x: ends,
    y: ends.map(end => slope * end),
    ...STYLES[key],
  });
  return {
    title: 'Turning against the wheels',
    description:
      'The slope is one over the track. The lag scatters the points where a turn starts or ends; a bend means that no one track fits every turn.',
    x: {title: 'Right minus left rim speed', unit: 'm/s'},
    y: {title: 'Yaw rate', unit: 'rad/s'},
    layers: [
      {mark: 'points', x: difference, y: yawRate.measured, ...STYLES.measured},
      line('nominal', 1 / nominal.wheel_separation),
      line('fitted', (left_scale.value + right_scale.value) / 2 / track.value),
    ],
  };
}

function pathLayer({time, x, y, jumps}: PoseTrack, key: keyof typeof STYLES): Layer {
  const broken = x.slice();
  for (const jump of jumps) broken[Math.max(indexAtOrBefore(time, jump), 0)] = NaN;
  return {mark: 'line', x: broken, y, ...STYLES[key]};
}

export function chartsOf(outcome: SkidSteerOutcome): Chart[] {
  const {pose} = outcome.recording;
  const {yawRate, speed, paths} = outcome.traces;
  const path: Chart = {
    title: 'Path',
    description: `Dead reckoning from the wheel speeds, with and without the fit. ${pose ? 'Both start again where the pose jumps or the wheel speeds resume.' : 'The log has no pose to hold them against.'}`,
    x: {title: 'x', unit: 'm'},
    y: {title: 'y', unit: 'm'},
    equalScale: true,
    layers: [
      pose && pathLayer(pose, 'measured'),
      pathLayer(paths.nominal, 'nominal'),
      pathLayer(paths.fitted, 'fitted'),
    ],
  };
  const speeds = speed ? [traceChart('Forward speed', 'm/s', speed)] : [];
  return [traceChart('Yaw rate', 'rad/s', yawRate), ...speeds, turningChart(outcome), path];
}

export function scenesOf({recording, traces, identification}: SkidSteerOutcome): Scene[] {
  const separation = identification.nominal.wheel_separation;
  return (['fitted', 'nominal'] as const).map(key => {
    const readout = (name: string, unit: string, {time, ...values}: RateComparison): Readout => ({
      name,
      unit,
      measured: {time, value: values.measured},
      modelled: {time, value: values[key]},
    });
    return {
      name: STYLES[key].name,
      note: recording.pose ? undefined : 'The log has no pose, so only the ghost is drawn.',
      body: {length: BODY.length * separation, width: BODY.width * separation},
      measured: recording.pose,
      ghost: traces.paths[key],
      telemetry: [
        readout('Yaw rate', 'rad/s', traces.yawRate),
        ...(traces.speed ? [readout('Speed', 'm/s', traces.speed)] : []),
        {name: 'Left rim', unit: 'm/s', measured: recording.left},
        {name: 'Right rim', unit: 'm/s', measured: recording.right},
      ],
    };
  });
}
