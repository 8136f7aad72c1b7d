/** Names and topics come from users' files, and a control character in one could drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '?');
}

/** Columns padded to their widest cell. The last is left ragged, so that a long reason does not widen the others. */
export function formatTable(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map(row => (row[column] ?? '').length)));
  const line = (row: readonly string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  return printable(rows.map(row => (indent + line(row)).trimEnd()).join('\n'));
}
