import type {Bounds} from '../domain/estimate.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {findParameter, type ParameterName, PARAMETERS} from '../domain/parameters.js';
import {mapRecord} from '../domain/records.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {closestWord} from '../text/words.js';
import {requireManoeuvreName} from './manoeuvre.js';
import {readYamlDocument} from './read-document.js';

type Value = number | string;
type Pair = [number, number];

export const MEASURES = ['identified', 'bias', 'rms_error', 'error_bar', 'coverage_1', 'coverage_2', 'failed'] as const;
export type Measure = (typeof MEASURES)[number];

/** One of the first four. `times` names another setting that the draw multiplies. */
export interface Distribution {
  uniform?: Pair;
  log_uniform?: Pair;
  normal?: Pair;
  choice?: Value[];
  times?: string;
}

export type Expectation = {parameter?: ParameterName; where?: Record<string, Value>} & {
  [Name in Measure]?: Bounds;
};

export interface StudyLog {
  manoeuvre: ManoeuvreName;
  ballastMass: number;
}

export interface Study {
  name: string;
  question?: string;
  seed: number;
  /** Cases at each point of the grid. */
  samples: number;
  /** A car directory, resolved against the file, or a registry name. */
  car?: string;
  /** What the fit is told of the car: household measurements, or nothing. */
  bench: 'household' | 'none';
  /** The logs of one fit, by a name. Several are an axis of the grid. */
  sessions: Record<string, StudyLog[]>;
  set: Record<string, Value>;
  grid: Record<string, Value[]>;
  random: Record<string, Distribution>;
  faults: string[];
  /** Those to report. Where absent, all that any case identified. */
  parameters?: ParameterName[];
  /** Random settings to split the results by. */
  by?: string[];
  expect: Expectation[];
}

type WrittenLog = string | {manoeuvre: string; ballast_mass?: number};
type Written = Partial<Omit<Study, 'sessions'>> & {manoeuvres?: WrittenLog[]; sessions?: Record<string, WrittenLog[]>};

export function invalidStudy(problem: string, remedy = 'docs/simulation.md describes a study.'): Refusal {
  return new Refusal('invalid-document', problem, remedy);
}

/** Runs a check of a study's content, so that its refusal names the file. */
export function inStudyFile<T>(file: string, check: () => T): T {
  const result = orRefusal(check);
  if (result instanceof Refusal) throw new Refusal(result.code, `${file}: ${result.problem}`, result.remedy);
  return result;
}

function sessionsOf({manoeuvres, sessions}: Written): Study['sessions'] {
  if (!manoeuvres === !sessions) throw invalidStudy('It needs either manoeuvres or sessions, to say what is driven.');
  const log = (entry: WrittenLog): StudyLog =>
    typeof entry === 'string'
      ? {manoeuvre: requireManoeuvreName(entry), ballastMass: 0}
      : {manoeuvre: requireManoeuvreName(entry.manoeuvre), ballastMass: entry.ballast_mass ?? 0};
  return mapRecord(sessions ?? {all: manoeuvres!}, entries => entries.map(log));
}

function requireParameter(name: string): void {
  if (findParameter(name)) return;
  const known = PARAMETERS.map(entry => entry.name);
  const closest = closestWord(name, known);
  throw invalidStudy(`There is no parameter called "${name}".`, closest && `Did you mean ${closest}?`);
}

function requireDistribution([name, {uniform, log_uniform, normal, choice}]: [string, Distribution]): void {
  const range = uniform ?? log_uniform;
  if ([uniform, log_uniform, normal, choice].filter(Boolean).length !== 1)
    throw invalidStudy(`random.${name} needs one of uniform, log_uniform, normal and choice.`);
  if (range && range[0] > range[1]) throw invalidStudy(`random.${name} ends before it starts.`, 'Write [low, high].');
  if (log_uniform && log_uniform[0] <= 0) throw invalidStudy(`random.${name} is log_uniform, and must start above 0.`);
  if (normal && normal[1] < 0) throw invalidStudy(`random.${name} has a negative stddev.`);
}

function requireExpectation(expectation: Expectation, index: number): void {
  const {parameter, bias, rms_error, error_bar} = expectation;
  if (parameter !== undefined) requireParameter(parameter);
  if (!MEASURES.some(measure => expectation[measure]))
    throw invalidStudy(`expect[${index + 1}] sets no limit.`, `Limit one of ${MEASURES.join(', ')}.`);
  if (parameter === undefined && (bias ?? rms_error ?? error_bar))
    throw invalidStudy(`expect[${index + 1}] limits an error, and names no parameter.`);
  for (const share of ['identified', 'coverage_1', 'coverage_2', 'failed'] as const) {
    if (Object.values(expectation[share] ?? {}).some(limit => limit < 0 || limit > 1))
      throw invalidStudy(`expect[${index + 1}].${share} must be a share, from 0 to 1.`, 'Write 0.9 for 90%.');
  }
}

export function loadStudy(host: Host, file: string): Study {
  const written = readYamlDocument<Written>(host, file, 'study');
  const {name = host.path.parse(file).name, seed = 1, samples = 1, bench = 'household'} = written;
  const {set = {}, grid = {}, random = {}, faults = [], expect = [], question, parameters, by} = written;
  const beside = written.car && host.path.resolve(host.path.dirname(file), written.car);
  const car = beside && host.kindOf(beside) ? beside : written.car;
  return inStudyFile(file, () => {
    parameters?.forEach(requireParameter);
    Object.entries(random).forEach(requireDistribution);
    expect.forEach(requireExpectation);
    const sessions = sessionsOf(written);
    return {name, question, seed, samples, car, bench, sessions, set, grid, random, faults, parameters, by, expect};
  });
}
