import {roughQuantiles, typicalInterval} from '../../signal/rough-statistics.js';
import {pickRows, type Track} from '../signals.js';

/** Seconds. A longer run is a constant signal or a stuck sensor, not a slow one. */
const LONGEST_HOLD = 0.6;
/** Below this share of repeated rows, a repeat is chance. */
const OFTEN_REPEATED = 0.1;
const FEWEST_RUNS = 10;

/** Whether a row is the same as the one before it. */
export function repeats(columns: readonly Float64Array[], row: number): boolean {
  for (let c = 0; c < columns.length; c++) if (columns[c][row] !== columns[c][row - 1]) return false;
  return true;
}

export function everRepeats({time, columns}: Track): boolean {
  for (let row = 1; row < time.length; row++) if (repeats(columns, row)) return true;
  return false;
}

/**
 * Keeps the fresh samples of a sensor that is logged faster than it updates. A value that stays the same over
 * several updates keeps one sample for each, so that it does not become a gap.
 */
export function freshSamples<T extends Track>(track: T): T {
  const {time, columns} = track;
  if (!everRepeats(track)) return track;
  const starts = [0];
  for (let row = 1; row <= time.length; row++) if (!repeats(columns, row)) starts.push(row);
  const interval = typicalInterval(time);
  const lengths = starts.slice(1).map((end, run) => end - starts[run]);
  const holds = lengths.filter(length => length * interval <= LONGEST_HOLD);
  const heldRows = holds.reduce((sum, length) => sum + length, 0);
  if (holds.length < FEWEST_RUNS || holds.length > (1 - OFTEN_REPEATED) * heldRows) return track;
  const [rowsPerUpdate] = roughQuantiles(holds, 0.25);
  const rows: number[] = [];
  lengths.forEach((length, run) => {
    // Several columns never repeat together by chance.
    const isOneUpdate = columns.length > 1 && length <= 2 * rowsPerUpdate;
    const updates = isOneUpdate ? 1 : Math.max(Math.round(length / rowsPerUpdate), 1);
    for (let k = 0; k < updates; k++) rows.push(starts[run] + Math.floor((k * length) / updates));
  });
  return pickRows(track, rows);
}
