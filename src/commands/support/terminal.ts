import type {Label} from '../../domain/estimate.js';
import {wrapped} from '../../text/wrap.js';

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
  return rows.map(line).join('\n');
}

const WIDEST = 120;

/** In a pipe a line stays whole, for grep. */
function lineWidth(): number {
  return process.stdout.isTTY ? Math.min(process.stdout.columns || WIDEST, WIDEST) : Infinity;
}

/** Breaks a paragraph between words to fit the terminal. */
export function wrap(text: string, indent = '', hangingIndent = indent): string {
  const width = lineWidth() - Math.max(indent.length, hangingIndent.length);
  return indent + wrapped(text, Math.max(width, 1)).join(`\n${hangingIndent}`);
}

export function paragraphs(texts: readonly string[], indent = '', hangingIndent = indent): string {
  return texts.map(text => wrap(text, indent, hangingIndent)).join('\n');
}

export const formatList = (items: readonly string[]): string => paragraphs(items, '  ', '    ');

type Block = string | false | undefined;

/** Blocks of text, some under a title, without the empty ones. */
export function sections(...blocks: (Block | [title: string, body: Block])[]): string {
  return blocks
    .map(block => (Array.isArray(block) ? block[1] && block.join('\n') : block))
    .filter(Boolean)
    .join('\n\n');
}

/** The first line of every result: the label, what it is the label of, and whether simulated data is behind it. */
export function labelLine({label, simulated}: {label: Label; simulated: boolean}, subject: string): string {
  return `${label.toUpperCase()}  ${subject}${simulated ? ' (simulated data)' : ''}`;
}
