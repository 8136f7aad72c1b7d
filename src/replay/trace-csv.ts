import {encodeCsv} from '../logs/write-csv.js';
import {columnName, type Replay, TRACE_SIGNALS} from './replay.js';

const COLUMNS = TRACE_SIGNALS.map(signal => (signal === 'steer' ? 'wheel_angle' : columnName(signal)));
const DECIMALS = 6;

/**
 * It holds no steering command, so a model's own output cannot be taken for a log and be fitted or validated on.
 * What the tier cannot represent is written as NaN, since many readers take an empty cell for 0.
 */
export function traceCsv(trace: Replay): string {
  const cell = (value: number): number | string => (Number.isNaN(value) ? 'NaN' : Number(value.toFixed(DECIMALS)));
  const rows = trace.regime.map((regime, row) => [
    trace.time[row],
    ...TRACE_SIGNALS.map(signal => cell(trace[signal][row])),
    regime,
  ]);
  return encodeCsv({header: ['time', ...COLUMNS, 'regime'], rows});
}
