import type {Car} from '../../domain/car.js';
import {parameter} from '../../domain/parameters.js';
import {runs} from '../../signal/spans.js';
import {
  CHANNEL_NAMES,
  errorsOf,
  type RunScore,
  type RunTrace,
  VALIDATION_CHANNELS,
  type Validation,
} from '../../validate/validation.js';
import type {TimeChart} from '../chart/chart.js';
import {MUTED} from '../theme.js';
import {comparisonChart, type ViewedRun} from '../viewer/run.js';

function worstError({models: [judged]}: RunScore): number {
  return Math.max(0, ...Object.values(errorsOf(judged.channels)));
}

export function worstFirst({scores, traces}: Validation): {score: RunScore; trace?: RunTrace}[] {
  const scored = scores.runs.map((score, index) => ({score, trace: traces?.[index]}));
  return scored.sort((first, second) => worstError(second.score) - worstError(first.score));
}

function chartsOf({models: [judged]}: RunScore, {time, measured, modelled, scored, steer}: RunTrace): TimeChart[] {
  const spans = runs(time.length, row => !scored[row]).map(({from, to}) => ({from: time[from], to: time[to - 1]}));
  const signal = {time, shades: [{name: 'Not scored', colour: MUTED, spans}]};
  const whereScored = (values: Float64Array): Float64Array => values.map((value, row) => (scored[row] ? value : NaN));
  const channels = VALIDATION_CHANNELS.map(channel => {
    const {status} = judged.channels[channel];
    return comparisonChart(
      {...signal, ...CHANNEL_NAMES[channel]},
      status === 'unmeasured' ? undefined : measured[channel],
      status === 'input' ? undefined : whereScored(modelled[channel]),
    );
  });
  return [...channels, comparisonChart({...signal, title: 'Steering angle', unit: 'rad'}, undefined, steer)];
}

function heldOutRun({body}: Car, score: RunScore, trace: RunTrace): ViewedRun {
  const {time, pose, ghost} = trace;
  return {
    name: `${score.name} (held out)`,
    note: 'The fit did not use this log. The model gets only its steering command and its speed.',
    span: {from: time[0], to: time[time.length - 1]},
    charts: chartsOf(score, trace),
    scene: {
      note: 'Every model drifts, so it is put back on the measured car every few seconds.',
      body: {length: body.length || parameter('length').typical, width: body.width || parameter('width').typical},
      measured: pose,
      ghost,
    },
  };
}

export function heldOutRuns(car: Car, validation: Validation): ViewedRun[] {
  return worstFirst(validation).flatMap(({score, trace}) => (trace ? heldOutRun(car, score, trace) : []));
}
