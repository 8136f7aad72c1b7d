import {remembered} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {inSi, parseHeader} from '../csv/units.js';
import {requireFewSeries, requireFewValues} from '../limits.js';
import type {TableLog} from '../log.js';

/** A column of a file that stores numbers as numbers. */
export interface StoredArray {
  header: string;
  isText: boolean;
  cells(): ArrayLike<unknown> | Promise<ArrayLike<unknown>>;
}

const NUMERIC = ['number', 'bigint', 'boolean'];

export function arrayTable(path: string, container: string, rows: number, arrays: readonly StoredArray[]): TableLog {
  requireFewSeries(path, arrays.length);
  if (rows === 0 || arrays.length === 0)
    throw new Refusal('empty-log', `${path} has no rows of data.`, 'Export or record it again.');
  const columns = arrays.map(({header, isText}, i) => ({
    ...parseHeader(header),
    position: i + 1,
    isText,
    isHeaderless: arrays.every(one => one.header === ''),
  }));
  return {
    kind: 'table',
    container,
    columns,
    simulated: false,
    async read(wanted) {
      requireFewValues(path, rows * wanted.length);
      const values: Float64Array[] = [];
      for (const {position, header, unit = '', asLabels} of wanted) {
        const labels = new Map<unknown, number>();
        const numbers = Float64Array.from(await arrays[position - 1].cells(), (cell, row) => {
          if (cell === null || cell === undefined) return NaN;
          if (NUMERIC.includes(typeof cell)) return Number(cell);
          if (asLabels) return remembered(labels, cell, () => labels.size);
          const problem = `${path} has ${JSON.stringify(String(cell).slice(0, 40))} in row ${row + 1} under "${header}", where a number is needed.`;
          throw new Refusal('csv-bad-value', problem, 'Save that column as numbers.');
        });
        values.push(inSi(numbers, unit));
      }
      return {values, findings: []};
    },
  };
}

/** Runs a library's reader, whose errors say little to a user. */
export async function orUnreadable<Result>(
  path: string,
  format: string,
  read: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      'not-a-log',
      `${path} cannot be read as ${format}: ${(error as Error).message}.`,
      'Copy the whole file again, or save the table as CSV.',
    );
  }
}
