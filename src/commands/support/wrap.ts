const WIDEST = 120;

/** Breaks a paragraph between words to fit the terminal. In a pipe it stays one line, for grep. */
export function wrap(text: string, indent: string, hangingIndent = indent): string {
  const width = process.stdout.isTTY ? Math.min(process.stdout.columns || WIDEST, WIDEST) : Infinity;
  const [first, ...words] = text.trim().split(/\s+/);
  const lines = [indent + first];
  for (const word of words) {
    if (lines[lines.length - 1].length + word.length < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(hangingIndent + word);
  }
  return lines.join('\n');
}
