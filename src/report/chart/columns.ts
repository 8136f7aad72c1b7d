import {mapRecord} from '../../domain/records.js';
import {clamp, quantile} from '../../signal/statistics.js';

/** A table as a specification holds it: one row of lists, which vega-lite's `flatten` unfolds. */
export type ChartData = Record<string, (number | string | null)[]>;

/** Enough values to tell their range. */
const SAMPLED = 300;

/** The decimals that show a thousandth of the values' range, outliers apart. */
export function decimalsFor(values: ArrayLike<number>): number {
  const known: number[] = [];
  const stride = Math.ceil(values.length / SAMPLED);
  for (let row = 0; row < values.length; row += stride) if (Number.isFinite(values[row])) known.push(values[row]);
  const size = quantile(known, 0.98) - quantile(known, 0.02) || Math.abs(known[0]) || 1;
  return clamp(Math.ceil(3 - Math.log10(size)), 0, 12);
}

/** JSON has no NaN, and vega-lite breaks a line at a null. */
export function rounded(values: ArrayLike<number>, decimals = decimalsFor(values)): (number | null)[] {
  const factor = 10 ** decimals;
  const result = new Array<number | null>(values.length);
  for (let row = 0; row < values.length; row++)
    result[row] = Number.isFinite(values[row]) ? Math.round(values[row] * factor) / factor : null;
  return result;
}

export const picked = (values: ArrayLike<number>, rows: readonly number[]): number[] => rows.map(row => values[row]);

export function pickedRows(columns: Record<string, ArrayLike<number>>, rows: number[]): Record<string, number[]> {
  return mapRecord(columns, values => picked(values, rows));
}
