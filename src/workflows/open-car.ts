import fs from 'node:fs';
import path from 'node:path';
import {loadCar} from '../documents/load-car.js';
import {closestWord} from '../documents/typed-text.js';
import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {SHIPPED_REGISTRY, entriesNamed, entryNames, entryPath} from '../registry/entries.js';

/** The directory that a CAR_DIR argument means: a folder, its car.yaml, or a set in the registry. A path wins. */
export function carDirectory(nameOrDirectory: string, registry = SHIPPED_REGISTRY): string {
  if (fs.existsSync(nameOrDirectory))
    return path.basename(nameOrDirectory) === 'car.yaml' ? path.dirname(nameOrDirectory) : nameOrDirectory;
  const matches = entriesNamed(registry, nameOrDirectory);
  if (matches.length === 1) return entryPath(registry, matches[0]);
  if (matches.length > 1)
    throw new Refusal(
      'ambiguous-set',
      `${nameOrDirectory} names ${matches.length} sets: ${matches.join(', ')}.`,
      'Give the whole name.',
    );
  const closest = closestWord(nameOrDirectory, entryNames(registry));
  throw new Refusal(
    'file-missing',
    `${nameOrDirectory} does not exist, and is not a set in the registry.`,
    closest ? `Did you mean ${closest}?` : 'Check the path, or see the sets with: slipx-id registry list',
  );
}

export function openCar(nameOrDirectory: string): Car {
  return loadCar(carDirectory(nameOrDirectory));
}
