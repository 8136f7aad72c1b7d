/** "a, b and c". */
export function listed(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`;
}

/** "a, b and 3 more". */
export function firstFew(words: readonly string[], most: number, joint = ', '): string {
  return words.slice(0, most).join(joint) + (words.length > most ? ` and ${words.length - most} more` : '');
}
