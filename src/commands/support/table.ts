import {lineWidth, wrap} from './wrap.js';

/** With less room than this, a wrapped cell is harder to read than one that runs on. */
const NARROWEST_LAST_COLUMN = 16;

/** Names and topics come from users' files, and a control character in one could drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '?');
}

/** Columns padded to their widest cell. The last is left ragged, and wraps under itself on a narrow terminal. */
export function formatTable(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map(row => (row[column] ?? '').length)));
  const line = (row: readonly string[]): string => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    const whole = (indent + cells.join('  ')).trimEnd();
    const start = indent + [...cells.slice(0, -1), ''].join('  ');
    if (whole.length <= lineWidth() || lineWidth() - start.length < NARROWEST_LAST_COLUMN) return whole;
    return wrap(row[row.length - 1], start, ' '.repeat(start.length));
  };
  return printable(rows.map(line).join('\n'));
}
