import type {Span} from './series.js';

/** A fault that was repaired is at least a warning. */
export type Severity = 'info' | 'warning' | 'error';

// prettier-ignore
export const FINDING_CODES = [
  'stamps-missing', 'clock-offset', 'clock-drift', 'bursty-stamps', 'several-publishers', 'out-of-order',
  'not-a-number', 'spike', 'gap', 'sensor-stuck', 'sensor-fault', 'sensor-disagrees', 'units', 'imu-orientation',
  'imu-axes-unknown', 'gyro-bias', 'gyro-scale', 'wheel-speed-sign', 'steering-sign', 'steering-clipped',
  'steering-source', 'pose-jump', 'pose-orientation', 'pose-unusable', 'scan-degenerate', 'scan-unusable',
  'dead-reckoned-odometry', 'derived-signal', 'signal-missing', 'impact', 'carried', 'spin', 'reversing', 'truncated', 'corrupt',
  'undecodable', 'csv-rows-short', 'csv-rows-skipped', 'csv-unit', 'csv-dates', 'csv-series-unused', 'stock-chassis',
  'bench-disagrees', 'differential', 'refined-model', 'duplicate-log', 'log-unused', 'log-differs', 'floor-changed',
  'not-converged', 'poor-fit', 'radius-assumed', 'unusual-geometry', 'edited-values', 'unusual-inertia', 'unusual-friction',
  'unusual-stiffness', 'late-force-peak', 'outside-class', 'impossible-geometry', 'impossible-inertia', 'simpler-tier',
  'steering-range', 'model-spun', 'no-motion', 'ambiguous-topic', 'ambiguous-column', 'time-range', 'too-long',
  'wrong-manoeuvre', 'layout', 'drivetrain-disagrees', 'logs-disagree', 'unusual-value', 'poor-prediction', 'grip-changes',
  'several-runs', 'not-a-small-car', 'driver-changed',
] as const;
/** docs/findings.md explains each. */
export type FindingCode = (typeof FINDING_CODES)[number];

/** Something seen in a log, a car or a fit. */
export interface Finding<Code extends string = FindingCode> {
  code: Code;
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
export function groupFindings<One extends Finding<string>>(findings: readonly One[]): One[][] {
  const groups = new Map<string, One[]>();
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
