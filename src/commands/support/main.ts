import {execute, settings} from '@oclif/core';

/** SlipX's Python fitter takes a session file and no command, and its users' scripts keep working. */
function withCommand(args: string[]): string[] {
  const [first] = args;
  const isSession = (word: string): boolean => /\.ya?ml$/i.test(word);
  const callsPythonStyle =
    first !== undefined && (isSession(first) || (first.startsWith('--') && args.some(isSession)));
  return callsPythonStyle ? ['fit', ...args] : args;
}

export async function main(args: string[], entryUrl: string): Promise<void> {
  // Or NODE_ENV=test or development would send oclif looking for TypeScript sources.
  settings.enableAutoTranspile = false;
  await execute({args: withCommand(args), dir: entryUrl});
}
