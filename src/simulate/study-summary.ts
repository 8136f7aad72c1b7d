import {type Expectation, type Measure, MEASURES, type Study} from '../documents/study.js';
import {type Bounds, type Estimate, isBound, significant} from '../domain/estimate.js';
import {parameter, type ParameterName, PARAMETERS} from '../domain/parameters.js';
import {mean, median, rms} from '../signal/statistics.js';
import type {Settings} from './settings.js';
import {axesOf, gridPoints, type StudyCase} from './study-cases.js';
import type {TrialResult} from './trial.js';

export type ScoredCase = StudyCase & {result: TrialResult};

/** Errors and coverage are over the identified values alone, and NaN where there is none. */
export interface Scores extends Record<Measure, number> {
  cases: number;
  /** How many values were identified. `identified` is their share. */
  count: number;
  /** The largest error, in its own stddevs. */
  worst: number;
  /** How many values were given as a bound, and how many of those the truth broke. */
  bounds: number;
  bounds_broken: number;
}

export interface ParameterScores extends Scores {
  parameter: ParameterName;
  /** `share` where errors are relative, and otherwise the parameter's unit. */
  error_unit: string;
}

export interface Group {
  /** What its cases are told apart by: `all`, `grid`, or a random setting. */
  by: string;
  name: string;
  parameters: ParameterScores[];
  /** Over all reported parameters together. */
  pooled: Pick<Scores, 'cases' | 'count' | 'identified' | 'coverage_1' | 'coverage_2' | 'failed'>;
}

export interface ExpectationResult extends Bounds {
  what: string;
  value: number;
  met: boolean;
}

export interface StudySummary {
  simulated: true;
  name: string;
  question?: string;
  cases: number;
  failures: {case: number; code: string; message: string}[];
  groups: Group[];
  expectations: ExpectationResult[];
  passed: boolean;
}

export interface TruthComparison {
  truth: number;
  estimate: Estimate;
  /** Both relative for a parameter that is fitted by its logarithm. NaN unless it was identified. */
  error: number;
  errorBar: number;
}

/** With more random settings than this, results are split only by those that the study lists. */
const MOST_UNLISTED_SPLITS = 3;
const BINS = 3;

const isWithin = (value: number, {at_least, at_most}: Bounds): boolean =>
  value >= (at_least ?? -Infinity) && value <= (at_most ?? Infinity);

/** Undefined where the fit has no such value, or the simulated car no truth for it. */
export function compareWithTruth({trial, result}: ScoredCase, name: ParameterName): TruthComparison | undefined {
  const {settings} = trial.rig;
  const truth = settings[`car.${name}`] ?? settings[`car.${name.replace(/_rear$/, '')}`];
  const estimate = result.parameters[name];
  if (!estimate || typeof truth !== 'number') return undefined;
  if (estimate.label !== 'identified') return {truth, estimate, error: NaN, errorBar: NaN};
  const unit = parameter(name).scale === 'log' ? truth : 1;
  return {truth, estimate, error: (estimate.value - truth) / unit, errorBar: estimate.stddev / unit};
}

function scoresOf(cases: readonly ScoredCase[], names: readonly ParameterName[]): Scores {
  const all = cases.flatMap(each => names.flatMap(name => compareWithTruth(each, name) ?? []));
  const identified = all.filter(({estimate}) => estimate.label === 'identified');
  const errors = identified.map(({error}) => error);
  const off = identified.map(({error, errorBar}) => Math.abs(error / errorBar));
  const held = all.flatMap(({estimate, truth}) => (isBound(estimate) ? isWithin(truth, estimate) : []));
  return {
    cases: cases.length,
    failed: mean(cases.map(({result}) => Number(!!result.failure))),
    count: identified.length,
    identified: identified.length / (cases.length * names.length),
    bias: mean(errors),
    rms_error: rms(errors),
    error_bar: median(identified.map(({errorBar}) => errorBar)),
    coverage_1: mean(off.map(stddevs => Number(stddevs <= 1))),
    coverage_2: mean(off.map(stddevs => Number(stddevs <= 2))),
    worst: off.reduce((most, stddevs) => Math.max(most, stddevs), off[0] ?? NaN),
    bounds: held.length,
    bounds_broken: held.filter(holds => !holds).length,
  };
}

