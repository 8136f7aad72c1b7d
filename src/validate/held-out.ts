import type {Car} from '../domain/car.js';
import {isSameLog, type Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import {isSameDriving, type UsedLog, usedOf} from '../recording/same-driving.js';
import {lengthOf, remainder} from '../signal/spans.js';

/** Seconds. */
const WORTH_VALIDATING = 6;

export function fittedLogs({identification, provenance}: Car): UsedLog[] {
  const own = identification?.logs ?? [];
  return [...own, ...(provenance.data ?? []).filter(log => !own.some(other => isSameLog(log, other)))];
}

export function requireHeldOut(fitted: readonly UsedLog[], logs: readonly Recording[]): void {
  for (const log of logs) {
    const twin = fitted.find(other => isSameDriving(usedOf(log), other));
    if (!twin) continue;
    const unused = twin.kept
      ? remainder({from: 0, to: log.duration}, twin.kept).sort((a, b) => lengthOf(b) - lengthOf(a))[0]
      : undefined;
    throw new Refusal(
      'fitted-log',
      `${log.name} cannot be used for validation: the car was fitted to it${twin.name === log.name ? '' : `, under the name ${twin.name}`}.`,
      unused && lengthOf(unused) > WORTH_VALIDATING
        ? `Validate on the part that the fit left out, with --trim ${unused.from}:${unused.to}, or record another lap.`
        : 'Validate on a run that was not used in the fit: record another lap, or fit again with --hold-out 25%.',
    );
  }
}
