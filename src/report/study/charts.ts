import {parameter, type ParameterName} from '../../domain/parameters.js';
import {compareWithTruth, type Group, type ParameterScores, type ScoredCase} from '../../simulate/study-summary.js';
import type {Chart, Layer} from '../chart/chart.js';
import {COLOURS} from '../theme.js';

/** Of a normal distribution, within one and two stddevs. */
const NOMINAL = [68.3, 95.4];
const ROW_HEIGHT = 18;

const rowsAxis = (categories: string[]): Pick<Chart, 'y' | 'height'> => ({
  y: {title: '', categories},
  height: Math.max(90, ROW_HEIGHT * categories.length),
});

function dots(name: string, colour: string, values: number[], shift = 0): Layer {
  return {mark: 'points', name, colour, size: 8, x: values, y: values.map((_, row) => row + shift)};
}

export function coverageChart(
  title: string,
  names: string[],
  rows: readonly Pick<ParameterScores, 'identified' | 'coverage_1' | 'coverage_2'>[],
): Chart {
  const percentages = (key: keyof (typeof rows)[number]): number[] => rows.map(row => 100 * row[key]);
  return {
    title,
    description:
      'If the error bars are right, the dots are near the dashed lines, at 68% and 95%. With few cases they can be far off by chance.',
    x: {title: 'Share of values', unit: '%', domain: [0, 103]},
    ...rowsAxis(names),
    layers: [
      {
        mark: 'boxes',
        name: 'Identified',
        colour: COLOURS.grey,
        opacity: 0.2,
        boxes: percentages('identified').map((share, row) => ({x: [0, share], y: [row - 0.35, row + 0.35]})),
      },
      {mark: 'rules', dashed: true, rules: NOMINAL.map(x => ({x}))},
      dots('Truth within 1 stddev', COLOURS.orange, percentages('coverage_1'), -0.1),
      dots('Truth within 2 stddevs', COLOURS.blue, percentages('coverage_2'), 0.1),
    ],
  };
}

/** Every identified value's error, in its own stddevs. */
export function scatterChart(names: ParameterName[], cases: readonly ScoredCase[]): Chart {
  const layers = names.map((name, row): Layer => {
    const off = cases.map(each => compareWithTruth(each, name)).map(seen => (seen ? seen.error / seen.errorBar : NaN));
    const y = off.map((_, index) => row + 0.5 * (index / cases.length - 0.5));
    return {mark: 'points', colour: COLOURS.blue, opacity: 0.45, size: 4, x: off, y};
  });
  return {
    title: 'Errors against their error bars',
    description:
      'One dot for each identified value. Dots to one side show a bias. Many dots outside the lines show that the error bars are too small.',
    x: {title: 'Error', unit: 'stddevs', include: [-3, 3]},
    ...rowsAxis(names),
    layers: [{mark: 'rules', dashed: true, rules: [{x: -2}, {x: 2}]}, ...layers],
  };
}

/** Group names without the setting's own name, which the section's title gives. */
export function shortNames(groups: readonly Group[]): string[] {
  return groups.map(({name}) => name.replace(/(^|(?<=, ))[\w.]+ = /g, ''));
}

/** One parameter's error from group to group. */
export function errorChart(groups: readonly Group[], index: number): Chart | undefined {
  const rows = groups.map(group => group.parameters[index]);
  if (rows.every(({count}) => count === 0)) return undefined;
  const {parameter: name, error_unit: unit} = rows[0];
  const values = (key: 'bias' | 'rms_error' | 'error_bar'): number[] =>
    rows.map(row => (unit === 'share' ? 100 : 1) * row[key]);
  return {
    title: `${parameter(name).meaning} (${name})`,
    description: 'Only for the cases that identified it. Their number is in brackets.',
    x: {title: 'Error', unit: unit === 'share' ? '%' : unit, include: [0]},
    ...rowsAxis(shortNames(groups).map((group, row) => `${group} (${rows[row].count})`)),
    layers: [
      {mark: 'rules', rules: [{x: 0}]},
      dots('RMS error', COLOURS.vermilion, values('rms_error'), -0.12),
      dots('Median error bar', COLOURS.blue, values('error_bar'), 0.12),
      dots('Bias', COLOURS.grey, values('bias')),
    ],
  };
}
