const WIDEST = 120;

/** In a pipe a line stays whole, for grep. */
export function lineWidth(): number {
  return process.stdout.isTTY ? Math.min(process.stdout.columns || WIDEST, WIDEST) : Infinity;
}

/** Breaks a paragraph between words to fit the terminal. */
export function wrap(text: string, indent: string, hangingIndent = indent): string {
  const width = lineWidth();
  const [first, ...words] = text.trim().split(/\s+/);
  const lines = [indent + first];
  for (const word of words) {
    if (lines[lines.length - 1].length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(hangingIndent + word);
  }
  return lines.join('\n');
}
