import {hashOf} from '../host/hash.js';
import {withoutAccents} from '../text/words.js';

const MAX_LENGTH = 56;

/** A name that SlipX accepts and that is safe in a path: "Zürich #1" is `zurich_1`. It never holds `__`. */
export function safeName(typed: string): string {
  const name = withoutAccents(typed)
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, '_')
    .replace(/^[_-]+/, '')
    .slice(0, MAX_LENGTH)
    .replace(/[_-]+$/, '');
  // Names in another script must still differ from each other.
  return name || `x${hashOf(typed).slice(0, 8)}`;
}
