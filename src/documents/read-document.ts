import {type Document, LineCounter, isScalar, parseAllDocuments} from 'yaml';
import {Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {requireValid} from './schema-errors.js';
import {loadSchema} from './schemas.js';
import {readTextFile} from './text-file.js';
import {YamlValues} from './yaml-values.js';

const MAX_YAML_BYTES = 256 * 1024;
const MAX_JSON_BYTES = 8 * 1024 * 1024;
const TAB_WIDTHS = [2, 4, 8];

export interface DocumentOptions {
  /** Runs before the schema's check, so that a newer format is refused as that and not for its new keys. */
  requireVersion?: (document: Record<string, unknown>) => void;
}

interface Parsed {
  documents: Document[];
  counter: LineCounter;
}

function parse(text: string): Parsed {
  const counter = new LineCounter();
  const documents = parseAllDocuments(text, {
    lineCounter: counter,
    uniqueKeys: false,
    prettyErrors: false,
    schema: 'core',
  });
  const isBlank = ({contents, errors}: Document): boolean =>
    errors.length === 0 && (contents === null || (isScalar(contents) && contents.value === null));
  return {documents: [...documents].filter(document => !isBlank(document)), counter};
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

function requireOneDocument(file: string, text: string, {documents, counter}: Parsed): Document {
  const [error] = documents.flatMap(document => document.errors);
  if (error?.code === 'RESOURCE_EXHAUSTION')
    throw new Refusal('limit-exceeded', `${file} has too many levels of nesting.`, 'Write its values out plainly.');
  if (error) {
    const {line} = counter.linePos(error.pos[0]);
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

function checkVersion(value: unknown, {requireVersion}: DocumentOptions): void {
  if (typeof value === 'object' && value !== null) requireVersion?.(value as Record<string, unknown>);
}

/** Reads YAML as people save it, and holds it to `schema/<schemaName>.schema.json`. */
export function readYamlDocument<T>(host: Host, file: string, schemaName: string, options: DocumentOptions = {}): T {
  // Text that is pasted from a web page brings no-break spaces, zero-width spaces and code fences with it.
  const text = readTextFile(host, file, MAX_YAML_BYTES)
    .replace(/[\u00A0\u202F]/g, ' ')
    .replace(/[\u200B\uFEFF]|^```\w* *$/gm, '');
  const parsed = parseWithTabs(text);
  const values = new YamlValues(file, requireOneDocument(file, text, parsed), parsed.counter);
  const value = values.read(loadSchema(schemaName));
  checkVersion(value, options);
  return requireValid<T>(value, schemaName, file, values.lines);
}

/** Reads JSON that we wrote, and holds it to `schema/<schemaName>.schema.json`. */
export function readJsonDocument<T>(host: Host, file: string, schemaName: string, options: DocumentOptions = {}): T {
  const text = readTextFile(host, file, MAX_JSON_BYTES);
  let value: unknown;
  try {
    // A reviver makes the parse recursive, so that nesting which would overflow the stack later fails here.
    value = JSON.parse(text, (_, item) => item);
  } catch (error) {
    const problem = `${file} is not usable JSON: ${(error as Error).message}.`;
    throw new Refusal('invalid-document', problem, 'Restore it, or run the command that wrote it again.');
  }
  checkVersion(value, options);
  return requireValid<T>(value, schemaName, file);
}

/** For our own documents, whose `format` is a whole number. */
export function formatUpTo(newest: number, file: string): DocumentOptions {
  return {
    requireVersion: ({format}) => {
      if (typeof format !== 'number' || format <= newest) return;
      const problem = `${file} has format ${format}, and this slipx-id reads up to ${newest}.`;
      throw new Refusal('newer-format', problem, 'Update slipx-id.');
    },
  };
}
