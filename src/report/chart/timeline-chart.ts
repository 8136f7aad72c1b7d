import type {Span} from '../../domain/series.js';
import {merged} from '../../signal/spans.js';
import type {Chart, Layer} from './chart.js';

/** A share of the time axis. Closer spans are drawn as one, and none is drawn narrower. */
export const RESOLUTION = 1 / 400;

/** Bars of one colour. */
export interface Bars {
  name: string;
  colour: string;
  /** Of each row, from the top. */
  spans: readonly (readonly Span[])[];
  /** The top and the bottom of a bar, in rows from the middle of its own. */
  edges?: readonly [number, number];
}

export function timelineChart(description: string, duration: number, rows: string[], bars: readonly Bars[]): Chart {
  const least = RESOLUTION * duration;
  const layers = bars.map(({name, colour, spans, edges: [top, bottom] = [-0.3, 0.3]}): Layer | false => {
    const boxes = spans.flatMap((inRow, row) =>
      merged(inRow, least).map(
        ({from, to}) => ({x: [from, Math.max(to, from + least)], y: [row + top, row + bottom]}) as const,
      ),
    );
    return boxes.length > 0 && {mark: 'boxes', name, colour, opacity: 1, boxes};
  });
  return {
    title: 'Timeline',
    description,
    x: {title: 'Time', unit: 's', domain: [0, duration]},
    y: {title: '', categories: rows},
    wide: true,
    layers,
  };
}
