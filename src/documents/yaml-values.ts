import {type Document, type LineCounter, type Scalar, type YAMLMap, isAlias, isMap, isScalar, isSeq, visit} from 'yaml';
import {Refusal} from '../domain/refusal.js';
import {type Schema, isInRange, withBranches} from './schemas.js';
import {isSameUnit, matchWord, parseTypedNumber} from './typed-text.js';

const MAX_DEPTH = 32;
const MAX_ALIASES = 1000;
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

/** The schema decides what a scalar is, so that `name: 007` is text and `mass: "3,74"` a number. */
function scalarValue(node: Scalar, schemas: Schema[]): unknown {
  const types = schemas.flatMap(schema => schema.type ?? []);
  const text = (node.source ?? String(node.value)).trim().replace(/^[“„‘](.*)[”“’]$/s, '$1');
  if (node.value === null || (text === '' && !types.includes('string'))) return null;
  const choices = schemas.flatMap(schema => schema.enum ?? []).filter(choice => typeof choice === 'string');
  const choice = matchWord(text, choices);
  if (choice !== undefined) return choice;
  if (types.includes('number') || types.includes('integer'))
    return typeof node.value === 'number' ? node.value : numberFrom(text, schemas);
  if (types.includes('boolean')) return BOOLEANS.get(text.toLowerCase()) ?? text;
  return types.includes('string') || typeof node.value === 'object' ? text : node.value;
}

/** Turns a parsed YAML document into plain values, spelt as its schema spells them, and remembers their lines. */
export class YamlValues {
  /** By JSON pointer. */
  readonly lines = new Map<string, number>();
  private values = 0;
  private readonly aliases = new Map<unknown, unknown>();

  constructor(
    private readonly file: string,
    private readonly document: Document,
    private readonly counter: LineCounter,
  ) {}

  read(schema: Schema): unknown {
    this.findAliases();
    return this.value(this.document.contents, withBranches([schema]), '', 0);
  }

  /** In one pass: the library searches the whole document again for each alias. */
  private findAliases(): void {
    const anchors = new Map<string, unknown>();
    visit(this.document, {
      Node: (_, node, parents) => {
        // A level of a map is two parents, the map and its pair.
        if (parents.length > 2 * MAX_DEPTH + 2) throw this.overLimit(`more than ${MAX_DEPTH} levels of nesting`);
        if (isAlias(node)) this.aliases.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
        if (this.aliases.size > MAX_ALIASES) throw this.overLimit(`more than ${MAX_ALIASES} aliases`);
      },
    });
  }

  private lineOf(node: unknown): number {
    return this.counter.linePos((node as Scalar | null)?.range?.[0] ?? 0).line;
  }

  private overLimit(what: string): Refusal {
    return new Refusal('limit-exceeded', `${this.file} has ${what}.`, 'Write its values out plainly.');
  }

  private resolve(node: unknown, depth: number): unknown {
    if (depth > MAX_DEPTH) throw this.overLimit(`more than ${MAX_DEPTH} levels of nesting`);
    if (++this.values > MAX_VALUES) throw this.overLimit(`more than ${MAX_VALUES} values, with its aliases expanded`);
    if (!isAlias(node)) return node;
    const target = this.aliases.get(node);
    if (target) return target;
    const problem = `${this.file}, line ${this.lineOf(node)}: *${node.source} refers to no anchor.`;
    throw new Refusal('yaml-syntax', problem, 'Put text that starts with * in quotes.');
  }

  private value(given: unknown, schemas: Schema[], pointer: string, depth: number): unknown {
    const node = this.resolve(given, depth);
    if (!this.lines.has(pointer)) this.lines.set(pointer, this.lineOf(given));
    if (isScalar(node)) return scalarValue(node, schemas);
    if (isMap(node)) return Object.fromEntries(this.entries(node, schemas, pointer, depth));
    if (!isSeq(node)) return null;
    return node.items.map((item, index) => {
      const itemSchemas = withBranches(schemas.map(schema => schema.prefixItems?.[index] ?? schema.items));
      return this.value(item, itemSchemas, `${pointer}/${index}`, depth + 1);
    });
  }

  /** YAML's `<<` key. Of several maps, the first wins. */
  private merged(given: unknown, schemas: Schema[], pointer: string, depth: number): [string, unknown][] {
    const node = this.resolve(given, depth);
    if (isSeq(node)) return node.items.toReversed().flatMap(item => this.merged(item, schemas, pointer, depth + 1));
    return isMap(node) ? this.entries(node, schemas, pointer, depth) : [['<<', null]];
  }

  private entries(map: YAMLMap, schemas: Schema[], pointer: string, depth: number): [string, unknown][] {
    const known = schemas.flatMap(schema => Object.keys(schema.properties ?? {}));
    const seen = new Map<string, number>();
    const entries: [string, unknown][] = [];
    for (const pair of map.items) {
      const typed = isScalar(pair.key) ? (pair.key.source ?? '').trim() : '(not a word)';
      if (typed === '<<') {
        entries.unshift(...this.merged(pair.value, schemas, pointer, depth + 1));
        continue;
      }
      const knownKey = matchWord(typed, known);
      const [key, line] = [knownKey ?? typed, this.lineOf(pair.key)];
      if (seen.has(key)) {
        const problem = `${this.file} gives ${key} twice, on lines ${seen.get(key)} and ${line}.`;
        throw new Refusal('duplicate-key', problem, 'Keep one of them.');
      }
      seen.set(key, line);
      const child = `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
      this.lines.set(child, line);
      const inner = schemas.map(schema => (knownKey ? schema.properties?.[key] : schema.additionalProperties));
      const value = this.value(pair.value, withBranches(inner), child, depth + 1);
      // A key that is left blank is not given. An unknown one stays, to be refused.
      if (value !== null || !knownKey) entries.push([key, value]);
    }
    return entries;
  }
}
