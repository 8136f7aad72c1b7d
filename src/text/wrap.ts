import wordWrap from 'word-wrap';

/** A paragraph's lines, broken between words. */
export function wrapped(text: string, width: number): string[] {
  const words = text.trim().replace(/\s+/g, ' ');
  return words.length <= width ? [words] : wordWrap(words, {width, indent: '', trim: true}).split('\n');
}

/** Cut in the middle, as logs' names tend to differ at their ends. */
export function shortened(name: string, most = 26): string {
  const characters = [...name];
  if (characters.length <= most) return name;
  const half = Math.floor(most / 2);
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}
