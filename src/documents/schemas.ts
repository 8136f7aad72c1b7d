import fs from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import type {Ajv2020, ValidateFunction} from 'ajv/dist/2020.js';
import {packagePath} from './package-path.js';

/** The keywords that reading and error messages look at. `unit` is our own annotation. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  then?: Schema;
  else?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  description?: string;
  examples?: unknown[];
  unit?: string;
}

const SUFFIX = '.schema.json';
const FOLDER = packagePath('schema');
const COMPILED = packagePath('dist/validators');
const require = createRequire(import.meta.url);
const linked = new Map<string, Schema>();

const readSchema = (name: string): Schema => JSON.parse(fs.readFileSync(path.join(FOLDER, name + SUFFIX), 'utf8'));
const compiledFile = (name: string): string => path.join(COMPILED, `${name}.cjs`);

function schemaNames(): string[] {
  return fs.readdirSync(FOLDER).flatMap(file => (file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : []));
}

/** Turns each `$ref` into an `allOf` of its target, so that a walk needs no look-ups. */
function link(node: unknown, name: string): void {
  if (typeof node !== 'object' || node === null) return;
  for (const child of Object.values(node)) link(child, name);
  const schema = node as Schema;
  if (typeof schema.$ref !== 'string') return;
  const [file, pointer = ''] = schema.$ref.split('#');
  const root: unknown = loadSchema(file ? file.replace(SUFFIX, '') : name);
  const keys = pointer.split('/').slice(1);
  const target = keys.reduce((parent, key) => (parent as Record<string, unknown>)[key], root) as Schema;
  // Not enumerable, or a schema that refers to itself would be linked without end.
  Object.defineProperty(schema, 'allOf', {value: [...(schema.allOf ?? []), target], enumerable: false});
}

/** `schema/<name>.schema.json`. */
export function loadSchema(name: string): Schema {
  if (!linked.has(name)) {
    linked.set(name, readSchema(name));
    link(linked.get(name), name);
  }
  return linked.get(name)!;
}

/** The given schemas and all that they bring in for the same value. */
export function withBranches(schemas: readonly (Schema | boolean | undefined)[]): Schema[] {
  return schemas.flatMap(schema => {
    if (typeof schema !== 'object') return [];
    const {allOf = [], anyOf = [], oneOf = []} = schema;
    return [schema, ...withBranches([...allOf, ...anyOf, ...oneOf, schema.then, schema.else])];
  });
}

export function isInRange(value: number, schema: Schema): boolean {
  const {minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity} = schema;
  return value >= minimum && value <= maximum && value > exclusiveMinimum && value < exclusiveMaximum;
}

function newAjv(): Ajv2020 {
  const Ajv: typeof Ajv2020 = require('ajv/dist/2020.js');
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    strictNumbers: true,
    meta: false,
    validateSchema: false,
    messages: true,
    code: {source: true},
  });
  for (const name of schemaNames()) ajv.addSchema(readSchema(name), name + SUFFIX);
  return ajv;
}

/** A step of the build: loading ajv and compiling would otherwise be much of a short command's time. */
export function precompileValidators(): void {
  const standalone: (ajv: Ajv2020, validate: unknown) => string = require('ajv/dist/standalone/index.js');
  const ajv = newAjv();
  fs.mkdirSync(COMPILED, {recursive: true});
  for (const name of schemaNames()) fs.writeFileSync(compiledFile(name), standalone(ajv, ajv.getSchema(name + SUFFIX)));
}

export const validatorFor = (name: string): ValidateFunction => require(compiledFile(name));
