/** The tools that `export` writes for. */
export const EXPORT_TARGETS = ['f1tenth_gym', 'f1tenth_simulator', 'forzaeth', 'map', 'vesc', 'tum'] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];
