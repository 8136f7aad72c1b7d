import fs from 'node:fs';
import path from 'node:path';
import {setImmediate} from 'node:timers/promises';
import {Refusal} from '../domain/refusal.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const beside = (target: string, suffix: string): string =>
  path.join(path.dirname(target), `.${path.basename(target)}.slipx-id-${suffix}`);

const remove = (target: string): void => fs.rmSync(target, {recursive: true, force: true});

/** On the disk before it is renamed into place, so that a power loss cannot leave it empty. */
export function writeDurably(file: string, content: string | Uint8Array): void {
  const descriptor = fs.openSync(file, 'w');
  try {
    fs.writeFileSync(descriptor, content);
    fs.fdatasyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replacing a folder takes two renames. After a crash between them, this puts the old one back. */
export function restoreInterrupted(target: string): void {
  const previous = beside(target, 'previous');
  if (fs.existsSync(previous) && !fs.existsSync(target)) fs.renameSync(previous, target);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A run that was killed could not remove its own. */
function removeDeadDrafts(target: string): void {
  const prefix = beside(target, 'draft-');
  for (const name of fs.readdirSync(path.dirname(target))) {
    const file = path.join(path.dirname(target), name);
    const pid = file.startsWith(prefix) ? Number(file.slice(prefix.length)) : NaN;
    if (pid === process.pid || (pid > 0 && !isRunning(pid))) remove(file);
  }
}

function swapIn(draft: string, target: string): void {
  if (!fs.statSync(target, {throwIfNoEntry: false})?.isDirectory()) return fs.renameSync(draft, target);
  const previous = beside(target, 'previous');
  remove(previous);
  fs.renameSync(target, previous);
  try {
    fs.renameSync(draft, target);
  } catch (error) {
    fs.renameSync(previous, target);
    throw error;
  }
  remove(previous);
}

/** Holds Ctrl-C back while `task` runs, and only then, so that it can finish or clean up. */
async function deferringSignals(task: (interrupted: () => Promise<boolean>) => Promise<void>): Promise<void> {
  let caught: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals): void => void (caught = signal);
  const interrupted = async (): Promise<boolean> => {
    // A signal is delivered in the event loop's poll phase, which is sure to lie between two immediates.
    await setImmediate();
    await setImmediate();
    return caught !== undefined;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, note);
  try {
    await task(interrupted);
  } finally {
    await interrupted();
    for (const signal of STOP_SIGNALS) process.off(signal, note);
    if (caught) process.kill(process.pid, caught);
  }
}

function removeEmptyParents(target: string, firstCreated: string): void {
  for (let folder = path.dirname(target); folder.length >= firstCreated.length; folder = path.dirname(folder)) {
    if (fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
}

function writeRefusal(shown: string, error: unknown): unknown {
  const {code, syscall, message} = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  const isFull = code === 'ENOSPC' || code === 'EDQUOT';
  return new Refusal(
    'output-failed',
    `${shown} could not be written, and was not changed: ${isFull ? 'the disk is full' : message}.`,
    isFull ? 'Free some space, or give --out a path on another disk.' : 'Give --out another path.',
  );
}

/** Has `build` make a file or a folder beside `target`, then renames it into place. */
export async function publish(target: string, shown: string, build: (draft: string) => void): Promise<void> {
  const draft = beside(target, `draft-${process.pid}`);
  await deferringSignals(async interrupted => {
    let firstCreated: string | undefined;
    try {
      firstCreated = fs.mkdirSync(path.dirname(target), {recursive: true});
      removeDeadDrafts(target);
      build(draft);
      if (await interrupted()) throw new Refusal('interrupted', `${shown} was not written.`, 'Run the command again.');
      swapIn(draft, target);
    } catch (error) {
      if (fs.existsSync(draft)) remove(draft);
      if (firstCreated) removeEmptyParents(target, firstCreated);
      throw writeRefusal(shown, error);
    }
  });
}
