import {advice, notice} from '../../report/blocks.js';
import {type Content, html} from '../../report/html.js';
import type {Told} from '../messages.js';

export const find = <Kind extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Kind =>
  within.querySelector<Kind>(selector)!;

export function show(element: Element, content: Content): void {
  element.innerHTML = html`${content}`.markup;
}

export const refusalNotice = ({problem, remedy}: Told): Content =>
  notice('bad', html`<b>${problem}</b> ${advice(remedy)}`);

/** The last address that the element had is let go. */
export function pointAt(
  element: HTMLIFrameElement | HTMLAnchorElement,
  content: string | Uint8Array,
  type: string,
): void {
  const attribute = element instanceof HTMLIFrameElement ? 'src' : 'href';
  URL.revokeObjectURL(element.getAttribute(attribute) ?? '');
  element.setAttribute(attribute, URL.createObjectURL(new Blob([content as BlobPart], {type})));
}
