// Which windows are worth their time.
import {groupsBy} from '../../domain/records.js';
import {sumOf} from '../../signal/statistics.js';
import type {CarWindow} from '../data/dataset.js';

const ROUGH_WINDOWS = 14;
/** How many of a log's steady windows are needed where the sensors are exact, and where the model's own error rules. */
const STEADY_WINDOWS = {exact: () => 5, mismatched: (count: number) => Math.max(14, count / 2)};

const byLog = (windows: readonly CarWindow[]): CarWindow[][] => groupsBy(windows, ({log}) => log);

function evenly<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, Math.ceil(most));
  return Array.from({length: count}, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

/** Some of every log, with a short log counting for more than its length. Of very many logs, some at every speed. */
export function fewOf(windows: readonly CarWindow[], count = ROUGH_WINDOWS): CarWindow[] {
  const groups = byLog(windows);
  const claims = sumOf(groups, own => Math.sqrt(own.length));
  const some = groups.flatMap(own => evenly(own, Math.max(2, (count * Math.sqrt(own.length)) / claims)));
  // Logs often repeat in a cycle, so every nth of them could miss a manoeuvre.
  const bySpeed = some.toSorted((a, b) => a.topSpeed - b.topSpeed);
  const kept = new Set(evenly(bySpeed, 2 * count));
  return windows.filter(window => kept.has(window));
}

/** Where noise is not what limits a fit, more of the same steady driving narrows nothing. */
export function withSteadyThinned(windows: readonly CarWindow[], why: keyof typeof STEADY_WINDOWS): CarWindow[] {
  const steady = windows.filter(window => window.steady);
  const kept = new Set(byLog(steady).flatMap(own => evenly(own, STEADY_WINDOWS[why](own.length))));
  return windows.filter(window => !window.steady || kept.has(window));
}
