import type {Finding} from '../../domain/finding.js';
import {LIMITS, pastLimit} from '../limits.js';
import type {TableColumn} from '../log.js';
import {ColumnReader} from './column-reader.js';
import {scanRows} from './rows.js';
import type {Sheet} from './sheet.js';

/** One array for each column asked for, in SI units. */
export async function readColumns(
  sheet: Sheet,
  columns: readonly TableColumn[],
): Promise<{values: Float64Array[]; findings: Finding[]}> {
  const indices = columns.map(column => column.position - 1);
  const readers = indices.map(
    (index, i) => new ColumnReader(sheet, {...sheet.columns[index], asLabels: columns[i].asLabels}),
  );
  let kept = 0;
  const rowFindings = await scanRows(sheet, (cells, line) => {
    requireRoom(sheet, (kept += readers.length), line);
    for (let i = 0; i < readers.length; i++) readers[i].add(cells[indices[i]], line);
  });
  const {values, findings} = finishColumns(sheet, readers);
  return {values, findings: [...rowFindings, ...findings]};
}

export function requireRoom({path}: Sheet, kept: number, line: number): void {
  if (kept <= LIMITS.csvValues) return;
  const remedy = 'Keep only the part with the driving, or give the bag itself.';
  throw pastLimit(path, `${kept} values in use by line ${line}`, `${LIMITS.csvValues}`, remedy);
}

export function finishColumns(sheet: Sheet, readers: ColumnReader[]): {values: Float64Array[]; findings: Finding[]} {
  const marks = sheet.decimalMark ? [sheet.decimalMark] : [...new Set(readers.flatMap(reader => reader.marksShown))];
  const results = readers.map(reader => reader.finish(marks));
  return {values: results.map(({values}) => values), findings: results.flatMap(({findings}) => findings)};
}
