import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import v8 from 'node:v8';
import {execute, type Hook, settings} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';
import {didYouMean} from '../../text/words.js';
import {EXIT_REFUSED, refuse} from './base.js';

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
  const remedy = didYouMean(typed, names, `${config.bin} --help lists the commands.`);
  refuse(new Refusal('usage', `${typed} is not a command.`, remedy), argv.includes('--json'));
};

function onStdoutError({code}: NodeJS.ErrnoException): void {
  if (code === 'EPIPE' || process.exitCode === EXIT_REFUSED) return;
  const cause = code === 'ENOSPC' ? 'the disk is full' : code;
  const problem = `The result could not be printed: ${cause}. Files that the command wrote are complete.`;
  refuse(new Refusal('output-failed', problem, 'Free some space, or send the output to another disk.'), false);
}

const BOUNDS_CHECKS = '--disable-wasm-trap-handler';

/** Node reserves 10 GB of addresses for each WebAssembly memory, unless it is told to check bounds instead. */
function needsLessAddressSpace(): boolean {
  const limits = '/proc/self/limits';
  const isLimited = fs.existsSync(limits) && /^Max address space +\d/m.test(fs.readFileSync(limits, 'utf8'));
  return (
    isLimited && process.allowedNodeEnvironmentFlags.has(BOUNDS_CHECKS) && !process.execArgv.includes(BOUNDS_CHECKS)
  );
}

function rerunWithBoundsChecks(): void {
  const {status, signal} = spawnSync(process.execPath, [BOUNDS_CHECKS, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
  });
  if (signal) process.kill(process.pid, signal);
  process.exitCode = status ?? EXIT_REFUSED;
}

/**
 * A command is over in seconds, and by default V8 spends a third of them on optimising. So it inlines less, and
 * compiles the kernels once and not twice.
 */
const SHORT_RUN_FLAGS =
  '--max-inlined-bytecode-size=100 --no-turbo-loop-peeling --no-turbo-inline-array-builtins --no-liftoff';

export async function main(args: string[], entryUrl: string): Promise<void> {
  if (needsLessAddressSpace()) return rerunWithBoundsChecks();
  v8.setFlagsFromString(SHORT_RUN_FLAGS);
  process.on('uncaughtException', error => {
    refuse(error, false);
    process.exit();
  });
  // Or NODE_ENV=test or development would send oclif looking for TypeScript sources.
  settings.enableAutoTranspile = false;
  // oclif's own listener throws whatever is not a closed pipe.
  process.stdout.removeAllListeners('error').on('error', onStdoutError);
  await execute({args: withCommand(args), dir: entryUrl});
}
