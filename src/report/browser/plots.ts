// Runs the page's vega-lite specifications.
import type {View} from 'vega';
import {expressionInterpreter} from 'vega-interpreter';
import type {TopLevelSpec} from 'vega-lite';
import {Handler} from 'vega-tooltip';
import {viewOf} from '../chart/view.js';

const tooltips = new Handler({theme: 'custom'});

export const dataOf = <Data>(element: Element): Data =>
  JSON.parse(element.querySelector(':scope > script')!.textContent!) as Data;

/** Draws a specification, as wide as its element now and after. One in a folded part keeps its own width until it shows. */
export async function drawPlot(element: HTMLElement, spec: TopLevelSpec): Promise<View> {
  const container = element.appendChild(document.createElement('div'));
  // The interpreter needs no `eval`, which the page's security policy forbids.
  const view = viewOf(spec, {renderer: 'svg', container, expr: expressionInterpreter, tooltip: tooltips.call});
  let width = 0;
  const resize = async (): Promise<View> => {
    if (element.clientWidth === 0 || element.clientWidth === width) return view.runAsync();
    await view.width((width = element.clientWidth)).runAsync();
    // The legend wraps to the new width, and may then need more height.
    return view.resize().runAsync();
  };
  new ResizeObserver(() => matchMedia('print').matches || resize()).observe(element);
  return resize();
}

const waiting = new Map<Element, () => void>();
const near = new IntersectionObserver(
  entries => entries.forEach(({target, isIntersecting}) => isIntersecting && start(target)),
  {rootMargin: '100% 0px'},
);

function start(element: Element): void {
  near.unobserve(element);
  waiting.get(element)?.();
  waiting.delete(element);
}

/** A chart is drawn when it comes near the screen, or when the page is printed. */
export function whenNeeded(element: Element, draw: () => void): void {
  waiting.set(element, draw);
  near.observe(element);
}

addEventListener('beforeprint', () =>
  [...waiting.keys()].filter(element => !element.closest('[hidden]')).forEach(start),
);
