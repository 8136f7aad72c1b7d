import built from '#schemas';
import type {ValidateFunction} from 'ajv';

/** The keywords that reading and error messages look at. `unit` is our own annotation. */
export interface Schema {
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

/** `schema/<name>.schema.json`, with its references written out. */
export const loadSchema = (name: string): Schema => built[name]().schema;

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
