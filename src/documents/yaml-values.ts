// YAML is read with every scalar as text. The schema decides what it is, so that `name: 007` is text and `mass: "3,74"` a number.
import {parseTypedNumber} from '../text/numbers.js';
import {matchWord} from '../text/words.js';
import {isInRange, type Schema, withBranches} from './schemas.js';
import {isSameUnit} from './typed-quantity.js';

type Branches = Parameters<typeof withBranches>[0];

const MAX_DEPTH = 32;
/** With every alias expanded. */
const MAX_VALUES = 100_000;

const BOOLEANS = new Map([
  ...['true', 'yes', 'on'].map(word => [word, true] as const),
  ...['false', 'no', 'off'].map(word => [word, false] as const),
]);

/** Text stays text where that is all that fits, and the schema's check then names it. */
function numberFrom(text: string, schemas: Schema[]): number | string {
  const typed = parseTypedNumber(text);
  if (!typed || (typed.unit && !schemas.some(({unit}) => unit && isSameUnit(unit, typed.unit)))) return text;
  if (typed.readings.length === 1) return typed.readings[0];
  const possible = typed.readings.filter(reading => schemas.every(schema => isInRange(reading, schema)));
  return possible.length === 1 ? possible[0] : text;
}

function scalarValue(typed: string, schemas: Schema[]): unknown {
  const types = schemas.flatMap(schema => schema.type ?? []);
  const text = typed.trim().replace(/^[“„‘](.*)[”“’]$/s, '$1');
  if (text === '' && !types.includes('string')) return null;
  const choices = schemas.flatMap(schema => schema.enum ?? []).filter(choice => typeof choice === 'string');
  const choice = matchWord(text, choices);
  if (choice !== undefined) return choice;
  if (types.includes('number') || types.includes('integer')) return numberFrom(text, schemas);
  if (types.includes('string')) return text;
  return BOOLEANS.get(text.toLowerCase()) ?? numberFrom(text, schemas);
}

/** With its keys and choices spelt as the schema spells them. Throws a RangeError for too much. */
export function typedBy(schema: Schema, document: unknown): unknown {
  let count = 0;
  function typed(value: unknown, given: Branches, depth: number): unknown {
    if (depth > MAX_DEPTH) throw new RangeError(`more than ${MAX_DEPTH} levels of nesting`);
    if (++count > MAX_VALUES) throw new RangeError(`more than ${MAX_VALUES} values, with its aliases expanded`);
    const schemas = withBranches(given);
    const ofItem = (i: number): Branches => schemas.map(list => list.prefixItems?.[i] ?? list.items);
    if (Array.isArray(value)) return value.map((item, i) => typed(item, ofItem(i), depth + 1));
    if (!(value instanceof Map)) return value === null ? null : scalarValue(String(value), schemas);
    const known = schemas.flatMap(map => Object.keys(map.properties ?? {}));
    const entries = [...value].flatMap(([written, item]) => {
      const key = matchWord(String(written), known);
      const ofKey = schemas.map(map => (key ? map.properties?.[key] : map.additionalProperties));
      const inner = typed(item, ofKey, depth + 1);
      // A key that is left blank is not given. An unknown one stays, to be refused.
      return inner === null && key ? [] : [[key ?? String(written), inner]];
    });
    return Object.fromEntries(entries);
  }
  return typed(document, [schema], 0);
}
