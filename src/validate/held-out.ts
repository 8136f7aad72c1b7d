import type {Car} from '../domain/car.js';
import type {Finding} from '../domain/finding.js';
import {isSameLog, type KnownLog, type LogIdentity} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';

export function fittedLogs({identification, provenance}: Car): KnownLog[] {
  return [...(identification?.logs ?? []), ...(provenance.data ?? [])];
}

export function requireHeldOut(car: Car, logs: readonly LogIdentity[]): void {
  requireNotAmong(fittedLogs(car), logs);
}

export function requireNotAmong(fitted: readonly KnownLog[], logs: readonly LogIdentity[]): void {
  for (const log of logs) {
    const twin = fitted.find(other => isSameLog(log, other));
    if (!twin) continue;
    throw new Refusal(
      'fitted-log',
      `${log.name} cannot be held out: the car is fitted to it${twin.name === log.name ? '' : `, under the name ${twin.name}`}.`,
      'Validate on a run that the fit has not seen: record another lap.',
    );
  }
}

export function withoutRepeats<Log extends LogIdentity>(logs: readonly Log[]): {distinct: Log[]; findings: Finding[]} {
  const distinct: Log[] = [];
  const findings: Finding[] = [];
  for (const log of logs) {
    const twin = distinct.find(other => isSameLog(log, other));
    if (!twin) distinct.push(log);
    else {
      const message = `${log.name} is the same run as ${twin.name}, and counts once.`;
      findings.push({code: 'duplicate-log', severity: 'info', message, log: log.name});
    }
  }
  return {distinct, findings};
}
