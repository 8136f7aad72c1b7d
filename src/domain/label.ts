/** Weakest first. */
const LABELS = ['provisional', 'identified', 'measured'] as const;
export type Label = (typeof LABELS)[number];

export function weakestLabel(labels: readonly Label[]): Label {
  return LABELS.find(label => labels.includes(label)) ?? 'provisional';
}
