import type {SignalHints, TimeSelection} from '../domain/session.js';

export type ReadOptions = SignalHints & TimeSelection;

/** Later layers win, key by key: a session, then its entry for one log, then flags. Exclusions add up. */
export function layeredOptions(...layers: (ReadOptions | undefined)[]): ReadOptions {
  return layers.reduce<ReadOptions>(
    (below, above = {}) => ({
      namespace: above.namespace ?? below.namespace,
      topics: {...below.topics, ...above.topics},
      columns: {...below.columns, ...above.columns},
      mounts: {...below.mounts, ...above.mounts},
      scans: above.scans ?? below.scans,
      steering: {...below.steering, ...above.steering},
      trim: above.trim ?? below.trim,
      exclude: [...(below.exclude ?? []), ...(above.exclude ?? [])],
    }),
    {},
  );
}
