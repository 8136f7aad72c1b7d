// A `Chart` as a vega-lite specification. Users' words reach it only as data and titles.
import type {TopLevelSpec} from 'vega-lite';
import {recordOf} from '../../domain/records.js';
import {extremes} from '../../signal/rough-statistics.js';
import {shortened} from '../../text/wrap.js';
import {titleWithUnit} from '../format.js';
import {legibleText} from '../html.js';
import {MUTED} from '../theme.js';
import type {Axis, Chart, Layer} from './chart.js';
import {type ChartData, pickedRows, rounded} from './columns.js';
import {ZOOM_EVENTS} from './config.js';
import {cloudIndices, peakIndices} from './thin.js';

/** Of one view, with its size in pixels. */
export type Spec = TopLevelSpec & {width: number; height: number};

type Styled = Layer & {colour: string; opacity: number};

/** Pixels. A page sets the width to the room that it has. */
const WIDTH = {half: 460, whole: 950};
const HEIGHT = {usual: 220, equalScale: 300, category: 24};
const CHARACTER_WIDTH = 6.5;
const LINE_BUCKETS = 400;
const MOST_POINTS = 800;
const OPACITY = {line: 1, points: 0.8, band: 0.2, boxes: 0.85, rules: 1, labels: 1};
const MARK_TYPES = {line: 'line', points: 'circle', band: 'area', boxes: 'rect', rules: 'rule', labels: 'text'};
const DASH = [5, 4];
const SYMBOLS = {line: 'M-1.5-.25h3v.5h-3Z', dashed: 'M-1.5-.25h1.1v.5h-1.1ZM.4-.25h1.1v.5H.4Z'};

function styled(layer: Layer): Styled {
  return {...layer, colour: layer.colour ?? MUTED, opacity: layer.opacity ?? OPACITY[layer.mark]};
}

/** By the channel that each is drawn on: x, x2, y and y2. */
function positionsOf(layer: Layer): Record<string, number[]> {
  const ofRows = (rows: readonly Record<string, number>[]): Record<string, number[]> =>
    recordOf(Object.keys(rows[0] ?? {}), channel => rows.map(row => row[channel]));
  switch (layer.mark) {
    case 'line':
      return pickedRows({x: layer.x, y: layer.y}, peakIndices([layer.x, layer.y], LINE_BUCKETS));
    case 'band':
      return pickedRows({x: layer.x, y: layer.low, y2: layer.high}, peakIndices([layer.low, layer.high], LINE_BUCKETS));
    case 'points':
      return pickedRows({x: layer.x, y: layer.y}, cloudIndices(layer.x, layer.y, layer.most ?? MOST_POINTS));
    case 'boxes':
      return ofRows(layer.boxes.map(({x, y}) => ({x: x[0], x2: x[1], y: y[0], y2: y[1]})));
    case 'rules':
      return ofRows(layer.rules);
    case 'labels':
      return ofRows(layer.labels.map(({x, y}) => ({x, y})));
  }
}

function markOf(layer: Styled): object {
  const common = {type: MARK_TYPES[layer.mark], color: layer.colour, opacity: layer.opacity, clip: true};
  const strokeDash = 'dashed' in layer && layer.dashed ? DASH : undefined;
  if (layer.mark === 'line') return {...common, strokeWidth: layer.width ?? 1.6, strokeDash, order: false};
  if (layer.mark === 'rules') return {...common, strokeWidth: layer.width ?? 1, strokeDash};
  if (layer.mark === 'points') return {...common, size: (layer.size ?? 6) ** 2};
  return layer.mark === 'labels' ? {...common, align: 'left'} : common;
}

/** What the pointer shows: the layer's name, and each position with its unit. */
function tooltipOf(chart: Chart, layer: Layer, channels: string[]): object[] {
  const fields = channels
    .filter(channel => !(channel[0] === 'y' && chart.y.categories))
    .map(field => {
      const {title, unit} = chart[field[0] as 'x' | 'y'];
      const end = field.endsWith('2') ? ', to' : channels.includes(`${field}2`) ? ', from' : '';
      // Vega-lite quotes this title in an expression, and escapes neither a backslash nor a line end.
      return {
        field,
        type: 'quantitative',
        title: legibleText(titleWithUnit(title + end, unit)).replace(/[\\\s]/g, ' '),
      };
    });
  return layer.name ? [{field: 'name', title: 'title'}, ...fields] : fields;
}

function layerSpec(chart: Chart, layer: Styled, positions: Record<string, number[]>): object {
  const channels = Object.keys(positions);
  // Rounding to decimals would lose the small values of a logarithmic axis.
  const onLog = (value: number): number | null => (value > 0 && value < Infinity ? Number(value.toPrecision(4)) : null);
  const columns: ChartData = recordOf(channels, channel =>
    chart[channel[0] as 'x' | 'y'].log ? positions[channel].map(onLog) : rounded(positions[channel]),
  );
  if (layer.mark === 'labels') columns.text = layer.labels.map(({text}) => legibleText(text));
  const encoding = {
    ...recordOf(channels, field => (field[1] ? {field} : {field, type: 'quantitative', stack: null})),
    ...(columns.text && {text: {field: 'text'}}),
  };
  const table = {
    data: {values: [{...columns, name: layer.name && legibleText(layer.name)}]},
    transform: [{flatten: Object.keys(columns)}],
  };
  const mark = markOf(layer);
  if (layer.opacity === 0 || layer.mark === 'labels') return {...table, mark, encoding};
  const tooltip = tooltipOf(chart, layer, channels);
  if (layer.mark !== 'line' && layer.mark !== 'band') return {...table, mark, encoding: {...encoding, tooltip}};
  // A line is one mark, so the pointer finds its values on unseen marks at its samples.
  const unseen = layer.mark === 'line' ? {type: 'circle', size: 150} : {type: 'rule', strokeWidth: 8};
  const targets = {transform: [{filter: 'hasPointer'}], mark: {...unseen, opacity: 0, clip: true}, encoding: {tooltip}};
  return {...table, encoding, layer: [{mark}, targets]};
}

