import {clamp} from '../../signal/statistics.js';
import {legibleText} from '../html.js';
import {MUTED, PALETTE} from '../theme.js';
import type {Layer} from './chart.js';
import {type ChartFrame, type Scale, toPixels} from './frame.js';
import {type Point, finiteRuns, pointAt, thinSignal, visiblePieces} from './polyline.js';
import {cellIndices} from './thin.js';

export interface Style {
  colour: string;
  opacity: number;
  /** A stroke's width, or a point's diameter. */
  size: number;
  dash: number[];
}

export type StyledLayer = Layer & {style: Style};

/** One row of the data behind a vega mark: a place in the axes' units, or a GeoJSON shape in pixels. */
type Row = {style: Style} & (
  | {x: number; y: number; x2?: number; y2?: number; text?: string; align?: string}
  | {type: 'MultiLineString' | 'Polygon'; coordinates: Point[][]}
);

const OPACITY: Record<Layer['mark'], number> = {line: 1, points: 0.8, band: 0.2, boxes: 0.85, rules: 1, labels: 1};
const SIZE: Record<Layer['mark'], number> = {line: 1.6, points: 6, band: 0, boxes: 0, rules: 1, labels: 0};
const SHADE_OPACITY = 0.14;
const DASH = [5, 4];
const MOST_POINTS = 800;

export function styled(layers: readonly Layer[]): StyledLayer[] {
  const colours = new Map<string | Layer, string>();
  const paletteColour = (layer: Layer): string => {
    const key = layer.name ?? layer;
    if (!colours.has(key)) colours.set(key, PALETTE[colours.size % PALETTE.length]);
    return colours.get(key)!;
  };
  return layers.map(layer => {
    const shade = layer.mark === 'boxes' && layer.boxes.every(({x, y}) => !x || !y);
    const grey = shade || ((layer.mark === 'rules' || layer.mark === 'labels') && !colours.has(layer.name ?? layer));
    const style = {
      colour: layer.colour ?? (grey ? MUTED : paletteColour(layer)),
      opacity: layer.opacity ?? (shade ? SHADE_OPACITY : OPACITY[layer.mark]),
      size: ('width' in layer ? layer.width : 'size' in layer ? layer.size : undefined) ?? SIZE[layer.mark],
      dash: 'dashed' in layer && layer.dashed ? DASH : [],
    };
    return {...layer, style};
  });
}

const within = ({low, high}: Scale, value: number): boolean => value >= low && value <= high;
const limited = ({low, high}: Scale, value: number): number => clamp(value, low, high);

/** Pixels turn from up the page to down it here. */
function shape(type: 'MultiLineString' | 'Polygon', pieces: Point[][], style: Style, {height, y}: ChartFrame): Row[] {
  const fromTop = (pixels: number): number => (y.domain[0] > y.domain[1] ? pixels : height - pixels);
  const tenths = (pixels: number): number => Math.round(10 * pixels) / 10;
  const coordinates = pieces.map(piece => piece.map((point): Point => [tenths(point[0]), tenths(fromTop(point[1]))]));
  return pieces.length > 0 ? [{type, coordinates, style}] : [];
}

/** A dot is a line of no length with round ends. */
function dots({x, y, most = MOST_POINTS}: Layer & {mark: 'points'}, frame: ChartFrame): Point[][] {
  const pixels = {x: toPixels(frame.x, x), y: toPixels(frame.y, y)};
  let kept: number[] = [];
  for (let index = 0; index < x.length; index++) {
    if (within(frame.x, x[index]) && within(frame.y, y[index])) kept.push(index);
  }
  for (let cell = 1; kept.length > most; cell *= 1.4) kept = cellIndices(pixels, kept, cell);
  return kept.map(index => [pointAt(pixels, index), pointAt(pixels, index)]);
}

function bandOutlines({x, low, high}: Layer & {mark: 'band'}, frame: ChartFrame): Point[][] {
  const across = toPixels(frame.x, x).map((pixel, index) => (within(frame.x, x[index]) ? pixel : NaN));
  const [lower, upper] = [low, high].map(edge => {
    const inView = Float64Array.from(edge, value => limited(frame.y, value));
    return {x: across, y: toPixels(frame.y, inView)};
  });
  return finiteRuns({x: across, y: lower.y.map((pixel, index) => pixel + upper.y[index])}).map(run => {
    const [out, back] = [lower, upper].map(edge => thinSignal(edge, run, frame.width).map(at => pointAt(edge, at)));
    return [...out, ...back.reverse(), out[0]];
  });
}

/** The part of a range that is in view; the whole axis for no range. */
function rangeOn(scale: Scale, from?: number, to = from): [number, number] | undefined {
  if (from === undefined || to === undefined) return [scale.low, scale.high];
  const inView = Math.max(from, to) >= scale.low && Math.min(from, to) <= scale.high;
  return inView ? [limited(scale, from), limited(scale, to)] : undefined;
}

function spanRow(x: [number, number] | undefined, y: [number, number] | undefined, style: Style): Row[] {
  return x && y ? [{x: x[0], x2: x[1], y: y[0], y2: y[1], style}] : [];
}

export function rowsOf(layer: StyledLayer, frame: ChartFrame): Row[] {
  const {style} = layer;
  switch (layer.mark) {
    case 'line': {
      const pixels = {x: toPixels(frame.x, layer.x), y: toPixels(frame.y, layer.y)};
      return shape('MultiLineString', visiblePieces(pixels, frame), style, frame);
    }
    case 'band':
      return shape('Polygon', bandOutlines(layer, frame), style, frame);
    case 'points':
      return shape('MultiLineString', dots(layer, frame), style, frame);
    case 'boxes':
      return layer.boxes.flatMap(({x, y}) =>
        spanRow(rangeOn(frame.x, x?.[0], x?.[1]), rangeOn(frame.y, y?.[0], y?.[1]), style),
      );
    case 'rules':
      return layer.rules.flatMap(({x, y, x2, y2}) => spanRow(rangeOn(frame.x, x, x2), rangeOn(frame.y, y, y2), style));
    case 'labels':
      return layer.labels
        .filter(({x, y}) => within(frame.x, x) && within(frame.y, y))
        .map(({x, y, text}) => ({x, y, text: legibleText(text), align: layer.align ?? 'left', style}));
  }
}
