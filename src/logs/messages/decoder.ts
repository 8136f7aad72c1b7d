import {Damage, unlessDamaged} from '../damage.js';
import {LIMITS, mebibytes} from '../limits.js';
import type {Topic} from '../log.js';
import {binaryDecoder, type Decode} from './binary.js';
import {builtInLayouts, hasVersions} from './built-in.js';
import {type Dialect, resolveLayout, splitDefinitions} from './definition.js';
import {decodeJson} from './json.js';

/** How one publisher's messages are stored. */
export interface ChannelInfo extends Topic {
  /** `cdr`, `ros1` or `json` can be decoded. */
  encoding: string;
  /** In the .msg language, where the log has one. */
  definition?: string;
}

const DIALECTS = new Map<string, Dialect>([
  ['cdr', 'ros2'],
  ['ros1', 'ros1'],
]);

/** Uses the log's own definition where it has one, and a built-in one otherwise. Throws Damage where neither serves. */
export function createDecoder({type, encoding, definition}: ChannelInfo, fields: readonly string[]): Decode {
  if (encoding === 'json') return decodeJson;
  const dialect = DIALECTS.get(encoding);
  if (!dialect) throw new Damage(`its encoding is "${encoding}", and only cdr, ros1 and json can be read`);
  if (definition?.trim()) {
    if (definition.length > LIMITS.textBytes) {
      throw new Damage(`its definition exceeds the limit of ${mebibytes(LIMITS.textBytes)}`);
    }
    return binaryDecoder(resolveLayout(type, splitDefinitions(type, definition), dialect), dialect, fields);
  }
  const layouts = builtInLayouts(type, dialect);
  if (layouts.length === 0) throw new Damage('the log has no definition of that type, and it is not built in');
  if (!hasVersions(type)) return binaryDecoder(layouts[0], dialect, fields);
  return firstThatFits(layouts.map(layout => binaryDecoder(layout, dialect, fields, {exact: true})));
}

function firstThatFits(versions: Decode[]): Decode {
  let chosen: Decode | undefined;
  return (bytes, start, end) => {
    chosen ??= versions.find(version => unlessDamaged(() => version(bytes, start, end)));
    if (chosen) return chosen(bytes, start, end);
    throw new Damage(`the log has no definition of that type, and no known version is ${end - start} bytes long`);
  };
}
