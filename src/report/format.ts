import type {Span} from '../domain/series.js';

/** Stands where there is no number, so that nobody reads a 0. */
export const NO_NUMBER = '–';

export function percent(fraction: number, decimals = 1): string {
  return Number.isFinite(fraction) ? `${(100 * fraction).toFixed(decimals)}%` : NO_NUMBER;
}

/** A pure number's unit is written `1` in files, and not at all for a reader. */
export function unitText(unit: string): string {
  return unit === '1' ? '' : unit;
}

export function spanText({from, to}: Span): string {
  return `${from.toFixed(1)} to ${to.toFixed(1)} s`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c". */
export function listed(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`;
}

/** In a radian. */
export const DEGREES = 180 / Math.PI;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For the middle of a sentence. An acronym keeps its capitals. */
export function uncapitalised(text: string): string {
  return text.replace(/^[A-Z](?![A-Z])/, letter => letter.toLowerCase());
}
