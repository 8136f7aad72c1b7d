import {shortened} from '../../text/wrap.js';
import type {Axis, Chart, Layer} from './chart.js';

export type Domain = [number, number];

/** The size of a chart, and the range of its axes. */
export interface ChartFrame {
  /** Of the plot area. */
  width: number;
  height: number;
  padding: {left: number; right: number; top: number; bottom: number};
  x: Scale;
  y: Scale;
}

export interface Scale {
  /** From the left or the bottom, so a category y axis runs backwards. */
  domain: Domain;
  low: number;
  high: number;
  log: boolean;
  pixels: number;
}

const HALF_WIDTH = 460;
const FULL_WIDTH = 950;
const PLOT_HEIGHT = 220;
const EQUAL_SCALE_HEIGHT = 300;
const CATEGORY_HEIGHT = 24;
const CHARACTER_WIDTH = 7;
const MARGIN = 0.04;

function valuesOn(layer: Layer, axis: 'x' | 'y'): ArrayLike<number>[] {
  switch (layer.mark) {
    case 'line':
    case 'points':
      return [layer[axis]];
    case 'band':
      return axis === 'x' ? [layer.x] : [layer.low, layer.high];
    case 'boxes':
      return layer.boxes.map(box => box[axis] ?? []);
    case 'rules':
      return layer.rules.map(rule => [rule[axis] ?? NaN, rule[`${axis}2`] ?? NaN]);
    case 'labels':
      return [layer.labels.map(label => label[axis])];
  }
}

function extent(lists: ArrayLike<number>[], floor: number): Domain {
  let low = Infinity;
  let high = -Infinity;
  for (const values of lists) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (!(value > floor && value < Infinity)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

function fitDomain(axis: Axis, lists: ArrayLike<number>[]): Domain {
  if (axis.categories) return [-0.5, Math.max(axis.categories.length, 1) - 0.5];
  if (axis.domain && axis.domain[0] < axis.domain[1]) return [...axis.domain];
  const [low, high] = extent([...lists, axis.include ?? []], axis.log ? 0 : -Infinity);
  if (low > high) return axis.log ? [1, 10] : [0, 1];
  if (axis.log) {
    const factor = high > low ? (high / low) ** MARGIN : 2;
    return [low / factor, high * factor];
  }
  const size = Math.max(-low, high);
  const margin = high - low > 1e-9 * size ? MARGIN * (high - low) : 0.1 * size || 1;
  return [low === 0 && high > 0 ? 0 : low - margin, high + margin];
}

function widened([low, high]: Domain, length: number): Domain {
  return [(low + high - length) / 2, (low + high + length) / 2];
}

export function frameOf(chart: Chart, layers: readonly Layer[]): ChartFrame {
  const rows = chart.y.categories;
  const labelWidth = rows ? CHARACTER_WIDTH * Math.max(0, ...rows.map(row => shortened(row).length)) : 34;
  const padding = {left: labelWidth + (chart.y.title ? 28 : 14), right: 14, top: 8, bottom: 42};
  const width = (chart.wide ? FULL_WIDTH : HALF_WIDTH) - padding.left - padding.right;
  const usualHeight = chart.equalScale ? EQUAL_SCALE_HEIGHT : PLOT_HEIGHT;
  const height = chart.height ?? (rows ? CATEGORY_HEIGHT * Math.max(rows.length, 1) : usualHeight);
  let [x, y] = (['x', 'y'] as const).map(axis =>
    fitDomain(
      chart[axis],
      layers.flatMap(layer => valuesOn(layer, axis)),
    ),
  );
  if (chart.equalScale) {
    const perPixel = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
    [x, y] = [widened(x, perPixel * width), widened(y, perPixel * height)];
  }
  return {
    width,
    height,
    padding,
    x: {domain: x, low: x[0], high: x[1], log: !!chart.x.log, pixels: width},
    y: {domain: rows ? [y[1], y[0]] : y, low: y[0], high: y[1], log: !!chart.y.log, pixels: height},
  };
}

/** From the scale's low end. Not finite where the value cannot be drawn. */
export function toPixels({low, high, log, pixels}: Scale, values: ArrayLike<number>): Float64Array {
  const origin = log ? Math.log(low) : low;
  const gain = pixels / ((log ? Math.log(high) : high) - origin);
  const result = new Float64Array(values.length);
  for (let index = 0; index < result.length; index++) {
    result[index] = ((log ? Math.log(values[index]) : values[index]) - origin) * gain;
  }
  return result;
}
