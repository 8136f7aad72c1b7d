import type {Car} from '../../domain/car.js';
import {parameter} from '../../domain/parameters.js';
import {
  CHANNEL_NAMES,
  type RunScore,
  type RunTrace,
  VALIDATION_CHANNELS,
  type Validation,
} from '../../validate/validation.js';
import {DEGREES} from '../format.js';
import type {Readout, Scene} from '../top-down/scene.js';

export interface ScoredRun {
  score: RunScore;
  trace?: RunTrace;
}

function worstError({models: [judged]}: RunScore): number {
  return Math.max(0, ...Object.values(judged.channels).map(score => (score.status === 'predicted' ? score.error : 0)));
}

/** Where a page has room for only some runs, it shows those that flatter the car least. */
export function worstFirst({scores, traces}: Validation): ScoredRun[] {
  const runs = scores.runs.map((score, index) => ({score, trace: traces?.[index]}));
  return runs.sort((first, second) => worstError(second.score) - worstError(first.score));
}

export function runScene({body}: Car, score: RunScore, trace: RunTrace): Scene {
  const {time, measured, restarts, scored, steer} = trace;
  const [judged] = trace.models;
  const readouts = VALIDATION_CHANNELS.map((channel): Readout => ({
    name: CHANNEL_NAMES[channel].title,
    unit: CHANNEL_NAMES[channel].unit,
    measured: {time, value: measured.channels[channel]},
    modelled: {time, value: judged.channels[channel]},
  }));
  return {
    name: score.name,
    note: measured.pose
      ? 'Held out of the fit. Any model drifts, so the ghost is put back on the measured car from time to time.'
      : 'Held out of the fit. The log has no pose, so only the ghost is drawn.',
    body: {length: body.length || parameter('length').typical, width: body.width || parameter('width').typical},
    span: {from: time[scored.indexOf(true)], to: time[scored.lastIndexOf(true)]},
    measured: measured.pose && {time, ...measured.pose},
    ghost: judged.pose && {time, ...judged.pose, jumps: restarts},
    telemetry: [
      ...readouts,
      {name: 'Road-wheel angle', unit: '°', modelled: {time, value: steer.map(angle => angle * DEGREES)}},
    ],
  };
}

export function runScenes(car: Car, validation: Validation): Scene[] {
  return worstFirst(validation).flatMap(({score, trace}) => (trace ? [runScene(car, score, trace)] : []));
}
