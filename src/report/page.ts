import pageScript from '#page-script';
import type {Label} from '../domain/estimate.js';
import {badge, labelBadge, notice} from './blocks.js';
import {type Content, Html, html} from './html.js';
import {STYLESHEET} from './stylesheet.js';

export interface Section {
  /** Its anchor, unique in the page. */
  id: string;
  title: string;
  body: Content;
  /** Our own CSS, never made from users' text. */
  style?: string;
}

export interface Page {
  /** What sort of page it is, such as "Identification report". */
  kind: string;
  /** What it is about: a car, a log, a study. */
  title: string;
  label?: Label;
  /** Its validation failed, so no badge is green. */
  failed?: boolean;
  simulated?: boolean;
  /** Stands under the heading, before the list of sections: the verdict. */
  lead?: Content;
  /** A section with nothing to show is `undefined` or `false`. */
  sections: readonly (Section | undefined | false)[];
  footer?: Content;
}

const FEWEST_SECTIONS_FOR_NAVIGATION = 4;
const NO_SCRIPT = html`<noscript
  >${notice('warning', 'The charts need JavaScript. Open this file in a browser that runs it.')}</noscript
>`;

/** The browser itself then refuses any request, and any script but ours. */
function securityPolicy(hasScript: boolean): string {
  const scripts = hasScript ? `; script-src 'sha256-${pageScript.sha256}'` : '';
  return `default-src 'none'; style-src 'unsafe-inline'; img-src data:${scripts}`;
}

function navigation(sections: Section[]): Content {
  if (sections.length < FEWEST_SECTIONS_FOR_NAVIGATION) return undefined;
  return html`<nav aria-label="Sections">${sections.map(({id, title}) => html`<a href="#${id}">${title}</a>`)}</nav>`;
}

/** @param style Our own CSS, added to the common sheet. */
export function htmlDocument(title: string, policy: string, style: string, body: Html): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <link rel="icon" href="data:," />
        <title>${title}</title>
        ${new Html(`<style>${STYLESHEET}${style}</style>`)}
      </head>
      <body>
        ${body}
      </body>
    </html>`.markup.concat('\n');
}

/** One HTML file that needs nothing beside it. */
export function renderPage(page: Page): string {
  const sections = page.sections.filter(section => !!section);
  const style = [...new Set(sections.map(({style}) => style))].join('');
  const main = html`${sections.map(
    ({id, title, body}) =>
      html`<section id="${id}">
        <h2>${title}</h2>
        ${body}
      </section>`,
  )}`;
  const hasScript = main.markup.includes('<script');
  const body = html` <header>
      <p class="kind">slipx-id · ${page.kind}</p>
      <div class="heading">
        <h1>${page.title}</h1>
        ${page.label && (page.failed ? [badge('failed validation', 'bad'), badge(page.label, 'neutral')] : labelBadge(page.label))}
        ${page.simulated && badge('simulated', 'neutral')}
      </div>
      ${page.lead} ${navigation(sections)}
    </header>
    <main>${hasScript && NO_SCRIPT} ${main}</main>
    ${page.footer && html`<footer>${page.footer}</footer>`}
    ${hasScript && new Html(`<script>${pageScript.code}</script>`)}`;
  return htmlDocument(`${page.title} · ${page.kind}`, securityPolicy(hasScript), style, body);
}
