import {Refusal} from '../../domain/refusal.js';
import type {Layout} from '../../domain/vehicle.js';
import type {Values} from '../../domain/vehicle-values.js';
import type {FitLog} from '../identify.js';
import {type LogSignals, logSignals, metresPerReading} from './sources.js';
import {findWindowSpans} from './stretches.js';
import {makeWindow, type Window} from './window.js';

export interface PreparedLog extends FitLog {
  ballastMass: number;
  signals: LogSignals;
  /** An earlier fit has this log's evidence already, so it is replayed and not counted again. */
  alreadyFitted: boolean;
}

export function prepareLog(log: FitLog, layout: Layout, alreadyFitted: boolean): PreparedLog {
  return {...log, ballastMass: log.ballastMass ?? 0, signals: logSignals(log.recording, layout), alreadyFitted};
}

const FEWEST_ROWS = 4;

/** `values` need only be rough: they decide what counts as slow and as steady. */
export function cutWindows(logs: readonly PreparedLog[], values: Values, stride: number): Window[] {
  const windows = logs.flatMap(({recording, signals, ballastMass}, log) =>
    findWindowSpans(recording, signals, values).map(stretch =>
      makeWindow(stretch, {
        log,
        recording,
        signals,
        ballastMass,
        stride,
        steerGain: values.steer_gain,
        metresPerReading: metresPerReading(stretch.source.scale, values),
      }),
    ),
  );
  const scored = windows.filter(window => window.measured.length >= FEWEST_ROWS);
  if (scored.length > 0) return scored;
  if (windows.length > 0 && stride > 1)
    throw new Refusal(
      'usage',
      `A sample stride of ${stride} leaves too few samples to fit.`,
      'Give --sample-stride a smaller number.',
    );
  throw new Refusal(
    'no-motion',
    `${logs.map(log => log.recording.name).join(', ')}: no stretch of a second drives forwards with its signals whole.`,
    'Drive for longer without stopping. The findings of `slipx-id inspect` say what was left out.',
  );
}
