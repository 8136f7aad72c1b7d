import type {Car} from '../domain/car.js';
import type {Finding} from '../domain/finding.js';
import type {LogIdentity} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';

type KnownLog = Pick<LogIdentity, 'name' | 'sha256'> & {fingerprint?: string};

const isSame = (log: LogIdentity, other: KnownLog): boolean =>
  log.sha256 === other.sha256 || log.fingerprint === other.fingerprint;

/** A log is known by its bytes and by its driving, whatever its name or container. */
export function requireHeldOut({identification, provenance}: Car, logs: readonly LogIdentity[]): void {
  requireNotAmong([...(identification?.logs ?? []), ...(provenance.data ?? [])], logs);
}

export function requireNotAmong(fitted: readonly KnownLog[], logs: readonly LogIdentity[]): void {
  for (const log of logs) {
    const twin = fitted.find(other => isSame(log, other));
    if (!twin) continue;
    throw new Refusal(
      'fitted-log',
      `The car was fitted to ${log.name}${twin.name === log.name ? '' : `, under the name ${twin.name}`}.`,
      'Validate on a run that the fit has not seen: record another lap.',
    );
  }
}

export function withoutRepeats<Log extends LogIdentity>(logs: readonly Log[]): {distinct: Log[]; findings: Finding[]} {
  const distinct: Log[] = [];
  const findings: Finding[] = [];
  for (const log of logs) {
    const twin = distinct.find(other => isSame(log, other));
    if (!twin) distinct.push(log);
    else {
      const message = `${log.name} is the same run as ${twin.name}, and counts once.`;
      findings.push({code: 'duplicate-log', severity: 'info', message, log: log.name});
    }
  }
  return {distinct, findings};
}
