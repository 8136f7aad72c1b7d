/** "a, b and c". */
export function listed(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`;
}

/** "a, b, …". */
export function firstFew(words: readonly string[], most: number): string {
  return `${words.slice(0, most).join(', ')}${words.length > most ? ', …' : ''}`;
}
