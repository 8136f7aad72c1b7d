import type {SessionLog, SignalHints} from '../../domain/session.js';
import {requireManoeuvre} from '../../recording/require-manoeuvre.js';
import type {HeldOutLog} from '../../validate/validate-car.js';
import {readHeldOut} from '../validation-files.js';

export interface ReadingList {
  logs: SessionLog[];
  hints: SignalHints;
  /** In shared memory: the place of the next log that no thread has taken. */
  next: Int32Array;
}

/** Nothing, for a log that was refused. */
export type Read = [place: number, recording: HeldOutLog | undefined];

export async function readChecked(log: SessionLog, hints: SignalHints, jobs?: number): Promise<HeldOutLog> {
  const recording = await readHeldOut(log, hints, jobs);
  if (log.role) requireManoeuvre(recording, log.role);
  return recording;
}

/** Takes logs off the list until none is left. */
export async function readShare({logs, hints, next}: ReadingList, onRead: (read: Read) => void): Promise<void> {
  for (let place; (place = Atomics.add(next, 0, 1)) < logs.length;) {
    onRead([place, await readChecked(logs[place], hints, 1).catch(() => undefined)]);
  }
}
