// Which windows are worth their time.
import type {CarWindow} from '../data/dataset.js';

const ROUGH_WINDOWS = 14;
/** The most steady windows of one log that a very clean log needs. */
const STEADY_WINDOWS = 9;

function byLog(indices: readonly number[], windows: readonly CarWindow[]): number[][] {
  const groups = new Map<number, number[]>();
  for (const index of indices) {
    const group = groups.get(windows[index].log);
    if (group) group.push(index);
    else groups.set(windows[index].log, [index]);
  }
  return [...groups.values()];
}

function evenly<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, Math.ceil(most));
  return Array.from({length: count}, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** For a first fit: some of every log, with a short log counting for more than its length. */
export function fewOf(indices: readonly number[], windows: readonly CarWindow[]): number[] {
  const groups = byLog(indices, windows);
  const claims = groups.reduce((sum, own) => sum + Math.sqrt(own.length), 0);
  return groups.flatMap(own => evenly(own, Math.max(2, (ROUGH_WINDOWS * Math.sqrt(own.length)) / claims)));
}

/** Where the sensors are as exact as the rollouts, more of the same steady driving narrows nothing. */
export function withSteadyThinned(indices: readonly number[], windows: readonly CarWindow[]): number[] {
  const kept = new Set(
    byLog(
      indices.filter(index => windows[index].steady),
      windows,
    ).flatMap(own => evenly(own, STEADY_WINDOWS)),
  );
  return indices.filter(index => !windows[index].steady || kept.has(index));
}
