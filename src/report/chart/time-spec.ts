// A `TimeChart` as a vega-lite specification. The page moves its `cursor`, and shares its `zoom` with the log's others.
import {mapRecord} from '../../domain/records.js';
import type {Span} from '../../domain/series.js';
import {COLOURS, RESIDUAL} from '../theme.js';
import type {TimeChart} from './chart.js';
import {type ChartData, decimalsFor, picked, rounded} from './columns.js';
import {ZOOM_EVENTS} from './config.js';
import type {Spec} from './spec.js';
import {peakIndices} from './thin.js';

/** Pixels. Every y axis is as wide as the others, so that the time axes of a log line up. */
const SIZE = {width: 640, lines: 100, gap: 16, residual: 54, axis: 50};
const TIME_DECIMALS = 3;

export const lineField = (index: number): string => `line${index}`;

/** @param share Of the samples, that the page has room for. */
function samplesOf({time, lines, residual}: TimeChart, share: number): ChartData {
  const signals = Object.fromEntries(lines.map(({values}, index) => [lineField(index), values]));
  const peaked = residual ? [lines[0].values, residual] : Object.values(signals);
  const rows = peakIndices(peaked, share < 1 ? Math.ceil((share * time.length) / (2 * peaked.length)) : Infinity);
  const decimals = decimalsFor(([] as number[]).concat(...lines.map(({values}) => picked(values, rows))));
  return {
    time: rounded(picked(time, rows), TIME_DECIMALS),
    ...mapRecord(signals, values => rounded(picked(values, rows), decimals)),
    ...(residual && {residual: rounded(picked(residual, rows), decimals + 1)}),
  };
}

export function timeSpec(chart: TimeChart, {from, to}: Span, share = 1): Spec {
  const samples = samplesOf(chart, share);
  const height = SIZE.lines + (chart.residual ? SIZE.gap + SIZE.residual : 0);
  const x = {field: 'time', type: 'quantitative'};
  const y = (field: string, title: string, range: number[], tickCount: number): object => ({
    field,
    type: 'quantitative',
    scale: {range, padding: 2, nice: false, zero: field === 'residual'},
    axis: {
      title,
      orient: 'left',
      tickCount,
      format: '~r',
      grid: true,
      domain: false,
      minExtent: SIZE.axis,
      maxExtent: SIZE.axis,
    },
  });
  const timeAxis = {
    ...x,
    scale: {domain: [from, to], nice: false},
    axis: {
      title: null,
      labelExpr: "datum.label + ' s'",
      format: '~r',
      grid: false,
      ticks: true,
      labelFlush: true,
      tickCount: {expr: 'width / 70'},
    },
  };
  const shades = (chart.shades ?? []).map(({colour, spans}) => ({
    data: {values: spans.map(span => ({from: Number(span.from.toFixed(2)), to: Number(span.to.toFixed(2))}))},
    // The outline keeps a short span in sight.
    mark: {type: 'rect', fill: colour, stroke: colour, opacity: 0.16, clip: true},
    encoding: {x: {...x, field: 'from'}, x2: {field: 'to'}},
  }));
  const lines = chart.lines.map(({colour, width, opacity}, index) => ({
    mark: {type: 'line', color: colour, strokeWidth: width, opacity, clip: true},
    encoding: {x: timeAxis, y: y(lineField(index), chart.unit ?? '\u00a0', [SIZE.lines, 0], 4)},
    params:
      index === 0 ? [{name: 'zoom', bind: 'scales', select: {type: 'interval', encodings: ['x'], ...ZOOM_EVENTS}}] : [],
  }));
  const residual = [
    {
      mark: {type: 'line', color: RESIDUAL, strokeWidth: 1, clip: true},
      encoding: {x, y: y('residual', 'Residual', [height, height - SIZE.residual], 3)},
    },
    {data: {values: [{}]}, mark: {type: 'rule', color: COLOURS.grey}, encoding: {y: {datum: 0, type: 'quantitative'}}},
  ];
  const cursor = {
    data: {values: [{}]},
    mark: {type: 'rule', color: COLOURS.ink, clip: true},
    encoding: {x: {datum: {expr: 'cursor'}, type: 'quantitative'}},
  };
  const table = {data: {name: 'samples'}, transform: [{flatten: Object.keys(samples)}]};
  return {
    width: SIZE.width,
    height,
    datasets: {samples: [samples]},
    params: [{name: 'cursor', value: from}],
    layer: [...shades, {...table, layer: lines}, ...(chart.residual ? [{...table, layer: residual}] : []), cursor],
    resolve: {scale: {y: 'independent'}, axis: {y: 'independent'}},
  } as Spec;
}
