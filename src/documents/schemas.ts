import built from '#schemas';
import type {ValidateFunction} from 'ajv';

/** The keywords that reading and error messages look at. `unit` is our own annotation. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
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
const linked = new Map<string, Schema>();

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
    linked.set(name, built[name]().schema);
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

export const validatorFor = (name: string): ValidateFunction => built[name]().validate;
