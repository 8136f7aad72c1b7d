import type {Span} from '../domain/series.js';
import {firstFew} from '../domain/list.js';
import {sumOf} from './statistics.js';

/** In order, with those that overlap or lie within `bridge` of each other joined. */
export function merged(spans: readonly Span[], bridge = 0): Span[] {
  const result: Span[] = [];
  for (const {from, to} of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to + bridge) last.to = Math.max(last.to, to);
    else result.push({from, to});
  }
  return result;
}

export function padded(spans: readonly Span[], before: number, after = before): Span[] {
  return merged(spans.map(({from, to}) => ({from: Math.max(from - before, 0), to: to + after})));
}

/** What is left of a span without the cuts. */
export function remainder(whole: Span, cuts: readonly Span[]): Span[] {
  let {from} = whole;
  return [...merged(cuts), instant(whole.to)].flatMap(cut => {
    const part = {from, to: Math.min(cut.from, whole.to)};
    from = Math.max(from, cut.to);
    return part.to > part.from ? part : [];
  });
}

/** The rows from the first to just past the last of each unbroken run in which something holds. */
export function runs(length: number, holds: (row: number) => unknown): Span[] {
  const found: Span[] = [];
  for (let row = 0, from = -1; row <= length; row++) {
    const isIn = row < length && holds(row);
    if (isIn && from < 0) from = row;
    if (isIn || from < 0) continue;
    found.push({from, to: row});
    from = -1;
  }
  return found;
}

export function lengthOf({from, to}: Span): number {
  return to - from;
}

export const instant = (at: number): Span => ({from: at, to: at});

/** Instants that lie within `bridge` seconds of each other, joined. */
export const spansOf = (instants: readonly number[], bridge: number): Span[] => merged(instants.map(instant), bridge);

export const middleOf = ({from, to}: Span): number => (from + to) / 2;

export const overlaps = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

export function totalLength(spans: readonly Span[]): number {
  return sumOf(spans, lengthOf);
}

const SPANS_NAMED = 3;

export function spanText({from, to}: Span): string {
  const [start, end] = [from.toFixed(1), to.toFixed(1)];
  return start === end ? `${start} s` : `${start} to ${end} s`;
}

/** Such as "at 3.1 s, 12.7 to 14.2 s and 4 more". */
export const whereText = (spans: readonly Span[]): string => `at ${firstFew(spans.map(spanText), SPANS_NAMED)}`;
