// All that a page is built from. A page is `renderPage` of sections; a section's body is `html`, blocks, tables and charts.
export {badge, facts, figures, folded, labelBadge, notice, tiles, verdict} from './blocks.js';
export type {Axis, Chart, Layer} from './chart/chart.js';
export {chartFigure, chartSvg} from './chart/render.js';
export {NO_NUMBER, counted, listed, percent, spanText} from './format.js';
export {type Content, type Html, html, svg} from './html.js';
export {type Section, renderPage} from './page.js';
export {type Column, estimateTable, findingList, table} from './tables.js';
export {COLOURS, MEASURED, MODELLED, PALETTE} from './theme.js';
export type {Scene, Track} from './top-down/scene.js';
export {replaySection} from './top-down/section.js';
