import {type Html, html, jsonScript} from '../html.js';
import type {Chart} from './chart.js';
import {chartSpec, type Spec} from './spec.js';

/** The place where a specification is drawn. Its height is kept free, so that the page does not move when it is. */
export function plot(spec: Spec, label: string, margin: number): Html {
  const height = spec.height + margin;
  return html`<div class="plot" role="img" aria-label="${label}" style="--height: ${height}px">
    ${jsonScript(spec)}
  </div>`;
}

/** Pixels, for the x axis and the legend. */
const MARGIN = 72;

export function chartFigure(chart: Chart): Html {
  // prettier-ignore
  return html`<figure${chart.wide && html` class="wide"`}><b>${chart.title}</b>
${plot(chartSpec(chart), `${chart.title}. ${chart.description}`, MARGIN)}
<figcaption><p>${chart.description}</p></figcaption></figure>`;
}

/** Side by side, or one under another on a phone. A chart with nothing to show is `undefined` or `false`. */
export function chartGrid(charts: readonly (Chart | undefined | false)[]): Html {
  return html`<div class="figures">${charts.map(chart => chart && chartFigure(chart))}</div>`;
}
