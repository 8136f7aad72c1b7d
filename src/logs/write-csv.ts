export interface TableToWrite {
  /** Left out for a file with no header row. */
  header?: readonly string[];
  /** NaN and undefined are written as empty cells. */
  rows: Iterable<readonly (number | string | undefined)[]>;
  /** Starts the file with a `# simulated` comment, which the reader reports. */
  simulated?: boolean;
}

/** A spreadsheet runs text that starts with one of these as a formula. */
const FORMULA_START = /^(\s*[=+\-@]|[\t\r])/;
const NEEDS_QUOTES = /[",;\t\r\n]|^[\s#]|\s$/;

/** Numbers are written in full, so that they read back exactly. */
export function encodeCsv({header, rows, simulated = false}: TableToWrite): string {
  const lines = [...(header ? [header] : []), ...rows].map(row => `${row.map(encodeCell).join(',')}\n`);
  return `${simulated ? '# simulated\n' : ''}${lines.join('')}`;
}

export function encodeCell(cell: number | string | undefined): string {
  if (typeof cell !== 'string') return cell === undefined || Number.isNaN(cell) ? '' : String(cell);
  const text = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
