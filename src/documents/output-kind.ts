/** Each kind of folder that we write, and the file that shows it. The first match counts: an entry is also a car. */
const FOLDER_KINDS = [
  ['registry entry', 'entry.json'],
  ['car', 'car.yaml'],
  ['validation report', 'validation.json'],
  ['skid-steer fit', 'skid-steer.json'],
  ['crossover plot', 'crossover.json'],
  ['plan', 'plan.json'],
  ['study', 'journal.jsonl'],
] as const;

export type FolderKind = (typeof FOLDER_KINDS)[number][0];

export function folderKind(names: readonly string[]): FolderKind | undefined {
  return FOLDER_KINDS.find(([, marker]) => names.includes(marker))?.[0];
}
