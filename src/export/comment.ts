import {withoutAccents} from '../text/words.js';
import {wrapped} from '../text/wrap.js';

const WIDTH = 109;
export const COMMENT_OPENING = 'Written by slipx-id';
export const SIMULATED_NOTE = 'These numbers were fitted to simulated data, and do not describe a real vehicle.';

/** Readers of these files take ASCII for granted, and no character of a car's name may end a comment's line. */
function plain(text: string): string {
  return withoutAccents(text.replaceAll('±', '+/-').replaceAll('²', '^2'))
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]/gu, '?');
}

/** Lines that start with `#`, as YAML and numpy both skip them. */
export function comment(paragraphs: readonly string[]): string {
  return paragraphs
    .flatMap(paragraph => wrapped(plain(paragraph), WIDTH).map((line, i) => `#${i > 0 ? '   ' : ' '}${line}\n`))
    .join('');
}
