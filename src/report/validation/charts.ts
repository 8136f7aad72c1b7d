import {sumOf} from '../../signal/statistics.js';
import {
  errorsOf,
  type HorizonPoint,
  MODEL_TITLES,
  type ModelId,
  type ValidationScores,
} from '../../validate/validation.js';
import type {Chart, Layer} from '../chart/chart.js';
import {percent} from '../format.js';
import {COLOURS, MEASURED, MODELLED} from '../theme.js';

const RIVAL_COLOURS: Record<ModelId, string> = {
  L2: COLOURS.orange,
  L1: COLOURS.blue,
  L0: COLOURS.green,
  gym: COLOURS.purple,
};

const colourOf = (model: ModelId, {tier}: ValidationScores): string =>
  model === tier ? MODELLED : RIVAL_COLOURS[model];

/** @param errors Of each model, in the order of the headlines. */
function errorChart(scores: ValidationScores, title: string, description: string, errors: number[]): Chart {
  const largest = 100 * Math.max(...errors.filter(Number.isFinite), 0.01);
  const bars = scores.headlines.map(({model}, row): Layer => ({
    mark: 'boxes',
    colour: colourOf(model, scores),
    boxes: [{x: [0, 100 * errors[row]], y: [row - 0.28, row + 0.28]}],
  }));
  const labels = errors.map((error, row) => ({x: 100 * error + 0.03 * largest, y: row, text: percent(error)}));
  return {
    title,
    description,
    x: {title: 'Error', unit: '%', domain: [0, 1.35 * largest]},
    y: {title: '', categories: scores.headlines.map(({model}) => MODEL_TITLES[model])},
    height: 220,
    layers: [...bars, {mark: 'labels', labels, colour: MEASURED}],
  };
}

export function headlineChart(scores: ValidationScores): Chart {
  const errors = scores.headlines.map(({error}) => error);
  const description = 'The largest error of any signal in any log. A shorter bar is better.';
  return errorChart(scores, 'Worst error of each model', description, errors);
}

export function yawRateChart(scores: ValidationScores): Chart {
  const errors = scores.headlines.map((_, index) =>
    Math.max(...scores.runs.flatMap(({models}) => errorsOf(models[index].channels).yaw_rate ?? [])),
  );
  const description =
    'The largest yaw rate error in any log. An accelerometer is noisy, so this shows best which model is better.';
  return errorChart(scores, 'Yaw rate alone', description, errors);
}

/** RMS over every start of every run. */
function pooled(points: HorizonPoint[], measure: 'position' | 'heading'): {x: number[]; y: number[]} {
  const known = points.filter(point => Number.isFinite(point[measure]) && point.starts > 0);
  const x = [...new Set(known.map(({seconds}) => seconds))].sort((a, b) => a - b);
  const y = x.map(seconds => {
    const here = known.filter(point => point.seconds === seconds);
    const squares = sumOf(here, point => point.starts * point[measure]! ** 2);
    return Math.sqrt(squares / sumOf(here, ({starts}) => starts));
  });
  return {x, y};
}

export function horizonChart(scores: ValidationScores, measure: 'position' | 'heading'): Chart | undefined {
  const scored = scores.runs.flatMap(run => run.models);
  const layers = [...new Set(scored.map(({model}) => model))].flatMap((model): Layer[] => {
    const points = scored.flatMap(score => (score.model === model ? score.horizon : []));
    const curve = {...pooled(points, measure), name: MODEL_TITLES[model], colour: colourOf(model, scores)};
    const judged = model === scores.tier;
    if (curve.x.length === 0) return [];
    return [
      {mark: 'line', ...curve, width: judged ? 2.2 : 1.4, dashed: model === 'gym'},
      {mark: 'points', ...curve, size: 5, opacity: 1},
    ];
  });
  if (layers.length === 0) return undefined;
  return {
    title: `${measure === 'position' ? 'Position' : 'Heading'} error against time ahead`,
    description:
      'Each model starts on the measured car, many times in each log. This is its RMS error some time later.',
    x: {title: 'Time ahead', unit: 's', include: [0]},
    y: {title: `Error in ${measure}`, unit: measure === 'position' ? 'm' : 'rad', include: [0]},
    layers,
  };
}
