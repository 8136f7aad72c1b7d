import {execute, type Hook, settings} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';
import {closestWord} from '../../text/words.js';
import {refuse} from './base.js';

/** SlipX's Python fitter takes a session file and no command, and its users' scripts keep working. */
function withCommand(args: string[]): string[] {
  const [first] = args;
  if (first === 'help') return [...args.slice(1), '--help'];
  const isSession = (word: string): boolean => /\.ya?ml$/i.test(word);
  const callsPythonStyle =
    first !== undefined && (isSession(first) || (first.startsWith('--') && args.some(isSession)));
  return callsPythonStyle ? ['fit', ...args] : args;
}

/** oclif takes every word before the first flag for part of an unknown command's name. */
export const commandNotFound: Hook<'command_not_found'> = async ({id, argv = [], config}) => {
  const words = id.split(':');
  const typed = words.slice(0, config.findTopic(words[0]) ? 2 : 1).join(' ');
  const names = config.commandIDs.map(known => known.replaceAll(':', ' '));
  const closest = closestWord(typed, names);
  const remedy = `${closest ? `Did you mean ${closest}? ` : ''}${config.bin} --help lists the commands.`;
  refuse(new Refusal('usage', `${typed} is not a command.`, remedy), argv.includes('--json'));
};

export async function main(args: string[], entryUrl: string): Promise<void> {
  // Or NODE_ENV=test or development would send oclif looking for TypeScript sources.
  settings.enableAutoTranspile = false;
  await execute({args: withCommand(args), dir: entryUrl});
}
