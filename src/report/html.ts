/** Markup that is safe to place in a page or an SVG. Anything else that meets a template is text. */
export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** `undefined` and `false` print nothing, so that `condition && html…` works. */
export type Content = Html | string | number | undefined | false | readonly Content[];

const ENTITIES: Record<string, string> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;'};

/** XML forbids control characters and lone surrogates, and a direction override would reorder the text around a name. */
export function legibleText(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
}

function markupOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(markupOf).join('');
  return legibleText(String(content)).replace(/[&<>"']/g, character => ENTITIES[character]);
}

/** Escapes all that it is given, except other `Html`. Attribute values must be quoted. */
export function html(strings: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(strings.reduce((markup, string, index) => markup + markupOf(contents[index - 1]) + string));
}

/** The same for SVG. The formatter leaves this tag alone, and white space shows in SVG text. */
export const svg = html;

/** Data for a page's script. No string in it can close the element. */
export function jsonScript(data: unknown, id?: string): Html {
  return new Html(
    `<script type="application/json"${id ? html` id="${id}"` : ''}>${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
  );
}
