import type {Config} from 'vega-lite';
import {COLOURS, FONT, MUTED, RULE} from '../theme.js';

export const PADDING = {left: 2, right: 8, top: 6, bottom: 2};

/** The wheel alone scrolls the page. A pinch on a touch pad comes as a wheel with Ctrl. */
export const ZOOM_EVENTS = {zoom: 'wheel![event.ctrlKey || event.metaKey]', clear: 'dblclick'};

/** The look of every chart. */
export const CONFIG: Config = {
  // A screen reader gets the chart as one picture, with its caption.
  aria: false,
  font: FONT,
  background: 'transparent',
  autosize: {type: 'fit-x', contains: 'padding'},
  padding: PADDING,
  numberFormat: '.4~r',
  view: {stroke: null},
  scale: {zero: false},
  line: {strokeJoin: 'round', strokeCap: 'round'},
  text: {fontSize: 12},
  axis: {
    domainColor: COLOURS.grey,
    ticks: false,
    gridColor: RULE,
    gridWidth: 0.7,
    labelColor: MUTED,
    labelFontSize: 12,
    labelLimit: 0,
    labelPadding: 6,
    labelSeparation: 6,
    titleColor: COLOURS.ink,
    titleFontSize: 12.5,
    titleFontWeight: 400,
  },
  legend: {orient: 'bottom', offset: 8, labelColor: MUTED, labelFontSize: 12, labelLimit: 0, symbolOpacity: 1},
  title: {
    anchor: 'start',
    frame: 'bounds',
    color: COLOURS.ink,
    fontSize: 15,
    subtitleColor: MUTED,
    subtitleFontSize: 12,
  },
};
