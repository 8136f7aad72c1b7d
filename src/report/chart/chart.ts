import type {Span} from '../../domain/series.js';

export interface Axis {
  title: string;
  /** Shown after the title. Leave it out for a pure number. */
  unit?: string;
  /** Fitted to the data where absent. What lies outside it is cut off. */
  domain?: readonly [number, number];
  /** Values that a fitted domain must hold, such as 0. */
  include?: readonly number[];
  log?: boolean;
}

type Numbers = ArrayLike<number>;

interface Styled {
  /** Its entry in the legend. Layers of one name share an entry. */
  name?: string;
  /** Grey where absent. */
  colour?: string;
  opacity?: number;
}

interface Stroked extends Styled {
  dashed?: boolean;
  width?: number;
}

/**
 * Give a layer all of its data: lines and points are thinned. A value that is not finite breaks a line and drops a
 * point. A later layer lies on an earlier one. The rules of one layer all have the same keys.
 */
export type Layer =
  | ({mark: 'line'; x: Numbers; y: Numbers} & Stroked)
  /** `size` is a diameter in pixels. `most` raises the number that are drawn. */
  | ({mark: 'points'; x: Numbers; y: Numbers; size?: number; most?: number} & Styled)
  | ({mark: 'band'; x: Numbers; low: Numbers; high: Numbers} & Styled)
  | ({mark: 'boxes'; boxes: readonly {x: readonly [number, number]; y: readonly [number, number]}[]} & Styled)
  /** Thresholds and error bars. A rule with only `x` spans the plot's height, and one with only `y` its width. */
  | ({mark: 'rules'; rules: readonly {x?: number; y?: number; y2?: number}[]} & Stroked)
  | ({mark: 'labels'; labels: readonly {x: number; y: number; text: string}[]} & Styled);

export interface Chart {
  title: string;
  /** What it shows and how to read it: the caption, and the text for those who cannot see it. */
  description: string;
  x: Axis;
  /** With categories, names stand in place of numbers: category `i` is at the value `i`, and the first is at the top. */
  y: Axis & {categories?: readonly string[]};
  /** A layer with nothing to show is `undefined` or `false`. */
  layers: readonly (Layer | undefined | false)[];
  /** The width of the page, and not half of it. */
  wide?: boolean;
  /** Of the plot area, in pixels. */
  height?: number;
  /** A unit is as long on x as on y, for a path or a g-g diagram. */
  equalScale?: boolean;
}

/** The axes of a map. */
export function fromAbove(unit?: string, [x, y]: Axis['domain'][] = []): Pick<Chart, 'x' | 'y' | 'equalScale'> {
  return {x: {title: 'x', unit, domain: x}, y: {title: 'y', unit, domain: y}, equalScale: true};
}

/** Signals of one unit against a log's time. The time charts of one log share their zoom and their cursor. */
export interface TimeChart {
  title: string;
  unit?: string;
  /** Rising. */
  time: Numbers;
  lines: readonly {name: string; colour: string; width: number; opacity?: number; values: Numbers}[];
  /** Measured less modelled, drawn in a strip under the lines. */
  residual?: Numbers;
  shades?: readonly {name: string; colour: string; spans: readonly Span[]}[];
  note?: string;
}
