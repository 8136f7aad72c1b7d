import {Refusal} from '../../domain/refusal.js';
import type {Host} from '../../host/host.js';
import {parseTimestamp} from '../../text/dates.js';
import {type DecimalMark, writtenNumber} from '../../text/numbers.js';
import {requireFewSeries} from '../limits.js';
import type {TableColumn} from '../log.js';
import {type Line, readLines, splitCells} from './lines.js';
import {bareUnit, parseHeader} from './units.js';

export interface SheetColumn extends TableColumn {
  /** From a row of units that disagrees with the header. */
  otherUnit?: string;
}

/** How a CSV is laid out. */
export interface Sheet {
  host: Host;
  path: string;
  /** Of the file, for findings. */
  name: string;
  delimiter: string;
  columns: SheetColumn[];
  /** The number of the last line above the data. */
  headerLine: number;
  /** Absent where the first rows show none, or both. */
  decimalMark?: DecimalMark;
  simulated: boolean;
}

/** A comma is tried late, since it may be the decimal mark of a file that uses one of the others. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const SAMPLE = {lines: 60, comments: 5000, characters: 2 ** 20, cellsForMark: 2000};
const LEADING_NAMES = 4;
/** Lines above a table that has no header. */
const MOST_TITLES = 3;
const COMMENT = /^\s*(#(?!N\/A|[A-Z/0]+[!?])#*|\/\/)/;
const SIMULATED = /^"?#\s*simulated\b/i;

const MISSING =
  /^(|[-+]?nan|-?nan\(ind\)|n\/?a|#n\/a|<na>|null|none|[-–—]+|[-+]?inf(inity)?|#(div\/0|num|value|ref|name)[!?])$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell.trim());
export const isComment = (text: string): boolean => COMMENT.test(text);
export const isBlank = (text: string): boolean => /^[\s,;|"]*$/.test(text);
export const isValue = (cell: string): boolean =>
  writtenNumber(cell) !== undefined || parseTimestamp(cell) !== undefined;

/** Finds the delimiter and the header, under any titles, comments and blank rows. Undefined where there is no table. */
export function findSheet(host: Host, path: string): Sheet | undefined {
  const sample = readSample(host, path);
  let best: Header | undefined;
  for (const delimiter of DELIMITERS) {
    // Spaces also split every header of several words, so they are only the last resort.
    if (delimiter === ' ' && best) break;
    const header = findHeader(sample, delimiter);
    if (header && header.width > (best?.width ?? 0)) best = header;
  }
  best ??= withoutHeader(path, sample);
  if (!best) return undefined;
  const {delimiter, columns, headerLine} = best;
  requireFewSeries(path, columns.length);
  const data = sample.filter(({number, text}) => number > headerLine && !isComment(text));
  const rows = data.map(({text}) => splitCells(text, delimiter));
  const isText = (i: number): boolean =>
    !rows.some(cells => isValue(cells[i] ?? '')) && rows.some(cells => !isMissing(cells[i] ?? ''));
  return {
    host,
    path,
    name: host.path.basename(path),
    delimiter,
    columns: columns.map((column, i) => (isText(i) ? {...column, isText: true} : column)),
    headerLine,
    decimalMark: onlyMark(rows.flatMap(cells => cells.slice(0, SAMPLE.cellsForMark))),
    simulated: sample.some(({number, text}) => number < headerLine && SIMULATED.test(text)),
  };
}

function readSample(host: Host, path: string): Line[] {
  const sample = [];
  let [lines, characters] = [0, 0];
  for (const line of readLines(host, path)) {
    if (!isBlank(line.text)) sample.push(line);
    if (!isBlank(line.text) && !isComment(line.text)) lines++;
    characters += line.text.length;
    if (lines >= SAMPLE.lines || line.number > SAMPLE.comments || (characters > SAMPLE.characters && lines > 2)) break;
  }
  return sample;
}

interface Header extends Pick<Sheet, 'delimiter' | 'columns' | 'headerLine'> {
  /** The number of names in it. */
  width: number;
}

/** The header is the widest row of names that has a row of values under it. It may be written as a comment. */
function findHeader(sample: Line[], delimiter: string): Header | undefined {
  const rows = sample
    .filter(({text}) => delimiter === ' ' || text.includes(delimiter))
    .map(({text, number}) => ({
      number,
      comment: isComment(text),
      cells: splitCells(text.replace(COMMENT, ''), delimiter),
    }))
    .filter(({cells}) => !cells.every(isMissing));
  let best: Header | undefined;
  rows.forEach((row, index) => {
    const names = row.cells.filter(cell => cell.trim() !== '');
    if (names.length <= (best?.width ?? 1) || !areNames(names)) return;
    const below = row.comment
      ? rows.slice(index + 1, index + 3)
      : rows.slice(index + 1).filter(({comment}) => !comment);
    const units = below[0] && areUnits(below[0].cells) ? below.shift() : undefined;
    if (!below[0] || below[0].comment || !below[0].cells.some(isValue)) return;
    const mustMatch = row.comment || delimiter === ' ';
    if (mustMatch && (best || below[0].cells.length !== row.cells.length)) return;
    if (below[0].cells.length * 2 < names.length && !below.some(({cells}) => cells.length >= names.length)) return;
    const columns = row.cells.map((cell, i) => ({...columnOf(cell.trim(), units?.cells[i]), position: i + 1}));
    best = {delimiter, columns, headerLine: (units ?? row).number, width: names.length};
  });
  return best;
}

function columnOf(header: string, unitCell = ''): Omit<SheetColumn, 'position'> {
  const column = parseHeader(header);
  const unit = bareUnit(unitCell)?.name;
  if (!unit || unit === '1' || unit === column.unit) return column;
  return column.unit ? {...column, otherUnit: unit} : {...column, unit};
}

function areNames(cells: string[]): boolean {
  const isName = (cell: string): boolean => /\p{L}/u.test(cell) && !isValue(cell) && !isMissing(cell);
  // The first cell settles it for nearly every row of data, which saves time on a wide file.
  if (isValue(cells[0])) return false;
  // A laser's beams may follow the named columns under their bare numbers.
  return cells.slice(0, LEADING_NAMES).every(isName) || cells.filter(isName).length * 2 > cells.length;
}

function areUnits(cells: string[]): boolean {
  const written = cells.filter(cell => !['', '1', '-'].includes(cell.trim()));
  return !written.some(isValue) && written.filter(bareUnit).length * 2 > written.length;
}

function onlyMark(cells: string[]): DecimalMark | undefined {
  const possible = cells.slice(0, SAMPLE.cellsForMark).map(cell => writtenNumber(cell)?.marks ?? []);
  const marks = new Set(possible.filter(({length}) => length === 1).flat());
  return marks.size === 1 ? [...marks][0] : undefined;
}

function withoutHeader(path: string, sample: Line[]): Header | undefined {
  const lines = sample.filter(({text}) => !isComment(text));
  const splits = ({text}: Line): string[][] => DELIMITERS.slice(0, -1).map(delimiter => splitCells(text, delimiter));
  const areValues = (cells: string[]): boolean =>
    cells.length > 1 && isValue(cells[0]) && 2 * cells.filter(isValue).length > cells.length;
  const isTitle = (line: Line): boolean => !splits(line).some(cells => cells.some(isValue));
  const first = lines.slice(0, MOST_TITLES + 1).find(line => !isTitle(line));
  const found = first ? splits(first).findIndex(areValues) : -1;
  if (first && found >= 0) {
    const columns = splits(first)[found].map((_, i) => ({header: '', name: '', position: i + 1, isHeaderless: true}));
    return {delimiter: DELIMITERS[found], columns, headerLine: first.number - 1, width: columns.length};
  }
  if (lines.length === 1 && splits(lines[0]).some(cells => cells.length > 2 && areNames(cells))) {
    throw new Refusal('empty-log', `${path} has column names but no rows of data.`, 'Export or record it again.');
  }
  return undefined;
}
