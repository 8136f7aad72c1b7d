// Charts that stand without scripts, drawn from the same specifications as a page's.
import runtime from '#chart-runtime';
import type {TopLevelSpec} from 'vega-lite';
import {wrapped} from '../../text/wrap.js';
import {Html, html, legibleText} from '../html.js';
import {type Page, renderPage, type Section} from '../page.js';
import type {Chart} from './chart.js';
import {chartSpec} from './spec.js';

const CHARACTER_WIDTH = {title: 9.5, subtitle: 6.8};
/** What `jsonScript` writes. */
const SPECIFICATION = /<script type="application\/json">(.*?)<\/script>/s;

async function svgOf(spec: TopLevelSpec): Promise<string> {
  const view = runtime.viewOf(spec, {renderer: 'none'}).signal('hasPointer', false);
  return (await view.toSVG()).replace(/(?<= (?:d|transform)=")[^"]*/g, numbers =>
    numbers.replace(/(\.\d\d)\d+(?![\de])/g, '$1'),
  );
}

/** A chart as an SVG file of its own, with its title and caption drawn in. */
export async function chartSvg(chart: Chart): Promise<string> {
  const spec = chartSpec(chart);
  const lines = (text: string, characterWidth: number): string[] =>
    wrapped(legibleText(text), Math.floor(spec.width / characterWidth));
  const title = {
    text: lines(chart.title, CHARACTER_WIDTH.title),
    subtitle: lines(chart.description, CHARACTER_WIDTH.subtitle),
    offset: 12,
  };
  runtime.resetSVGDefIds();
  return `${await svgOf({...spec, title, background: '#fff', padding: 12})}\n`;
}

/** A page with no script: each of its charts is drawn in. It must hold no viewer. */
export async function renderStillPage(page: Page): Promise<string> {
  runtime.resetSVGDefIds();
  const sections: Section[] = [];
  for (const section of page.sections.filter(each => !!each)) {
    let markup = '';
    for (const [index, part] of html`${section.body}`.markup.split(SPECIFICATION).entries())
      markup += index % 2 ? await svgOf(JSON.parse(part) as TopLevelSpec) : part;
    sections.push({...section, body: new Html(markup)});
  }
  return renderPage({...page, sections});
}
