import type {Label} from '../domain/estimate.js';
import {type Content, type Html, html} from './html.js';

export type Tone = 'good' | 'info' | 'warning' | 'bad' | 'neutral';

const LABEL_TONES: Record<Label, Tone> = {identified: 'good', measured: 'info', provisional: 'warning'};

export function badge(text: string, tone: Tone): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function labelBadge(label: Label): Html {
  return badge(label, LABEL_TONES[label]);
}

/** What the reader must know before trusting the rest. */
export function notice(tone: Tone, content: Content): Html {
  return html`<div class="notice ${tone}" role="note">${content}</div>`;
}

/** Advice is written for the terminal, where a command stands in backticks. */
export function advice(text: string): Html {
  return html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

/** The page's answer in plain words. */
export function verdict(content: Content): Html {
  return html`<p class="verdict">${content}</p>`;
}

export interface Tile {
  name: string;
  value: string;
  unit?: string;
  note?: Content;
}

/** A row of headline figures. */
export function tiles(entries: readonly Tile[]): Html {
  const tile = ({name, value, unit, note}: Tile): Html => {
    const [figure, error] = value.split(' ± ');
    return html`<div>
      <dt>${name}</dt>
      <dd><b>${figure}</b> <span class="muted">${error && `± ${error} `}${unit}</span></dd>
      ${note && html`<dd class="note">${note}</dd>`}
    </div>`;
  };
  return html`<dl class="tiles">${entries.map(tile)}</dl>`;
}

/** Names and values. A pair with no value is left out. */
export function facts(pairs: readonly (readonly [name: string, value: Content])[]): Html {
  const given = pairs.filter(([, value]) => value !== undefined && value !== false && value !== '');
  return html`<dl class="facts">
    ${given.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

export function list(kind: 'bullets' | 'steps' | 'findings', items: readonly Content[]): Html {
  const tag = kind === 'steps' ? 'ol' : 'ul';
  return html`<${tag} class="${kind}">${items.map(item => html`<li>${item}</li>`)}</${tag}>`;
}

/** Folded on screen, open in print. */
export function folded(summary: string, content: Content): Html {
  return html`<details>
    <summary>${summary}</summary>
    ${content}
  </details>`;
}
