import {significant} from '../../domain/estimate.js';
import type {Span} from '../../domain/series.js';
import {rms} from '../../signal/statistics.js';
import type {TimeChart} from '../chart/chart.js';
import {decimalsFor} from '../chart/columns.js';
import {plot} from '../chart/figure.js';
import {lineField, timeSpec} from '../chart/time-spec.js';
import {quantity, titleWithUnit} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import {RESIDUAL} from '../theme.js';
import {worstMoments} from './worst-moments.js';

/** Pixels, for the time axis. */
const MARGIN = 28;

function errorsOf({time, residual, unit}: TimeChart): Content {
  const known = Array.from(residual ?? []).filter(Number.isFinite);
  if (!residual || known.length === 0) return undefined;
  const amount = (value: number): string => quantity(significant(value, 2), unit);
  const buttons = worstMoments(time, residual).map(
    moment =>
      html` <button data-moment="${moment.time.toFixed(2)}">
        ${moment.time.toFixed(1)}&nbsp;s: ${amount(moment.residual)}
      </button>`,
  );
  return html`<p class="moments">RMS residual ${amount(rms(known))}. ${buttons.length > 0 && 'Worst:'}${buttons}</p>`;
}

/** A time chart, with a legend that reads out the values at the cursor, and its worst moments. */
export function timeFigure(chart: TimeChart, span: Span, share: number): Html {
  const {title, unit, lines, residual, shades = [], note} = chart;
  const decimals = Math.max(...lines.map(({values}) => decimalsFor(values)), 1) - 1;
  const key = (name: string, colour: string, field: string, places: number): Html =>
    html`<li>
      <i style="color: ${colour}"></i>${name} <span data-field="${field}" data-decimals="${places}"></span>
    </li>`;
  const keys = [
    lines.map(({name, colour}, index) => key(name, colour, lineField(index), decimals)),
    residual && key('Residual', RESIDUAL, 'residual', decimals + 1),
    shades.map(
      ({name, colour, spans}) =>
        spans.length > 0 && html`<li><i class="shade" style="color: ${colour}"></i>${name}</li>`,
    ),
  ];
  // prettier-ignore
  return html`<figure><div class="readout"><b>${titleWithUnit(title, unit)}</b><ul class="legend">${keys}</ul></div>
${plot(timeSpec(chart, span, share), `${title} against time`, MARGIN)}
<figcaption>${note && html`<p>${note}</p>`}${errorsOf(chart)}</figcaption></figure>`;
}
