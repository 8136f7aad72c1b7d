import {isUtf8} from 'node:buffer';
import {Buffer} from 'buffer';
import type {Host} from '../../host/host.js';
import {LIMITS, mebibytes, pastLimit} from '../limits.js';

export interface Line {
  text: string;
  /** From 1, as an editor counts. */
  number: number;
  /** False for a last line with no line break after it. */
  ended: boolean;
}

const BLOCK_BYTES = 256 * 1024;
/** A quote that is still open after this many lines is a stray one. */
const MAX_LINES_IN_CELL = 20;
const OPEN_QUOTE = /(?:^|[,;\t|] *)"[^"]*$/;

function encodingOf(head: Buffer): string {
  if ((head[0] === 0xff && head[1] === 0xfe) || (head[0] !== 0 && head[1] === 0 && head[3] === 0)) return 'utf-16le';
  if ((head[0] === 0xfe && head[1] === 0xff) || (head[0] === 0 && head[2] === 0 && head[1] !== 0)) return 'utf-16be';
  // The block may end inside a character.
  let end = head.length;
  while (end > 0 && head[end - 1] >= 0x80) end--;
  return isUtf8(head.subarray(0, end)) ? 'utf-8' : 'windows-1252';
}

function* physicalLines(host: Host, path: string): Generator<Line> {
  const source = host.open(path);
  try {
    const decoder = new TextDecoder(encodingOf(source.read(0, BLOCK_BYTES)));
    let rest = '';
    let number = 0;
    for (let at = 0; at < source.size; at += BLOCK_BYTES) {
      const more = at + BLOCK_BYTES < source.size;
      const block = rest + decoder.decode(source.read(at, BLOCK_BYTES), {stream: true});
      const heldBack = more && block.endsWith('\r') ? '\r' : '';
      const lines = block.includes('\r')
        ? block.slice(0, block.length - heldBack.length).split(/\r\n?|\n/)
        : block.split('\n');
      rest = lines.pop() + heldBack;
      for (const text of lines) yield {text, number: ++number, ended: true};
      if (rest.length > LIMITS.csvLineBytes) {
        const limit = mebibytes(LIMITS.csvLineBytes);
        throw pastLimit(path, `over ${limit} on line ${number + 1}`, limit, 'Export fewer columns.');
      }
    }
    if (rest !== '') yield {text: rest, number: number + 1, ended: false};
  } finally {
    source.close();
  }
}

const countQuotes = (text: string): number => text.split('"').length - 1;
const opensQuote = (text: string): boolean =>
  text.includes('"') &&
  !text.startsWith('#') &&
  countQuotes(text) % 2 === 1 &&
  OPEN_QUOTE.test(text.replaceAll('""', ''));

/** The lines of a text file in any common encoding. A line break inside a quoted cell does not end a line. */
export function* readLines(host: Host, path: string): Generator<Line> {
  let held: Line[] = [];
  for (const line of physicalLines(host, path)) {
    if (held.length === 0 && !opensQuote(line.text)) {
      yield line;
      continue;
    }
    held.push(line);
    if (held.length > 1 && countQuotes(line.text) % 2 === 1) {
      yield {...line, number: held[0].number, text: held.map(({text}) => text).join('\n')};
      held = [];
    } else if (held.length > MAX_LINES_IN_CELL) yield* held.splice(0);
  }
  yield* held;
}

/** A space as the delimiter stands for any run of white space. Cells keep their outer spaces. */
export function splitCells(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return (text.match(/"[^"]*"|\S+/g) ?? []).map(cell => cell.replace(/^"(.*)"$/s, '$1'));
  if (!text.includes('"')) return text.split(delimiter);
  const cells = [];
  const quoted = / *"([^"]*(?:""[^"]*)*)" */y;
  for (let at = 0; at <= text.length;) {
    quoted.lastIndex = at;
    const match = quoted.exec(text);
    const next = text.indexOf(delimiter, match ? quoted.lastIndex : at);
    const end = next < 0 ? text.length : next;
    cells.push(match && end === quoted.lastIndex ? match[1].replaceAll('""', '"') : text.slice(at, end));
    at = end + 1;
  }
  return cells;
}
