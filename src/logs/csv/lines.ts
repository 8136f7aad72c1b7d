import Papa from 'papaparse';
import {remembered} from '../../domain/records.js';
import type {Host} from '../../host/host.js';
import {decoderFor} from '../../text/encoding.js';
import {blocksIn} from '../bytes/reading.js';
import {LIMITS, mebibytes, pastLimit} from '../limits.js';

export interface Line {
  text: string;
  /** From 1, as an editor counts. */
  number: number;
  /** False for a last line with no line break after it. */
  ended: boolean;
}

/** A quote that is still open after this many lines is a stray one. */
const MAX_LINES_IN_CELL = 20;
const OPEN_QUOTE = /(?:^|[,;\t|] *)"[^"]*$/;

function* physicalLines(host: Host, path: string): Generator<Line> {
  let decoder: TextDecoder | undefined;
  let [rest, number, endedInReturn] = ['', 0, false];
  for (const bytes of blocksIn(host, path)) {
    decoder ??= decoderFor(bytes.subarray(0, Math.max(bytes.lastIndexOf(10), bytes.lastIndexOf(13)) + 1 || undefined));
    const block = decoder.decode(bytes, {stream: true});
    const text = rest + (endedInReturn ? block.replace(/^\n/, '') : block);
    const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
    [rest, endedInReturn] = [lines.pop()!, block.endsWith('\r')];
    for (const text of lines) yield {text, number: ++number, ended: true};
    if (rest.length > LIMITS.csvLineBytes) {
      const limit = mebibytes(LIMITS.csvLineBytes);
      throw pastLimit(path, `over ${limit} on line ${number + 1}`, limit, 'Export fewer columns.');
    }
  }
  if (rest !== '') yield {text: rest, number: number + 1, ended: false};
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

const parsers = new Map<string, Papa.Parser>();

/** A space as the delimiter stands for any run of white space. Cells keep their outer spaces. */
export function splitCells(text: string, delimiter: string): string[] {
  const parser = remembered(parsers, delimiter, () => new Papa.Parser({delimiter, newline: '\r'}));
  const spaced = delimiter === ' ' ? text.trim().replace(/\s+/g, ' ') : text;
  const tidied = text.includes('"') ? spaced.replace(/(^|[,;\t|]) +"/g, '$1"').trimEnd() : spaced;
  return parser.parse(tidied, 0, false).data[0] ?? [''];
}
