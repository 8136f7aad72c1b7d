import {MANOEUVRES} from '../domain/manoeuvre.js';
import {didYouMean} from '../text/words.js';

/** For a word that names no manoeuvre, wherever it was typed. */
export function manoeuvreRemedy(word: string): string {
  return didYouMean(word, MANOEUVRES, `The manoeuvres are ${MANOEUVRES.join(', ')}.`);
}
