import type {Finding} from '../../domain/finding.js';
import {asRefusal} from '../damage.js';
import {LIMITS, pastLimit} from '../limits.js';
import type {TableColumn} from '../log.js';
import {ColumnReader} from './column-reader.js';
import {scanRows} from './rows.js';
import type {Sheet} from './sheet.js';

/** One array for each column asked for, in SI units. `onRow` sees the text of each row. */
export async function readColumns(
  sheet: Sheet,
  columns: readonly TableColumn[],
  onRow?: (cells: string[]) => void,
): Promise<{values: Float64Array[]; findings: Finding[]}> {
  const indices = columns.map(column => indexOf(sheet, column));
  const readers = columns.map(column => new ColumnReader(sheet, column));
  let kept = 0;
  const findings = await scanRows(sheet, (cells, line) => {
    kept += readers.length;
    if (kept > LIMITS.csvValues) {
      const remedy = 'Keep only the stretch that holds the driving, or give the bag itself.';
      throw pastLimit(sheet.path, `${kept} values in use by line ${line}`, `${LIMITS.csvValues}`, remedy);
    }
    for (let i = 0; i < readers.length; i++) readers[i].add(cells[indices[i]], line);
    onRow?.(cells);
  }).catch((error: unknown) => Promise.reject(asRefusal(sheet.path, error)));
  const marks = sheet.decimalMark ? [sheet.decimalMark] : [...new Set(readers.flatMap(reader => reader.marksShown))];
  const results = readers.map(reader => reader.finish(marks));
  return {
    values: results.map(({values}) => values),
    findings: [...findings, ...results.flatMap(result => result.findings)],
  };
}

function indexOf({columns}: Sheet, column: TableColumn): number {
  const index = columns.includes(column)
    ? columns.indexOf(column)
    : columns.findIndex(({header}) => header === column.header);
  if (index < 0) throw new Error(`There is no column "${column.header}".`);
  return index;
}
