import type {BenchReading} from '../domain/bench-readings.js';
import {significant} from '../domain/estimate.js';
import {Refusal} from '../domain/refusal.js';
import {parseTypedNumber} from '../text/numbers.js';

/** "0.33", "33 cm" or "0,33m", in the reading's unit. A number with no unit is never rescaled on a guess. */
export function parseQuantity(
  text: string,
  {unit, range: [low, high]}: Pick<BenchReading, 'unit' | 'range'>,
  what: string,
): number {
  const others = OTHER_UNITS[unit] ?? [];
  const typed = parseTypedNumber(text);
  const size =
    !typed?.unit || isSameUnit(typed.unit, unit) ? 1 : others.find(other => isSameUnit(other.symbol, typed.unit))?.size;
  const refusal = (problem: string, remedy: string): Refusal =>
    new Refusal('bench-reading', `${what} is "${text}", which ${problem}.`, remedy);
  if (!typed || size === undefined)
    throw refusal(
      'is not a number',
      unit ? `Give a number of ${[unit, ...others.map(other => other.symbol)].join(' or ')}.` : 'Give a number.',
    );
  const fits = (value: number): boolean => value >= low && value <= high;
  const possible = typed.readings.map(reading => Number((reading * size).toPrecision(12))).filter(fits);
  if (possible.length === 1) return possible[0];
  if (possible.length > 1) throw refusal('can be read two ways', `Write ${typed.readings.join(' or ')}.`);
  const meant =
    typed.unit || isFullSizeMass(typed.readings[0], unit, low)
      ? []
      : others.filter(other => fits(typed.readings[0] * other.size));
  const written = meant.map(other => `${significant(typed.readings[0], 6)}${other.symbol}`).join(' or ');
  throw refusal(
    `is outside ${`${low} to ${high} ${unit}`.trim()}`,
    written ? `Give its unit, as in ${written}.` : 'Check it.',
  );
}

/** "kg m^2" is "kg·m²". */
export function isSameUnit(a: string, b: string): boolean {
  const plain = (unit: string): string =>
    unit
      .normalize('NFKC')
      .replace(/[\s·*^.]/g, '')
      .toLowerCase();
  return plain(a) === plain(b);
}

interface OtherUnit {
  symbol: string;
  name: string;
  /** Its size in the unit that we use. */
  size: number;
}

/** What people use in place of each of our units. */
export const OTHER_UNITS: Readonly<Record<string, readonly OtherUnit[]>> = {
  kg: [{symbol: 'g', name: 'grams', size: 1e-3}],
  m: [
    {symbol: 'mm', name: 'millimetres', size: 1e-3},
    {symbol: 'cm', name: 'centimetres', size: 1e-2},
  ],
  s: [{symbol: 'ms', name: 'milliseconds', size: 1e-3}],
  rad: [{symbol: 'deg', name: 'degrees', size: Math.PI / 180}],
  'rad/s': [{symbol: 'deg/s', name: 'degrees per second', size: Math.PI / 180}],
  'A·h': [{symbol: 'mAh', name: 'milliamp-hours', size: 1e-3}],
};

/** A whole car of 790 is a full-size one in kilograms, more likely than a toy in grams. `least` tells a car from its ballast. */
export const isFullSizeMass = (value: number, unit?: string, least = 0): boolean =>
  unit === 'kg' && least >= 0.5 && value < 1000;