function legendOf(layers: readonly Styled[]): object {
  const entries = [...new Map(layers.flatMap(layer => (layer.name ? [[legibleText(layer.name), layer]] : [])))];
  if (entries.length === 0) return {};
  const domain = entries.map(([name]) => name);
  const colours = entries.map(
    ([, {colour, opacity}]) => colour + Math.round(255 * Math.max(opacity, 0.3)).toString(16),
  );
  const shapes = entries.map(([, layer]) => {
    if (layer.mark === 'line' || layer.mark === 'rules') return SYMBOLS[layer.dashed ? 'dashed' : 'line'];
    return layer.mark === 'points' ? 'circle' : 'square';
  });
  const widest = 32 + CHARACTER_WIDTH * Math.max(...domain.map(name => name.length));
  const legend = {title: null, columns: {expr: `max(1, floor(width / ${widest}))`}};
  return {
    color: {field: 'name', type: 'nominal', scale: {domain, range: colours}, legend},
    shape: {field: 'name', type: 'nominal', scale: {domain, range: shapes}, legend},
  };
}

/** Both domains, widened about their middles until a unit has the same number of pixels on each. */
function equalDomains(chart: Chart, positions: Record<string, number[]>[]): Record<'x' | 'y', object> {
  const [x, y] = (['x', 'y'] as const).map(axis => {
    const [low, high] =
      chart[axis].domain ?? extremes(positions.flatMap(each => each[axis] ?? []).filter(Number.isFinite));
    return low < high
      ? {middle: (low + high) / 2, half: 0.54 * (high - low)}
      : {middle: Number.isFinite(low) ? low : 0, half: 0.5};
  });
  const perPixel = `max(${x.half} / width, ${y.half} / height)`;
  const domain = (middle: number, pixels: string): object => ({
    domain: {expr: `[${middle} - ${pixels} * ${perPixel}, ${middle} + ${pixels} * ${perPixel}]`},
  });
  return {x: domain(x.middle, 'width'), y: domain(y.middle, 'height')};
}

function axisOf(field: 'x' | 'y', {title, unit, domain, log, categories}: Chart['y'], equal?: object): object {
  const common = {field, type: 'quantitative', title: legibleText(titleWithUnit(title, unit))};
  if (categories)
    return {
      ...common,
      scale: {domain: [Math.max(categories.length, 1) - 0.5, -0.5], nice: false},
      axis: {
        values: [...categories.keys()],
        labelExpr: 'categories[datum.value]',
        tickCount: categories.length + 1,
        labelOverlap: false,
        grid: false,
      },
    };
  const extent = domain && domain[0] < domain[1] ? {domain} : {padding: 6};
  const scale = {type: log ? 'log' : 'linear', nice: false, ...(equal ?? extent)};
  const tickCount = {expr: `max(3, ${field === 'x' ? 'width' : 'height'} / 55)`};
  return {...common, scale, axis: {tickCount, format: '~r'}};
}

/** Unseen rules that make a fitted domain hold some values. */
const including = (key: 'x' | 'y', {include}: Axis): Layer | undefined =>
  include && {mark: 'rules', opacity: 0, rules: include.map(value => ({[key]: value}))};

export function chartSpec(chart: Chart): Spec {
  const {categories} = chart.y;
  const unseen = [including('x', chart.x), including('y', chart.y)];
  const layers = [...unseen, ...chart.layers].filter(layer => !!layer).map(styled);
  const positions = layers.map(positionsOf);
  const equal = chart.equalScale ? equalDomains(chart, positions) : undefined;
  const zoom = {
    name: 'zoom',
    bind: 'scales',
    select: {type: 'interval', encodings: categories ? ['x'] : ['x', 'y'], ...ZOOM_EVENTS},
  };
  const frame = {
    data: {values: []},
    mark: {type: 'point', filled: true},
    params: [zoom],
    encoding: {x: axisOf('x', chart.x, equal?.x), y: axisOf('y', chart.y, equal?.y), ...legendOf(layers)},
  };
  const usualHeight = HEIGHT[chart.equalScale ? 'equalScale' : 'usual'];
  return {
    width: WIDTH[chart.wide ? 'whole' : 'half'],
    height: chart.height ?? (categories ? HEIGHT.category * Math.max(categories.length, 1) : usualHeight),
    params: [
      {name: 'hasPointer', value: true},
      {name: 'categories', value: (categories ?? []).map(name => legibleText(shortened(name)))},
    ],
    layer: [
      frame,
      ...layers.flatMap((layer, index) =>
        Object.keys(positions[index]).length > 0 ? layerSpec(chart, layer, positions[index]) : [],
      ),
    ],
  } as Spec;
}
