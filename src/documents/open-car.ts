import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {closestWord} from '../text/words.js';
import {loadCar} from './load-car.js';

export const shippedRegistry = (host: Host): string => host.asset('registry');

export const entryPath = (host: Host, registry: string, name: string): string => host.path.join(registry, 'cars', name);

/** In name order. */
export function entryNames(host: Host, registry: string): string[] {
  const cars = host.path.join(registry, 'cars');
  const isEntry = (name: string): boolean =>
    !name.startsWith('.') && host.kindOf(host.path.join(cars, name)) !== 'file';
  return host.kindOf(cars) ? host.list(cars).filter(isEntry).sort() : [];
}

/** A set answers to its whole name, to its car's, and to its team's and car's: `dart` or `tu_delft__dart`. */
function answersTo(name: string, word: string): boolean {
  const [team, car] = name.split('__');
  return [name, car, `${team}__${car}`].includes(word.toLowerCase());
}

export const ambiguousSet = (asked: string, names: readonly string[]): Refusal =>
  new Refusal('ambiguous-set', `${asked} matches ${names.length} sets: ${names.join(', ')}.`, 'Give one whole name.');

/** The directory that a CAR_DIR argument means: a folder, its car.yaml, or a set in the registry. A path wins. */
export function carDirectory(host: Host, nameOrDirectory: string, registry = shippedRegistry(host)): string {
  if (host.kindOf(nameOrDirectory))
    return host.path.basename(nameOrDirectory) === 'car.yaml' ? host.path.dirname(nameOrDirectory) : nameOrDirectory;
  const names = entryNames(host, registry);
  const matches = names.filter(name => answersTo(name, nameOrDirectory));
  if (matches.length === 1) return entryPath(host, registry, matches[0]);
  if (matches.length > 1) throw ambiguousSet(nameOrDirectory, matches);
  const closest = closestWord(nameOrDirectory, names);
  throw new Refusal(
    'file-missing',
    `${nameOrDirectory} does not exist, and is not a set in the registry.`,
    closest ? `Did you mean ${closest}?` : 'Check the path, or see the sets with: slipx-id registry list',
  );
}

export function locateCar(host: Host, nameOrDirectory: string): {car: Car; directory: string} {
  const directory = carDirectory(host, nameOrDirectory);
  return {car: loadCar(host, directory), directory};
}

export const openCar = (host: Host, nameOrDirectory: string): Car => locateCar(host, nameOrDirectory).car;