function groupOf(by: string, name: string, members: readonly ScoredCase[], names: readonly ParameterName[]): Group {
  const {cases, count, identified, coverage_1, coverage_2, failed} = scoresOf(members, names);
  const parameters = names.map(each => ({
    parameter: each,
    error_unit: parameter(each).scale === 'log' ? 'share' : parameter(each).unit,
    ...scoresOf(members, [each]),
  }));
  return {by, name, parameters, pooled: {cases, count, identified, coverage_1, coverage_2, failed}};
}

const pointName = (point: Settings): string =>
  Object.entries(point)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ');

const at = (cases: readonly ScoredCase[], where: Settings): ScoredCase[] =>
  cases.filter(({point}) => Object.entries(where).every(([name, value]) => point[name] === value));

/** Each choice, or the lowest, middle and highest third of the draws. */
function binsOf(study: Study, cases: readonly ScoredCase[], setting: string): [string, ScoredCase[]][] {
  const values = [...new Set(cases.map(({drawn}) => drawn[setting]))].sort((a, b) => (a < b ? -1 : 1));
  const count = study.random[setting].choice ? values.length : Math.min(BINS, values.length);
  const shown = (value: number | string): string => (typeof value === 'number' ? significant(value) : value);
  const edge = (bin: number): number => Math.round((bin * values.length) / count);
  return Array.from({length: count}, (_, bin) => {
    const inside = values.slice(edge(bin), edge(bin + 1));
    const range = inside.length > 1 ? `${shown(inside[0])} to ${shown(inside.at(-1)!)}` : shown(inside[0]);
    const members = new Set(inside);
    return [`${setting} = ${range}`, cases.filter(({drawn}) => members.has(drawn[setting]))];
  });
}

function verdictsOn(
  expectation: Expectation,
  cases: readonly ScoredCase[],
  reported: readonly ParameterName[],
): ExpectationResult[] {
  const {parameter: name, where = {}} = expectation;
  const scores = scoresOf(at(cases, where), name ? [name] : reported);
  return MEASURES.flatMap(measure => {
    const limits = expectation[measure];
    if (!limits) return [];
    const value = scores[measure];
    const subject = measure === 'failed' ? 'failed cases' : `${measure} of ${name ?? 'all parameters'}`;
    const what = [subject, pointName(where)].filter(Boolean).join(' at ');
    return {what, value, ...limits, met: isWithin(value, limits)};
  });
}

export function summarise(study: Study, cases: readonly ScoredCase[]): StudySummary {
  const everIdentified = (name: ParameterName): boolean =>
    cases.some(each => compareWithTruth(each, name)?.estimate.label === 'identified');
  const names = study.parameters ?? PARAMETERS.map(({name}) => name).filter(everIdentified);
  const drawn = Object.keys(study.random);
  const splits = study.by ?? (drawn.length <= MOST_UNLISTED_SPLITS ? drawn : []);
  const points = Object.keys(axesOf(study)).length > 0 ? gridPoints(study) : [];
  const failures = cases.flatMap(({result}, i) => (result.failure ? {case: i + 1, ...result.failure} : []));
  const expectations = study.expect.flatMap(expectation => verdictsOn(expectation, cases, names));
  return {
    simulated: true,
    name: study.name,
    question: study.question,
    cases: cases.length,
    failures,
    groups: [
      groupOf('all', 'all cases', cases, names),
      ...points.map(point => groupOf('grid', pointName(point), at(cases, point), names)),
      ...splits.flatMap(by => binsOf(study, cases, by).map(([name, members]) => groupOf(by, name, members, names))),
    ],
    expectations,
    passed: failures.length < cases.length && expectations.every(({met}) => met),
  };
}
