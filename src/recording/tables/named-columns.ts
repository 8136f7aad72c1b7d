// The columns that the user names: HEADER, POSITION, FILE:HEADER or FILE:POSITION.
import {mapRecord} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import type {ColumnRole, SignalHints} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import {firstFew} from '../../domain/list.js';
import {shellWord} from '../../text/words.js';

const HEADERS_LISTED = 24;

const reduced = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** As `--column` takes it. */
export function labelOf({file, header, position}: TableColumn): string {
  return `${file ? `${file}:` : ''}${header || position}`;
}

export function headersText(columns: readonly TableColumn[]): string {
  const headers = columns.map(column => `"${labelOf(column)}"`);
  return firstFew(headers, HEADERS_LISTED);
}

export const columnFlag = (role: ColumnRole, column: TableColumn): string =>
  `--column ${shellWord(`${role}=${labelOf(column)}`)}`;

export function ambiguousColumns(matches: readonly TableColumn[], role: ColumnRole, logName: string): Refusal {
  const [first] = matches;
  const isSameHeader = matches.every(column => labelOf(column) === labelOf(first));
  return new Refusal(
    'ambiguous-column',
    `${logName} has ${matches.length} columns that could be ${role}: ${headersText(matches)}.`,
    `Choose one with ${columnFlag(role, isSameHeader ? {...first, header: ''} : first)}, or with columns.${role} in the session.`,
  );
}

export function columnsCalled(columns: readonly TableColumn[], wanted: string): TableColumn[] {
  const isIn = ({file}: TableColumn): string | undefined =>
    [file, file?.replace(/\.\w+$/, '')].find(name => name && wanted.toLowerCase().startsWith(`${name.toLowerCase()}:`));
  const inFile = columns.filter(isIn);
  const [among, text] = inFile.length > 0 ? [inFile, wanted.slice(isIn(inFile[0])!.length + 1)] : [columns, wanted];
  const withoutUnit = text.replace(/\s*[[(][^\])]*[\])]\s*$/, '');
  const tests: ((column: TableColumn) => boolean)[] = [
    ({header}) => header.trim() === text.trim(),
    ({header}) => reduced(header) === reduced(text),
    ({name}) => reduced(name) === reduced(text),
    ({name}) => reduced(name) === reduced(withoutUnit),
    ({position}) => position === Number(text),
  ];
  return tests.map(test => among.filter(test)).find(found => found.length > 0) ?? [];
}

export type NamedColumns = Partial<Record<ColumnRole, TableColumn[]>>;

/** Each file of a folder has its own clock, so those roles may name a column of each. Any other names one. */
export function namedColumns(
  columns: readonly TableColumn[],
  given: SignalHints['columns'] = {},
  logName: string,
): NamedColumns {
  return mapRecord(given, (wanted, role) => {
    const matches = columnsCalled(columns, wanted);
    if (matches.length === 0)
      throw new Refusal(
        'signal-missing',
        `${logName} has no column "${wanted}" for ${role}. It has ${headersText(columns)}.`,
        `Correct --column or the session's columns.${role}.`,
      );
    const allowed = ['time', 'nanoseconds', 'run'].includes(role) ? new Set(matches.map(({file}) => file)).size : 1;
    if (matches.length > allowed) throw ambiguousColumns(matches, role, logName);
    return matches;
  });
}

export function requireHeaders({columns}: TableLog, logName: string): void {
  if (!columns.every(({isHeaderless}) => isHeaderless)) return;
  const example = `--column steer=${columns[0].file ? `${columns[0].file}:` : ''}4`;
  throw new Refusal(
    'csv-no-header',
    `${logName} has numbers with no row of column names above them.`,
    `Add one, such as time,x,y,yaw,speed,steer. Or name the columns by their positions, from 1, as in ${example}.`,
  );
}
