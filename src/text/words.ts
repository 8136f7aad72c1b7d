// What people mean by the words that they type.
import editDistance from 'damerau-levenshtein';

/** Case, spaces, hyphens and underscores do not tell keys or choices apart. */
export const fold = (word: string): string =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+|\.$/g, '');

export const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

export function matchWord(word: string, known: readonly string[]): string | undefined {
  return known.includes(word) ? word : known.find(candidate => fold(candidate) === fold(word));
}

const LONGEST_WORD = 100;

/** The known word that a misspelt one most likely means, if any is close. */
export function closestWord(word: string, known: readonly string[]): string | undefined {
  const typed = fold(word).slice(0, LONGEST_WORD);
  const ranked = known
    .map(candidate => ({candidate, distance: editDistance(typed, fold(candidate)).steps}))
    .sort((a, b) => a.distance - b.distance);
  if (ranked[0]?.distance <= Math.max(1, Math.round(typed.length / 3))) return ranked[0].candidate;
  const overlaps = (other: string): boolean =>
    Math.min(typed.length, other.length) >= 3 && (typed.includes(other) || other.includes(typed));
  return ranked.find(({candidate}) => overlaps(fold(candidate)))?.candidate;
}

/** A remedy for a misspelt word, after a guess at what was meant if there is one. */
export function didYouMean(word: string, known: readonly string[], remedy: string): string {
  const closest = closestWord(word, known);
  return closest ? `Did you mean ${closest}? ${remedy}` : remedy;
}

/** A path in a command that we suggest, so that pasting it into a shell runs nothing else. */
export function shellWord(text: string): string {
  const word = text.startsWith('-') ? `./${text}` : text;
  return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
