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

export const UNSET: AxisSignal = {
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
 * The one vega-lite specification behind every chart. It is compiled once, and a chart reaches it only as data and
 * signal values, so no text of a user's is ever part of an expression.
 */
export function chartTemplate(logX: boolean, logY: boolean): TopLevelSpec {
  const style = (name: string): object => ({expr: `datum.style.${name}`});
  const [colour, opacity] = [style('colour'), style('opacity')];
  const filled = {fill: colour, opacity};
  const stroked = {stroke: colour, opacity, strokeWidth: style('size'), strokeDash: style('dash')};
  const [x2, y2, detail] = [{field: 'x2'}, {field: 'y2'}, {field: 'piece', type: 'nominal'}];
  const layers: Record<Layer['mark'], object> = {
    boxes: {mark: {type: 'rect', ...filled}, encoding: {x2, y2}},
    band: {mark: {type: 'area', orient: 'vertical', ...filled}, encoding: {y2, detail, order: {value: null}}},
    rules: {mark: {type: 'rule', ...stroked}, encoding: {x2, y2}},
    points: {mark: {type: 'circle', ...filled, size: {expr: 'datum.style.size * datum.style.size'}}},
    line: {
      mark: {type: 'line', ...stroked, strokeJoin: 'round', strokeCap: 'round'},
      encoding: {detail, order: {value: null}},
    },
    labels: {
      mark: {type: 'text', ...filled, align: {expr: 'datum.align'}, fontSize: 12},
      encoding: {text: {field: 'text'}},
    },
  };
  return {
    width: 1,
    height: 1,
    autosize: {type: 'none'},
    params: ['xAxis', 'yAxis'].map(name => ({name, value: UNSET})),
    encoding: {x: position('x', logX), y: position('y', logY)},
    layer: MARKS.map(name => ({data: {name}, ...layers[name]})),
    config: {
      aria: false,
      font: FONT,
      view: {stroke: null},
      mark: {invalid: null},
      axis: {
        domainColor: COLOURS.grey,
        tickColor: COLOURS.grey,
        tickSize: 4,
        gridColor: RULE,
        gridWidth: 0.7,
        labelColor: MUTED,
        labelFontSize: 12,
        labelPadding: 3,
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
