const WIDTH = 110;
export const COMMENT_OPENING = 'Written by slipx-id';
export const SIMULATED_NOTE = 'These numbers were fitted to simulated data, and describe no real machine.';

/** Readers of these files take ASCII for granted, and no character of a car's name may end a comment's line. */
function plain(text: string): string {
  return text
    .replaceAll('±', '+/-')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]/gu, '?');
}

function wrapped(paragraph: string): string[] {
  const lines = [''];
  for (const word of plain(paragraph).trim().split(' ')) {
    if (lines.at(-1) && lines.at(-1)!.length + word.length >= WIDTH) lines.push('  ');
    lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}

/** Lines that start with `#`, as YAML and numpy both skip them. */
export function comment(paragraphs: readonly string[]): string {
  return paragraphs
    .flatMap(wrapped)
    .map(line => `#${line}\n`)
    .join('');
}
