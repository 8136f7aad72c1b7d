import {MANOEUVRES} from '../domain/manoeuvre.js';
import {closestWord} from '../text/words.js';

/** For a word that names no manoeuvre, wherever it was typed. */
export function manoeuvreRemedy(word: string): string {
  const closest = closestWord(word, MANOEUVRES);
  return `${closest ? `Did you mean ${closest}? ` : ''}The manoeuvres are ${MANOEUVRES.join(', ')}.`;
}
