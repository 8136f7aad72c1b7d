import type {Span} from './series.js';

/** A fault that was repaired is at least a warning. */
export type Severity = 'info' | 'warning' | 'error';

/** Something seen in a log, a car or a fit. docs/findings.md lists the codes. */
export interface Finding {
  code: string;
  severity: Severity;
  /** What was seen, where, and what was done about it. */
  message: string;
  /** How to put it right on the car. */
  fix?: string;
  /** The name of the log that it was seen in. */
  log?: string;
  spans?: Span[];
}

const GRAVEST_FIRST: readonly Severity[] = ['error', 'warning', 'info'];
/** "at 3.1 s, 12.7 to 14.2 s and 4 more", and any other number that is no part of a name. */
const FIGURES = /at [\d.]+(?: to [\d.]+)? s(?:, [\d.]+(?: to [\d.]+)? s)*(?: and \d+ more)?|(?<![\w/])-?\d[\d.]*/g;

/** The gravest first. One fault of one signal in several logs is one group, whatever its figures are in each. */
export function groupFindings(findings: readonly Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of GRAVEST_FIRST.flatMap(severity => findings.filter(one => one.severity === severity))) {
    const {severity, code, message, log} = finding;
    const kind = `${severity} ${code} ${log === undefined ? message : message.replace(FIGURES, '#')}`;
    // Two findings of one log say different things.
    const key = groups.get(kind)?.some(other => other.log === log && other.message !== message)
      ? `${kind} ${message}`
      : kind;
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  return [...groups.values()];
}
