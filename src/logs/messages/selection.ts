/** The fields wanted of a message, as a tree. A path passes through arrays, and ends in all that lies below it. */
export type Selection = 'all' | Map<string, Selection>;

export function selectionOf(paths: readonly string[]): Selection {
  if (paths.includes('')) return 'all';
  const below = new Map<string, string[]>();
  for (const path of paths) {
    const [first, ...rest] = path.split('.');
    below.set(first, [...(below.get(first) ?? []), rest.join('.')]);
  }
  return new Map([...below].map(([name, rest]) => [name, selectionOf(rest)]));
}

export const selectionAt = (selection: Selection | undefined, name: string): Selection | undefined =>
  selection === 'all' ? 'all' : selection?.get(name);
