import type {View} from 'vega';
import type {Frame} from './frame.js';
import {type StyledLayer, rowsOf} from './marks.js';
import {type AxisSignal, MARKS, UNSET, chartTemplate} from './template.js';

const views = new Map<string, Promise<View>>();
let lastDrawing: Promise<unknown> = Promise.resolve();

async function createView(logX: boolean, logY: boolean): Promise<View> {
  const [vega, {compile}] = await Promise.all([import('vega'), import('vega-lite')]);
  const view = new vega.View(vega.parse(compile(chartTemplate(logX, logY)).spec), {renderer: 'none'});
  // Left alone, vega logs an error and returns half a chart.
  return Object.assign(view, {
    error(error: unknown): never {
      throw error;
    },
  });
}

/** Building a view costs far more than drawing with it, so each kind is built once. */
function viewFor(logX: boolean, logY: boolean): Promise<View> {
  const key = `${logX} ${logY}`;
  if (!views.has(key)) views.set(key, createView(logX, logY));
  return views.get(key)!;
}

/** Loads the chart libraries now, for a caller that is about to wait on something else. */
export async function preloadCharts(): Promise<void> {
  await viewFor(false, false);
}

/** Vega keeps the items that two drawings share in their old order, and a chart must not depend on the one before. */
async function clear(view: View): Promise<void> {
  for (const mark of MARKS) view.data(mark, []);
  await view.signal('xAxis', UNSET).signal('yAxis', UNSET).runAsync();
}

/** The elements of a chart, without the enclosing `svg`. Drawings share a view, so they take turns. */
export function draw(frame: Frame, layers: readonly StyledLayer[], x: AxisSignal, y: AxisSignal): Promise<string> {
  const drawing = lastDrawing.then(async () => {
    const view = await viewFor(frame.x.log, frame.y.log);
    await clear(view);
    view.width(frame.width).height(frame.height).padding(frame.padding).signal('xAxis', x).signal('yAxis', y);
    for (const mark of MARKS) view.data(mark, rowsOf(mark, layers, frame));
    const document = await view.toSVG();
    return document.slice(document.indexOf('<g'), -'</svg>'.length).replace(/<[^>]*>/g, compactTag);
  });
  lastDrawing = drawing.catch(() => undefined);
  return drawing;
}

/** A tenth of a pixel is enough, and the chart speaks to a screen reader as one picture. */
function compactTag(tag: string): string {
  return tag
    .replace(/ (?:class|role|aria-[a-z]+|pointer-events|font-family)="[^"]*"| opacity="1"| stroke-dasharray=""/g, '')
    .replace(/ (?:d|transform|[xy]2)="[^"]*"/g, geometry => geometry.replace(/(\.\d)\d+(?![\de])/g, '$1'));
}
