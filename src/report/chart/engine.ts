import runtime from '#chart-runtime';
import type {View} from 'vega';
import type {ChartFrame} from './frame.js';
import {rowsOf, type StyledLayer} from './marks.js';
import {type AxisSignal, MARKS} from './template.js';

interface SceneNode {
  role?: string;
  datum: {value: number};
  items?: SceneNode[];
}

const views = new Map<string, View>();
let lastDrawing: Promise<unknown> = Promise.resolve();

function createView(logX: boolean, logY: boolean): View {
  const view = new runtime.View(JSON.parse(runtime.dataflows[Number(logX)][Number(logY)]), {renderer: 'none'});
  // Left alone, vega logs an error and returns half a chart.
  return Object.assign(view, {
    error(error: unknown): never {
      throw error;
    },
  });
}

/** Building a view costs far more than drawing with it, so each kind is built once. */
function viewFor(logX: boolean, logY: boolean): View {
  const key = `${logX} ${logY}`;
  if (!views.has(key)) views.set(key, createView(logX, logY));
  return views.get(key)!;
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = lastDrawing.then(work);
  lastDrawing = result.catch(() => undefined);
  return result;
}

/** Vega leaves the ticks that two drawings share in their old order, and a chart must not depend on the one before. */
function orderTicks(node: SceneNode): void {
  if (node.role === 'axis-grid' || node.role === 'axis-label') {
    node.items?.sort((first, second) => first.datum.value - second.datum.value);
  } else node.items?.forEach(orderTicks);
}

/** The chart speaks to a screen reader as one picture, and takes its font from what holds it. */
function compactTag(tag: string): string {
  if (/^<path class="(?:back|fore)ground"/.test(tag)) return '';
  return tag
    .replace(/ (?:class|role|aria-[a-z]+|pointer-events|font-family)="[^"]*"| opacity="1"| stroke-dasharray=""/g, '')
    .replace(/(\.\d{3})\d+(?![\de])/g, '$1');
}

/** The elements of a chart, without the enclosing `svg`. Drawings share a view, so they take turns. */
export function draw(frame: ChartFrame, layers: readonly StyledLayer[], x: AxisSignal, y: AxisSignal): Promise<string> {
  return inTurn(async () => {
    const view = viewFor(frame.x.log, frame.y.log);
    view.width(frame.width).height(frame.height).padding(frame.padding).signal('xAxis', x).signal('yAxis', y);
    for (const mark of MARKS) {
      const rows = layers.flatMap(layer => (layer.mark === mark ? rowsOf(layer, frame) : []));
      view.data(mark, rows);
    }
    await view.runAsync();
    orderTicks((view.scenegraph() as unknown as {root: SceneNode}).root);
    const document = await view.toSVG();
    return document.slice(document.indexOf('<g'), -'</svg>'.length).replace(/<[^>]*>/g, compactTag);
  });
}
