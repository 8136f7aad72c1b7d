import type {LogIdentity} from './recording.js';

/** A provenance file lists a log with no fingerprint. */
export type KnownLog = Pick<LogIdentity, 'name' | 'sha256'> & {fingerprint?: string};

/** A log is known by its bytes and by its driving, whatever its name or container. */
export function isSameLog(a: KnownLog, b: KnownLog): boolean {
  return a.sha256 === b.sha256 || (a.fingerprint !== undefined && a.fingerprint === b.fingerprint);
}
