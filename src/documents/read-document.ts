import {type Document, LineCounter, isMap, isScalar, isSeq, type Node, parseAllDocuments} from 'yaml';
import {Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {fold} from '../text/words.js';
import type {Tree} from './car-documents.js';
import {requireValid} from './schema-errors.js';
import {loadSchema} from './schemas.js';
import {readTextFile} from './text-file.js';
import {typedBy} from './yaml-values.js';

const MAX_YAML_BYTES = 256 * 1024;
const MAX_JSON_BYTES = 8 * 1024 * 1024;
const MAX_ALIASES = 1000;
/** The library compares every two keys of a map. */
const MAX_KEYS = 1000;
const TAB_WIDTHS = [2, 4, 8];
/** Of SlipX's `schema_version`. */
const NEWEST_MINOR = 5;
const UPDATE = 'Update slipx-id, or correct the version.';

interface Parsed {
  documents: Document[];
  counter: LineCounter;
  /** A key that is given again. */
  earlier?: Node;
}

function parse(text: string): Parsed {
  const counter = new LineCounter();
  let earlier: Node | undefined;
  let [latest, keys]: [Node | undefined, number] = [undefined, 0];
  const uniqueKeys = (a: Node, b: Node): boolean => {
    [latest, keys] = [b, b === latest ? keys + 1 : 1];
    if (keys > MAX_KEYS) throw new RangeError();
    return fold(String(a)) === fold(String(b)) && Boolean((earlier ??= a));
  };
  const scalars = {schema: 'failsafe', customTags: ['null' as const], merge: true};
  const documents = parseAllDocuments(text, {...scalars, lineCounter: counter, uniqueKeys, prettyErrors: false});
  const isBlank = ({contents, errors}: Document): boolean =>
    errors.length === 0 && (contents === null || (isScalar(contents) && contents.value === null));
  return {documents: [...documents].filter(document => !isBlank(document)), counter, earlier};
}

/** YAML forbids tabs in indentation, and editors put them there. The first tab width that parses is taken. */
function parseWithTabs(text: string): Parsed {
  if (!/^[ -]*\t/m.test(text)) return parse(text);
  const attempts = TAB_WIDTHS.map(width =>
    parse(
      text.replace(/^[ \t]*(?:-[ \t]+)?/gm, indent =>
        indent.split('\t').reduce((done, next) => done + ' '.repeat(width - (done.length % width)) + next),
      ),
    ),
  );
  return attempts.find(({documents}) => documents.every(({errors}) => errors.length === 0)) ?? attempts[0];
}

const tooIntricate = (file: string, what: string): Refusal =>
  new Refusal('limit-exceeded', `${file} has ${what}.`, 'Write its values directly, with fewer levels and no aliases.');

function requireOneDocument(file: string, text: string, {documents, counter, earlier}: Parsed): Document {
  const [error] = documents.flatMap(document => document.errors);
  if (error?.code === 'RESOURCE_EXHAUSTION')
    throw tooIntricate(file, `too many levels of nesting, or more than ${MAX_KEYS} keys in one block`);
  if (error) {
    const {line} = counter.linePos(error.pos[0]);
    if (error.code === 'DUPLICATE_KEY') {
      const problem = `${file} gives ${earlier} twice, on lines ${counter.linePos(earlier!.range![0]).line} and ${line}.`;
      throw new Refusal('duplicate-key', problem, 'Keep one of them.');
    }
    const seen = (text.split('\n')[line - 1] ?? '').trim().slice(0, 80);
    throw new Refusal(
      'yaml-syntax',
      `${file}, line ${line} (${seen}) is not YAML: ${error.message.slice(0, 200)}.`,
      'Check the indentation there and on the next line, put a space after each colon, and put text with a colon or a backslash in single quotes.',
    );
  }
  if (documents.length === 0) throw new Refusal('empty-file', `${file} is empty.`, 'Check that it was saved.');
  if (documents.length > 1)
    throw new Refusal(
      'yaml-syntax',
      `${file} holds ${documents.length} documents, where one is needed.`,
      'Remove the --- lines.',
    );
  return documents[0];
}

/** Of the key or item that a JSON pointer names, or of the nearest above it that is written out. */
function offsetOf({contents}: Document, pointer: string): number {
  let [node, offset]: [unknown, number] = [contents, 0];
  for (const step of pointer.split('/').slice(1)) {
    const pair = isMap(node) ? node.items.find(({key}) => fold(String(key)) === fold(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
  }
  return offset;
}

/**
 * Our own files have a whole `format`, which is 1 unless their schema states another, and SlipX's a `schema_version`.
 * Runs before the schema's check, so that a newer format is refused as that and not for its new keys.
 */
function requireKnownVersion(document: unknown, schemaName: string, file: string): void {
  const {format, schema_version: version} = (document ?? {}) as Tree;
  const {properties: keys = {}} = loadSchema(schemaName);
  const newer = (has: string, reads: string): Refusal =>
    new Refusal('newer-format', `${file} has ${has}, and this slipx-id reads ${reads}.`, UPDATE);
  const newest = Number(keys.format?.const ?? 1);
  if (keys.format && typeof format === 'number' && format > newest) throw newer(`format ${format}`, `up to ${newest}`);
  const [, major, minor] = (keys.schema_version && /^(\d+)\.(\d+)\.\d+$/.exec(String(version))) ?? [];
  if (major && !(major === '0' && Number(minor) >= 1 && Number(minor) <= NEWEST_MINOR))
    throw newer(`schema_version ${version}`, `0.1.0 to 0.${NEWEST_MINOR}.x`);
}

/** Reads YAML as people save it, and holds it to `schema/<schemaName>.schema.json`. */
export function readYamlDocument<T>(host: Host, file: string, schemaName: string): T {
  // Text that is pasted from a web page brings no-break spaces, zero-width spaces and code fences with it.
  const text = readTextFile(host, file, MAX_YAML_BYTES)
    .replace(/[\u00A0\u202F]/g, ' ')
    .replace(/[\u200B\uFEFF]|^```\w* *$/gm, '');
  const parsed = parseWithTabs(text);
  const document = requireOneDocument(file, text, parsed);
  let value: unknown;
  try {
    value = typedBy(loadSchema(schemaName), document.toJS({mapAsMap: true, maxAliasCount: MAX_ALIASES}));
  } catch (error) {
    const {message} = error as Error;
    if (error instanceof RangeError) throw tooIntricate(file, message);
    if (/alias count/.test(message)) throw tooIntricate(file, `more than ${MAX_ALIASES} aliases`);
    throw new Refusal('yaml-syntax', `${file} is not YAML: ${message}.`, 'Put text that starts with * in quotes.');
  }
  requireKnownVersion(value, schemaName, file);
  return requireValid<T>(value, schemaName, file, pointer => parsed.counter.linePos(offsetOf(document, pointer)).line);
}

/** Reads JSON that we wrote, and holds it to `schema/<schemaName>.schema.json`. */
export function readJsonDocument<T>(host: Host, file: string, schemaName: string): T {
  const text = readTextFile(host, file, MAX_JSON_BYTES);
  let value: unknown;
  try {
    // A reviver makes the parse recursive, so that nesting which would overflow the stack later fails here.
    value = JSON.parse(text, (_, item) => item);
  } catch (error) {
    const problem = `${file} is not usable JSON: ${(error as Error).message}.`;
    throw new Refusal('invalid-document', problem, 'Restore it, or run the command that wrote it again.');
  }
  requireKnownVersion(value, schemaName, file);
  return requireValid<T>(value, schemaName, file);
}
