import {wrapped} from '../../text/wrap.js';
import {figures} from '../blocks.js';
import {Html, html, legibleText, svg} from '../html.js';
import {COLOURS, FONT, MUTED} from '../theme.js';
import type {Axis, Chart} from './chart.js';
import {draw} from './engine.js';
import {frameOf, type Scale} from './frame.js';
import {styled, type StyledLayer} from './marks.js';
import type {AxisSignal} from './template.js';
import {ticksOf} from './ticks.js';

interface Drawing {
  width: number;
  height: number;
  elements: Html;
  legend: {name: string; swatch: Html}[];
}

const TICK_SPACING = {x: 48, y: 30};
const SWATCH = {width: 22, height: 12};

function axisSignal(axis: Axis, scale: Scale, spacing: number, titleOffset: number): AxisSignal {
  const title = legibleText(axis.unit && axis.unit !== '1' ? `${axis.title} (${axis.unit})` : axis.title);
  return {domain: scale.domain, title, ticks: ticksOf(axis, scale, spacing), grid: !axis.categories, titleOffset};
}

function swatch({mark, style: {colour, opacity, size, dash}}: StyledLayer): Html {
  if (mark === 'labels') return svg``;
  if (mark === 'points')
    return svg`<circle cx="11" cy="6" r="3.5" fill="${colour}" opacity="${Math.max(opacity, 0.6)}"/>`;
  if (mark === 'band' || mark === 'boxes')
    return svg`<rect width="22" height="12" fill="${colour}" opacity="${opacity}"/>`;
  return svg`<path d="M0 6H22" stroke="${colour}" opacity="${opacity}" stroke-width="${Math.max(size, 1.5)}" stroke-dasharray="${dash.join(' ') || 'none'}"/>`;
}

function legendOf(layers: StyledLayer[]): Drawing['legend'] {
  return [...new Set(layers.flatMap(({name}) => name ?? []))].map(name => {
    const swatches = layers.filter(layer => layer.name === name).map(layer => swatch(layer).markup);
    return {name, swatch: new Html([...new Set(swatches)].join(''))};
  });
}

async function drawChart(chart: Chart): Promise<Drawing> {
  const layers = styled(chart.layers.filter(layer => !!layer));
  const frame = frameOf(chart, layers);
  const {left, right, top, bottom} = frame.padding;
  const x = axisSignal(chart.x, frame.x, TICK_SPACING.x, 25);
  const y = axisSignal(chart.y, frame.y, chart.equalScale ? TICK_SPACING.x : TICK_SPACING.y, 16 - left);
  return {
    width: left + frame.width + right,
    height: top + frame.height + bottom,
    elements: new Html(await draw(frame, layers, x, y)),
    legend: legendOf(layers),
  };
}

/** A chart for a page, with its title, legend and caption. It holds no id, so a page can have any number. */
export async function chartFigure(chart: Chart): Promise<Html> {
  const picture = ({width, height, elements}: Drawing, kind: string): Html =>
    svg`<svg class="${kind}" viewBox="0 0 ${width} ${height}" role="img" aria-label="${chart.title}. ${chart.description}">${elements}</svg>`;
  const drawing = await drawChart(chart);
  const forPhones = chart.wide && picture(await drawChart({...chart, wide: false}), 'chart narrow');
  const entries = drawing.legend.map(
    entry =>
      svg`<li><svg width="${SWATCH.width}" height="${SWATCH.height}" aria-hidden="true">${entry.swatch}</svg>${entry.name}</li>`,
  );
  // prettier-ignore
  return html`<figure${chart.wide && html` class="wide"`}><b>${chart.title}</b>
${picture(drawing, 'chart')}${forPhones}
<figcaption>${entries.length > 0 && html`<ul class="legend">${entries}</ul>`}<p>${chart.description}</p></figcaption></figure>`;
}

const LINE_HEIGHT = 18;
const CHARACTER_WIDTH = 6.8;
const INSET = 12;

/** A chart as an SVG file of its own, with its title, legend and caption drawn in. */
export async function chartSvg(chart: Chart): Promise<string> {
  const {width, height, elements, legend} = await drawChart(chart);
  const characters = Math.floor((width - 2 * INSET) / CHARACTER_WIDTH);
  let bottom = 6;
  const lines = (text: string, length: number): Html[] =>
    wrapped(text, length).map(line => svg`<text x="${INSET}" y="${(bottom += LINE_HEIGHT)}">${line}</text>`);

  const title = lines(chart.title, Math.floor(0.75 * characters));
  const plotTop = bottom + 8;
  bottom = plotTop + height;
  let left = Infinity;
  const entries = legend.map(entry => {
    const length = SWATCH.width + 20 + CHARACTER_WIDTH * entry.name.length;
    if (left + length > width) [left, bottom] = [INSET, bottom + LINE_HEIGHT];
    left += length;
    return svg`<g transform="translate(${Math.round(left - length)} ${bottom - 10})">${entry.swatch}<text x="${SWATCH.width + 5}" y="10">${entry.name}</text></g>`;
  });
  const caption = lines(chart.description, characters);
  const total = bottom + INSET;
  return svg`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${total}" viewBox="0 0 ${width} ${total}" font-family="${FONT}" role="img">
<title>${chart.title}</title><desc>${chart.description}</desc>
<rect width="${width}" height="${total}" fill="#fff"/>
<g font-size="15" font-weight="600" fill="${COLOURS.ink}">${title}</g>
<g transform="translate(0 ${plotTop})">${elements}</g>
<g font-size="12" fill="${MUTED}">${entries}${caption}</g>
</svg>
`.markup;
}

/** Charts side by side. One with nothing to show is `undefined` or `false`. */
export async function chartGrid(charts: readonly (Chart | undefined | false)[]): Promise<Html> {
  return figures(await Promise.all(charts.filter(chart => !!chart).map(chartFigure)));
}
