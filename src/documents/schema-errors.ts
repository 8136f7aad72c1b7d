import type {ErrorObject} from 'ajv';
import {significant} from '../domain/estimate.js';
import {Refusal} from '../domain/refusal.js';
import {parseTypedNumber} from '../text/numbers.js';
import {closestWord, matchWord} from '../text/words.js';
import {isInRange, loadSchema, type Schema, validatorFor, withBranches} from './schemas.js';
import {isFullSizeMass, OTHER_UNITS} from './typed-quantity.js';

const MAX_SHOWN = 8;
const MAX_VALUE_LENGTH = 60;
const MAX_KEY_DEPTH = 4;
const TYPE_NAMES: Record<string, string> = {
  object: 'a block of `key: value` lines',
  array: 'a list',
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
};

const clipped = (text: string): string =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;

function shown(value: unknown): string {
  if (value === null) return 'blank';
  return clipped(typeof value === 'number' ? String(value) : JSON.stringify(value));
}

/** `/manoeuvres/0/bag` as `manoeuvres[1].bag`: people count from one. */
function keyPath(pointer: string): string {
  const steps = pointer.split('/').slice(1);
  return steps
    .map((step, i) => (/^\d+$/.test(step) ? `[${Number(step) + 1}]` : (i ? '.' : '') + clipped(step)))
    .join('');
}

function rangeText(schema: Schema): string {
  const {minimum, maximum, exclusiveMinimum, exclusiveMaximum, unit} = schema;
  const bounds = {'at least': minimum, above: exclusiveMinimum, 'at most': maximum, below: exclusiveMaximum};
  const stated = Object.entries(bounds).flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${bound}`));
  return [stated.join(' and '), unit].filter(Boolean).join(' ');
}

/** Of the units that would bring the value into range, the one that lands nearest a typical value. */
function unitHint(value: number, schema: Schema, symbol?: string): string {
  const typical = schema.examples?.[0];
  const distance = (size: number): number =>
    typeof typical === 'number' ? Math.abs(Math.log(Math.abs((value * size) / typical))) : 0;
  const [unit] = (OTHER_UNITS[schema.unit ?? ''] ?? [])
    .filter(other =>
      symbol
        ? other.symbol === symbol
        : isInRange(value * other.size, schema) && !isFullSizeMass(value, schema.unit, schema.minimum),
    )
    .sort((a, b) => distance(a.size) - distance(b.size));
  return unit ? ` It looks like ${unit.name}: write ${significant(value * unit.size, 6)}.` : '';
}

function wrongType(value: unknown, schema: Schema): string {
  const types = [schema.type ?? []].flat();
  const needed = `it must be ${types.map(type => TYPE_NAMES[type] ?? type).join(' or ')}`;
  if (typeof value !== 'string') return `${needed}.`;
  if (types.includes('object') && /^\w+[:=]/.test(value)) return `${needed}. Put a colon and a space after each key.`;
  const typed = types.includes('number') || types.includes('integer') ? parseTypedNumber(value) : undefined;
  if (!typed) return `${needed}.`;
  if (!typed.unit) return `its comma can be read two ways. Write ${typed.readings.join(' or ')}.`;
  return `${needed}${schema.unit ? ` of ${schema.unit}` : ''}.${unitHint(typed.readings[0], schema, typed.unit)}`;
}

/** Where else in the document a key belongs: wrong indentation is as common as wrong spelling. */
function homeOf(key: string, schema: Schema, trail: string[] = []): string | undefined {
  if (trail.length > MAX_KEY_DEPTH) return undefined;
  const branches = withBranches([schema]).flatMap(branch => [branch, ...withBranches([branch.items])]);
  const children = branches.flatMap(branch => Object.entries(branch.properties ?? {}));
  const names = children.map(([name]) => name);
  if (matchWord(key, names)) return trail.length ? `under ${trail.join('.')}` : 'at the top level';
  return children.map(([name, child]) => homeOf(key, child, [...trail, name])).find(Boolean);
}

function unknownKey(key: string, schema: Schema, root: Schema): string {
  const known = Object.keys(schema.properties ?? {});
  if (/^\d+$/.test(key)) return 'Between { and }, write decimals with a point.';
  if (/^\w+:\S/.test(key)) return 'Put a space after the colon.';
  const [home, closest] = [homeOf(key, root), closestWord(key, known)];
  if (home) return `It belongs ${home}.${closest ? ` Or did you mean ${closest}?` : ''}`;
  return closest ? `Did you mean ${closest}?` : `The keys here are ${known.join(', ')}.`;
}

function whatIsNeeded({keyword, params, data, message}: ErrorObject, schema: Schema): string {
  if (keyword === 'type') return wrongType(data, schema);
  if (/^(exclusiveM|m)(inimum|aximum)$/.test(keyword))
    return `it must be ${rangeText(schema)}.${unitHint(data as number, schema)}`;
  if (keyword === 'enum') {
    const choices: string[] = params.allowedValues.map(String);
    const closest = closestWord(String(data), choices);
    return `it must be one of ${choices.join(', ')}.${closest ? ` Did you mean ${closest}?` : ''}`;
  }
  if (keyword === 'const') return `it must be ${shown(params.allowedValue)} here.`;
  if (keyword === 'minLength') return 'it must not be empty.';
  const isDescribed = /^(pattern|m..Items|anyOf|oneOf)$/.test(keyword) && schema.description;
  return isDescribed ? `it must be ${schema.description}.` : `it ${message?.replace('NOT', 'not')}.`;
}

function explain(error: ErrorObject, root: Schema): {pointer: string; text: string} {
  const {keyword, params, instancePath: pointer} = error;
  const schema = error.parentSchema as Schema;
  if (keyword === 'required') return {pointer, text: `${keyPath(`${pointer}/${params.missingProperty}`)} is missing.`};
  if (keyword === 'additionalProperties') {
    const key: string = params.additionalProperty;
    const name = [keyPath(pointer), clipped(key)].filter(Boolean).join('.');
    return {pointer: `${pointer}/${key}`, text: `${name} is not a known key. ${unknownKey(key, schema, root)}`};
  }
  return {
    pointer,
    text: `${keyPath(pointer) || 'its content'} is ${shown(error.data)}, but ${whatIsNeeded(error, schema)}`,
  };
}

/** Refuses a value that fails `schema/<name>.schema.json`, naming its faults together and in plain words. */
export function requireValid<T>(value: unknown, name: string, file: string, lineOf?: (pointer: string) => number): T {
  const validate = validatorFor(name);
  if (validate(value)) return value as T;
  const errors = (validate.errors ?? []).filter(error => error.keyword !== 'if');
  const faults = errors
    .slice(0, MAX_SHOWN)
    .map(error => explain(error, loadSchema(name)))
    .map(({pointer, text}) => ({line: pointer ? lineOf?.(pointer) : undefined, text}))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity))
    .map(({line, text}) => `${file}${line ? `, line ${line}` : ''}: ${text}`);
  if (errors.length > MAX_SHOWN) faults.push(`There are ${errors.length - MAX_SHOWN} more.`);
  throw new Refusal(
    'invalid-document',
    [...new Set(faults)].join('\n'),
    `Correct the file. Its keys and units are in ${name === 'session' ? 'docs/formats.md' : `schema/${name}.schema.json`}.`,
  );
}
