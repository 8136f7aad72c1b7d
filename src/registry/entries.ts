import fs from 'node:fs';
import path from 'node:path';
import {packagePath} from '../documents/package-path.js';

export const SHIPPED_REGISTRY = packagePath('registry');

export const entryPath = (registry: string, name: string): string => path.join(registry, 'cars', name);

/** In name order. */
export function entryNames(registry: string): string[] {
  const cars = path.join(registry, 'cars');
  if (!fs.existsSync(cars)) return [];
  return fs
    .readdirSync(cars, {withFileTypes: true})
    .filter(entry => !entry.isFile() && !entry.name.startsWith('.'))
    .map(entry => entry.name)
    .sort();
}

/** A set answers to its whole name, to its car's, and to its team's and car's: `dart` or `tu_delft__dart`. */
export function entriesNamed(registry: string, word: string): string[] {
  const names = entryNames(registry);
  return names.filter(name => {
    const [team, car] = name.split('__');
    return [name, car, `${team}__${car}`].includes(word.toLowerCase());
  });
}
