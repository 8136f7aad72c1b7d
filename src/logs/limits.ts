import {Refusal} from '../domain/refusal.js';

const MIB = 2 ** 20;

/** Each is far above real use. docs/logs.md gives the values. */
export const LIMITS = {
  /** A message, a chunk or a database row, packed or unpacked. */
  recordBytes: 128 * MIB,
  /** The history that a zstd stream asks its reader to keep. */
  zstdWindowBytes: 32 * MIB,
  /** How many times its own size a file may unpack to, once past `recordBytes`. */
  unpackRatio: 1000,
  /** A message definition, or a message in JSON. */
  textBytes: MIB,
  /** Of message types within each other, and of JSON. */
  nesting: 32,
  /** The fields of one message type, with every nested type written out. */
  fields: 20_000,
  /** The array elements of one message that are decoded. */
  elements: 1_000_000,
  /** The channels of a bag, or the columns or series of a CSV. */
  series: 20_000,
  /** Those that are decoded. The ones that are only counted have no limit. */
  messages: 20_000_000,

  csvLineBytes: 4 * MIB,
  /** The values kept from one CSV. */
  csvValues: 30_000_000,
} as const;

export const mebibytes = (bytes: number): string => `${Math.ceil(bytes / MIB)} MiB`;

export function pastLimit(path: string, seen: string, limit: string, remedy: string): Refusal {
  return new Refusal('limit-exceeded', `${path} has ${seen}, and the limit is ${limit}.`, remedy);
}

export function requireRecordSize(path: string, what: string, bytes: number): void {
  if (bytes <= LIMITS.recordBytes) return;
  throw pastLimit(
    path,
    `${what} of ${mebibytes(bytes)} or more`,
    mebibytes(LIMITS.recordBytes),
    'If the file is damaged, copy it from the car again. Otherwise rewrite it with smaller chunks and only the topics of the car.',
  );
}

export function requireLikelyRatio({path, size}: {path: string; size: number}, unpackedBytes: number): void {
  if (unpackedBytes <= Math.max(LIMITS.recordBytes, LIMITS.unpackRatio * size)) return;
  throw pastLimit(
    path,
    `${mebibytes(unpackedBytes)} or more packed into ${size} bytes`,
    `${LIMITS.unpackRatio} to 1`,
    'If it really is a log, rewrite it with no compression.',
  );
}

/** @param line Of a CSV, up to which the values were counted. */
export function requireFewValues(path: string, count: number, line?: number): void {
  if (count <= LIMITS.csvValues) return;
  const remedy = 'Keep only the part with the driving, or give the bag itself.';
  throw pastLimit(path, `${count} values in use${line ? ` by line ${line}` : ''}`, `${LIMITS.csvValues}`, remedy);
}

export function requireFewSeries(path: string, count: number): void {
  if (count <= LIMITS.series) return;
  throw pastLimit(path, `${count} topics or columns`, `${LIMITS.series}`, 'Keep only the signals of the car.');
}
