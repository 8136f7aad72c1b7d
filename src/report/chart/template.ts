import type {TopLevelSpec} from 'vega-lite';
import {COLOURS, FONT, MUTED, RULE} from '../theme.js';
import type {Layer} from './chart.js';

/** Lowest first. Each has a data set of its name. */
export const MARKS: readonly Layer['mark'][] = ['boxes', 'band', 'rules', 'points', 'line', 'labels'];

/** What a chart tells the template about one axis, as the signal `xAxis` or `yAxis`. */
export interface AxisSignal {
  domain: [number, number];
  title: string;
  ticks: {values: number[]; labels: string[]};
  grid: boolean;
  /** From the axis to its title, in pixels. */
  titleOffset: number;
}

const UNSET: AxisSignal = {
  domain: [1, 10],
  title: '',
  ticks: {values: [], labels: []},
  grid: true,
  titleOffset: 0,
};

function position(channel: 'x' | 'y', log: boolean): object {
  const signal = `${channel}Axis`;
  return {
    field: channel,
    type: 'quantitative',
    stack: null,
    scale: {...(log ? {type: 'log'} : {zero: false}), domain: {expr: `${signal}.domain`}, nice: false},
    axis: {
      title: {signal: `${signal}.title`},
      values: {expr: `${signal}.ticks.values`},
      labelExpr: `${signal}.ticks.labels[indexof(${signal}.ticks.values, datum.value)]`,
      gridOpacity: {expr: `${signal}.grid ? 1 : 0`},
      [channel === 'x' ? 'titleY' : 'titleX']: {expr: `${signal}.titleOffset`},
    },
  };
}

/**
 * The one vega-lite specification behind every chart. It is compiled by the build, and a chart reaches it only as data and
 * signal values, so no text of a user's is ever part of an expression.
 */
export function chartTemplate(logX: boolean, logY: boolean): TopLevelSpec {
  const style = (name: string): object => ({expr: `datum.style.${name}`});
  const [colour, opacity] = [style('colour'), style('opacity')];
  const filled = {fill: colour, opacity};
  const stroked = {stroke: colour, opacity, strokeWidth: style('size'), strokeDash: style('dash')};
  const at = {x: position('x', logX), y: position('y', logY)};
  const spanning = {...at, x2: {field: 'x2'}, y2: {field: 'y2'}};
  // A line mark costs vega a scene item for each point. A shape is one item, whose points are already in pixels.
  const projection = {type: 'identity', scale: 1, translate: [0, 0]};
  const layers: Record<Layer['mark'], object> = {
    boxes: {mark: {type: 'rect', ...filled}, encoding: spanning},
    band: {mark: {type: 'geoshape', clip: false, ...filled}, projection},
    rules: {mark: {type: 'rule', ...stroked}, encoding: spanning},
    points: {mark: {type: 'geoshape', clip: false, filled: false, ...stroked, strokeCap: 'round'}, projection},
    line: {
      mark: {type: 'geoshape', clip: false, filled: false, ...stroked, strokeJoin: 'round', strokeCap: 'round'},
      projection,
    },
    labels: {
      mark: {type: 'text', ...filled, align: {expr: 'datum.align'}, fontSize: 12},
      encoding: {...at, text: {field: 'text'}},
    },
  };
  return {
    width: 1,
    height: 1,
    autosize: {type: 'none'},
    params: ['xAxis', 'yAxis'].map(name => ({name, value: UNSET})),
    layer: MARKS.map(name => ({data: {name}, ...layers[name]})),
    config: {
      aria: false,
      font: FONT,
      view: {stroke: null},
      mark: {invalid: null},
      axis: {
        domainColor: COLOURS.grey,
        ticks: false,
        gridColor: RULE,
        gridWidth: 0.7,
        labelColor: MUTED,
        labelFontSize: 12,
        labelPadding: 6,
        labelLimit: 0,
        labelFlush: false,
        labelOverlap: false,
        titleColor: COLOURS.ink,
        titleFontSize: 12.5,
        titleFontWeight: 400,
      },
    },
  } as TopLevelSpec;
}
