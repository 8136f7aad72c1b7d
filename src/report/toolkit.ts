// The usual parts of a page. A page is `renderPage` of sections; a body is `html`, blocks, tables and charts.
export {listed} from '../text/list.js';
export {badge, facts, figures, folded, notice, tiles, verdict} from './blocks.js';
export type {Chart, Layer, TimeChart} from './chart/chart.js';
export {chartFigure, chartGrid} from './chart/figure.js';
export {counted, percent, spanText} from './format.js';
export {type Content, type Html, html} from './html.js';
export {type Section, renderPage} from './page.js';
export {type Column, estimateTable, findingList, table} from './tables.js';
export {COLOURS, MEASURED, MODELLED, PALETTE} from './theme.js';
