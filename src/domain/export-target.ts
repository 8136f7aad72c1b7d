/** The tools that `export` writes for. */
// prettier-ignore
export const EXPORT_TARGETS = [
  'f1tenth_gym', 'f1tenth_simulator', 'forzaeth', 'map', 'vesc', 'tum', 'python', 'samples', 'slipx',
] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];
