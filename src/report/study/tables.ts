import {significant, withUnit} from '../../domain/estimate.js';
import type {TableToWrite} from '../../logs/write-csv.js';
import {
  type ParameterScores,
  type ScoredCase,
  type StudySummary,
  type ExpectationResult,
  compareWithTruth,
} from '../../simulate/study-summary.js';
import {NO_NUMBER, percent} from '../format.js';

// prettier-ignore
const SCORE_KEYS = [
  'parameter', 'cases', 'failed', 'count', 'identified', 'error_unit', 'bias', 'rms_error', 'error_bar', 'coverage_1',
  'coverage_2', 'worst', 'bounds', 'bounds_broken',
] as const;

function errorText(error: number, {error_unit: unit}: ParameterScores): string {
  if (!Number.isFinite(error)) return NO_NUMBER;
  return unit === 'share' ? `${significant(100 * error, 2)}%` : withUnit(significant(error, 2), unit);
}

/** For the terminal and the page alike. */
export const SCORE_COLUMNS: readonly {title: string; cell: (scores: ParameterScores) => string}[] = [
  {title: 'Parameter', cell: scores => scores.parameter},
  {title: 'Identified', cell: scores => `${scores.count}/${scores.cases}`},
  {title: 'Bias', cell: scores => errorText(scores.bias, scores)},
  {title: 'RMS error', cell: scores => errorText(scores.rms_error, scores)},
  {title: 'Error bar', cell: scores => errorText(scores.error_bar, scores)},
  {title: 'Within 1 sd', cell: scores => percent(scores.coverage_1, 0)},
  {title: 'Within 2 sd', cell: scores => percent(scores.coverage_2, 0)},
  {title: 'Worst (sd)', cell: scores => (scores.count > 0 ? scores.worst.toFixed(1) : NO_NUMBER)},
  {title: 'Bounds held', cell: ({bounds, bounds_broken: broken}) => (bounds > 0 ? `${bounds - broken}/${bounds}` : '')},
];

export function verdictText({what, value, at_least: least, at_most: most}: ExpectationResult): string {
  const limits = [least !== undefined && `at least ${least}`, most !== undefined && `at most ${most}`].filter(Boolean);
  const seen = Number.isNaN(value) ? 'has no value, since nothing was identified' : `is ${significant(value)}`;
  return `${what} ${seen} (expected ${limits.join(' and ')})`;
}

export function scoresTable({groups}: StudySummary): TableToWrite {
  const rows = groups.flatMap(({by, name, parameters}) =>
    parameters.map(scores => [by, name, ...SCORE_KEYS.map(key => scores[key])]),
  );
  return {header: ['by', 'group', ...SCORE_KEYS], rows, simulated: true};
}

/** A row for each case and parameter, with the settings that vary. A failed case has one row. */
export function casesTable({groups}: StudySummary, cases: readonly ScoredCase[]): TableToWrite {
  const varied = Object.keys({...cases[0].point, ...cases[0].drawn});
  const rows = cases.flatMap((each, index) => {
    const {sample, point, drawn, result} = each;
    const start = [index + 1, sample, ...varied.map(name => point[name] ?? drawn[name]), result.findings.join(' ')];
    if (result.failure) return [[...start, result.failure.code, '', '', NaN, NaN, NaN]];
    return groups[0].parameters.flatMap(({parameter}) => {
      const {truth, estimate} = compareWithTruth(each, parameter) ?? {};
      if (!estimate) return [];
      const stddev = estimate.label === 'provisional' ? NaN : estimate.stddev;
      return [[...start, '', parameter, estimate.label, truth, estimate.value, stddev]];
    });
  });
  const header = ['case', 'sample', ...varied, 'findings', 'failure', 'parameter', 'label', 'truth', 'value', 'stddev'];
  return {header, rows, simulated: true};
}
