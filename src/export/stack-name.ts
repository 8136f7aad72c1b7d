import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {withoutAccents} from '../text/words.js';
import type {ExportOptions} from './target.js';

const LONGEST = 64;

/** The race stack splits a file's name at the underscore, so a car's name there may hold none. */
export function stackName(car: Car, {name}: ExportOptions): string {
  const words = withoutAccents(name ?? car.name).match(/[A-Za-z0-9]+/g);
  const usable = words?.join('-').slice(0, LONGEST);
  if (usable && (name === undefined || name === usable)) return usable;
  throw new Refusal(
    'bad-name',
    `The race stack cannot take "${name ?? car.name}" as a car's name.`,
    `Give --name up to ${LONGEST} letters, digits and hyphens, such as ${usable ?? 'NUC2'}.`,
  );
}
