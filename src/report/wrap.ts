// SVG text neither wraps nor shortens itself.

/** Cut in the middle, as logs' names tend to differ at their ends. */
export function shortened(name: string, most = 26): string {
  const characters = [...name];
  if (characters.length <= most) return name;
  const half = Math.floor(most / 2);
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}

export function wrapped(text: string, characters: number): string[] {
  return text.match(new RegExp(`\\S.{0,${characters - 1}}(?=\\s|$)|\\S{${characters}}`, 'gu')) ?? [];
}
