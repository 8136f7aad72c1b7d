import type {Finding, Severity} from '../domain/finding.js';
import {identityOf, isSameLog, type KnownLog, type Recording} from '../domain/recording.js';
import type {Span} from '../domain/series.js';
import {remainder} from '../signal/spans.js';

/** Seconds that two stretches may share at their ends. */
const TOUCHING = 0.1;

/** A log, and the parts of it that were used. With none stated, all of it was. */
export type UsedLog = KnownLog & {kept?: Span[]};

export function keptSpans({excluded, duration}: Recording): Span[] {
  const rounded = (seconds: number): number => Number(seconds.toFixed(3));
  return remainder({from: 0, to: duration}, excluded).map(({from, to}) => ({from: rounded(from), to: rounded(to)}));
}

export const usedOf = (log: Recording): UsedLog => ({...identityOf(log), kept: keptSpans(log)});

/** Different cuts of one log are different driving. */
export function isSameDriving(a: UsedLog, b: UsedLog): boolean {
  const overlaps = (own: Span): boolean =>
    b.kept!.some(other => Math.min(own.to, other.to) - Math.max(own.from, other.from) >= TOUCHING);
  return isSameLog(a, b) && (!a.kept || !b.kept || a.kept.some(overlaps));
}

/** The same driving counts once. */
export function withoutRepeats<Log>(
  logs: readonly Log[],
  recordingOf: (log: Log) => Recording,
  severity: Severity,
): {distinct: Log[]; findings: Finding[]} {
  const [distinct, findings]: [Log[], Finding[]] = [[], []];
  for (const log of logs) {
    const own = usedOf(recordingOf(log));
    const twin = distinct.map(recordingOf).find(other => isSameDriving(own, usedOf(other)));
    if (!twin) distinct.push(log);
    else {
      const message = `${own.name} has the same driving as ${twin.name}. It is used only once.`;
      findings.push({code: 'duplicate-log', severity, message, log: own.name});
    }
  }
  return {distinct, findings};
}
