import type {Finding} from '../../domain/finding.js';
import {requireFewValues} from '../limits.js';
import type {TableColumn, TableValues} from '../log.js';
import {ColumnReader} from './column-reader.js';
import {scanRows} from './rows.js';
import type {Sheet, SheetColumn} from './sheet.js';

/** One array for each column asked for, in SI units. */
export async function readColumns(sheet: Sheet, wanted: readonly TableColumn[]): Promise<TableValues> {
  const columns = wanted.map(({position, asLabels}) => ({...sheet.columns[position - 1], asLabels}));
  const {values, findings, rowFindings} = await readGroups(sheet, [columns], () => [0]);
  return {values, findings: [...rowFindings, ...findings]};
}

/** The columns of every group in turn. A row adds a value only to the groups that `groupsIn` finds in it. */
export async function readGroups(
  sheet: Sheet,
  groups: SheetColumn[][],
  groupsIn: (cells: string[]) => number[],
): Promise<TableValues & {rowFindings: Finding[]}> {
  const readers = groups.map(columns => columns.map(column => new ColumnReader(sheet, column)));
  let kept = 0;
  const rowFindings = await scanRows(sheet, (cells, line) => {
    for (const group of groupsIn(cells)) {
      kept += readers[group].length;
      requireFewValues(sheet.path, kept, line);
      for (const reader of readers[group]) reader.add(cells[reader.column.position - 1], line);
    }
  });
  return {...finishColumns(sheet, readers.flat()), rowFindings};
}

export function finishColumns(sheet: Sheet, readers: ColumnReader[]): TableValues {
  const marks = sheet.decimalMark ? [sheet.decimalMark] : [...new Set(readers.flatMap(({marks}) => [...marks]))];
  const results = readers.map(reader => reader.finish(marks));
  return {values: results.map(({values}) => values), findings: results.flatMap(({findings}) => findings)};
}
