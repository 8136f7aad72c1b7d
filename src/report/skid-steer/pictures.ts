import type {PoseTrack} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import type {SkidSteerOutcome} from '../../identify/skid-steer/identify-skid-steer.js';
import type {RateComparison} from '../../identify/skid-steer/traces.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {quantile} from '../../signal/statistics.js';
import {type Chart, fromAbove, type Layer, type TimeChart} from '../chart/chart.js';
import {MEASURED, MODELLED, PALETTE} from '../theme.js';
import {comparisonChart, type ViewedRun} from '../viewer/run.js';

const STYLES = {
  measured: {name: 'Measured', colour: MEASURED},
  fitted: {name: 'Fitted', colour: MODELLED},
  nominal: {name: 'Nominal geometry', colour: PALETTE[2], dashed: true},
};
/** The replay's box, in wheel separations. A log does not say how long the robot is. */
const BODY = {length: 1.4, width: 1.2};

function traceChart(title: string, unit: string, trace: RateComparison, key: 'fitted' | 'nominal'): TimeChart {
  return comparisonChart({title, unit, time: trace.time}, trace.measured, trace[key]);
}

function turningChart({recording: {left, right}, traces: {yawRate}, identification}: SkidSteerOutcome): Chart {
  const {track, left_scale, right_scale} = identification.parameters;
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
      'The slope is 1 / track. Points far from the line are from the start or end of a turn. If the points form a curve, no single track fits all turns.',
    x: {title: 'Right minus left wheel speed', unit: 'm/s'},
    y: {title: 'Yaw rate', unit: 'rad/s'},
    layers: [
      {mark: 'points', x: difference, y: yawRate.measured, ...STYLES.measured},
      line('nominal', 1 / identification.nominal.wheel_separation),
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
  const {paths} = outcome.traces;
  const path: Chart = {
    title: 'Path',
    description: `The path worked out from the wheel speeds alone, with and without the fit. ${pose ? 'Both start again where the pose jumps or the wheel speeds resume.' : 'The log has no pose to compare with.'}`,
    ...fromAbove('m'),
    layers: [
      pose && pathLayer(pose, 'measured'),
      pathLayer(paths.nominal, 'nominal'),
      pathLayer(paths.fitted, 'fitted'),
    ],
  };
  return [turningChart(outcome), path];
}

export function runsOf({recording, traces, identification}: SkidSteerOutcome): ViewedRun[] {
  const separation = identification.nominal.wheel_separation;
  const rim = (title: string, {time, value}: Series): TimeChart => comparisonChart({title, unit: 'm/s', time}, value);
  return (['fitted', 'nominal'] as const).map(key => ({
    name: STYLES[key].name,
    span: {from: 0, to: recording.duration},
    charts: [
      traceChart('Yaw rate', 'rad/s', traces.yawRate, key),
      ...(traces.speed ? [traceChart('Forward speed', 'm/s', traces.speed, key)] : []),
      rim('Left wheel speed', recording.left),
      rim('Right wheel speed', recording.right),
    ],
    scene: {
      body: {length: BODY.length * separation, width: BODY.width * separation},
      measured: recording.pose,
      ghost: traces.paths[key],
    },
  }));
}
