import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import type {SignalHints, TimeSelection} from '../domain/session.js';
import {merged, remainder} from '../signal/spans.js';
import type {Diagnosis} from './diagnosis.js';

export type ReadOptions = SignalHints & TimeSelection;

/** What every stage is given while one log is read. */
export interface ReadContext<Options = ReadOptions> {
  name: string;
  options: Options;
  diagnosis: Diagnosis;
}

/** A column has one role. */
function layeredColumns(
  below: ReadOptions['columns'] = {},
  above: ReadOptions['columns'] = {},
): ReadOptions['columns'] {
  const free = Object.entries(below).filter(([, header]) => !Object.values(above).includes(header));
  return {...Object.fromEntries(free), ...above};
}

/** Later layers win, key by key: a session, then its entry for one log, then flags. Exclusions add up. */
export function layeredOptions(...layers: (ReadOptions | undefined)[]): ReadOptions {
  return layers.reduce<ReadOptions>(
    (below, above = {}) => ({
      namespace: above.namespace ?? below.namespace,
      topics: {...below.topics, ...above.topics},
      columns: layeredColumns(below.columns, above.columns),
      rate: above.rate ?? below.rate,
      mounts: {...below.mounts, ...above.mounts},
      scans: above.scans ?? below.scans,
      steering: {...below.steering, ...above.steering},
      trim: above.trim ?? below.trim,
      exclude: [...(below.exclude ?? []), ...(above.exclude ?? [])],
    }),
    {},
  );
}

/** The stretches that the user has cut out of a log. Its clock stays as it is. */
export function cutsOf({trim, exclude = []}: TimeSelection, duration: number, logName: string): Span[] {
  for (const {from, to} of trim ? [trim, ...exclude] : exclude) {
    if (from < to && from < duration) continue;
    throw new Refusal(
      'time-range',
      `${logName} runs from 0 to ${duration.toFixed(1)} s, so it has no part from ${from} s to ${Number.isFinite(to) ? `${to} s` : 'its end'}.`,
      'Give --trim and --exclude in seconds from the start of the log, the earlier time first.',
    );
  }
  const outside = trim ? remainder({from: 0, to: duration}, [trim]) : [];
  const cuts = [...outside, ...exclude].map(({from, to}) => ({from: Math.max(from, 0), to: Math.min(to, duration)}));
  return merged(cuts.filter(({from, to}) => from < to));
}
