import {type ManoeuvreName, MANOEUVRES} from '../../domain/manoeuvre.js';
import type {Span} from '../../domain/series.js';
import type {WindowTrace} from '../../estimator/traces.js';
import type {FitOutcome, LogOutcome} from '../../identify/outcome.js';
import {totalLength} from '../../signal/spans.js';

/** Some windows of one log, in time order. */
interface Stretch {
  log: LogOutcome;
  windows: WindowTrace[];
}

/** All the fitted driving of one kind. */
export interface ManoeuvreDriving {
  /** Absent for what matched no manoeuvre. */
  manoeuvre?: ManoeuvreName;
  title: string;
  stretches: Stretch[];
  seconds: number;
}

export const MANOEUVRE_TITLES: Record<ManoeuvreName, string> = {
  skidpad: 'Skidpad',
  'step-steer': 'Step steer',
  'ramp-steer': 'Ramp steer',
  'circle-to-slip': 'Circle to slip',
  launch: 'Launch',
  coastdown: 'Coastdown',
  laps: 'Laps',
};

function manoeuvreOf(window: Span, {recording}: LogOutcome, fittedAs: ManoeuvreName[]): ManoeuvreName | undefined {
  if (fittedAs.length === 1) return fittedAs[0];
  const overlap = ({from, to}: Span): number => Math.min(to, window.to) - Math.max(from, window.from);
  const overlapping = recording.segments.filter(segment => overlap(segment) > 0);
  return overlapping.sort((first, second) => overlap(second) - overlap(first))[0]?.manoeuvre;
}

export function drivingOf({logs, identification}: FitOutcome): ManoeuvreDriving[] {
  const sorted = logs.map(log => {
    const fittedAs = identification.logs.find(({sha256}) => sha256 === log.recording.sha256)?.manoeuvres ?? [];
    const windows = log.windows.toSorted((first, second) => first.from - second.from);
    return {log, windows, kinds: windows.map(window => manoeuvreOf(window, log, fittedAs))};
  });
  return [...MANOEUVRES, undefined].flatMap(manoeuvre => {
    const stretches = sorted
      .map(({log, windows, kinds}) => ({log, windows: windows.filter((_, index) => kinds[index] === manoeuvre)}))
      .filter(({windows}) => windows.length > 0);
    if (stretches.length === 0) return [];
    const seconds = totalLength(stretches.flatMap(({windows}) => windows));
    return {manoeuvre, title: manoeuvre ? MANOEUVRE_TITLES[manoeuvre] : 'Other driving', stretches, seconds};
  });
}
