import type {Finding} from '../domain/finding.js';

/** Bytes that break their format. A reader skips what it must, and reports it as a finding. */
export class Damage extends Error {}

/** The file ends before what it promised. */
export class CutShort extends Damage {}

/** Node's buffers throw a RangeError on a read past their end, which is how most broken lengths show. */
export const isDamage = (error: unknown): error is Error => error instanceof Damage || error instanceof RangeError;

/** @param kept A sentence that says what could still be read. */
export function truncatedFinding(name: string, cause: string, kept: string): Finding {
  const fix = 'Stop the recorder with Ctrl-C and let it finish before switching the car off, and copy the whole log.';
  return {code: 'truncated', severity: 'warning', message: `${name} is incomplete: ${cause}. ${kept}`, fix};
}

/** Undefined where the attempt meets damage. Any other error is thrown on. */
export function unlessDamaged<Result>(attempt: () => Result, onDamage?: (error: Error) => void): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!isDamage(error)) throw error;
    onDamage?.(error);
  }
}

/** A library says in its own way that it cannot take some bytes. */
export function orDamage<Result>(cause: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch {
    throw new Damage(cause);
  }
}
