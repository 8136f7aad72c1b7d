import {Refusal} from '../domain/refusal.js';

/** Bytes that break their format. A reader skips what it must, and reports it as a finding. */
export class Damage extends Error {}

/** The file ends before what it promised. */
export class CutShort extends Damage {}

/** Node's buffers throw a RangeError on a read past their end, which is how most broken lengths show. */
export const isDamage = (error: unknown): error is Error => error instanceof Damage || error instanceof RangeError;

/** Turns the operating system's complaint about a path into a refusal, and passes anything else on. */
export function asRefusal(path: string, error: unknown): unknown {
  const {code, syscall} = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    return new Refusal('file-missing', `${path} does not exist.`, 'Check the path and its spelling.');
  }
  return new Refusal(
    'file-unreadable',
    `${path} cannot be read (${code}).`,
    'Check its permissions, or copy it to a local disk.',
  );
}
