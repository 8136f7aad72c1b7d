import type {Progress} from '../domain/progress.js';
import {hintsOf, type SessionLog, type SignalHints} from '../domain/session.js';
import {itemTask, startTeam} from '../host/executor.js';
import type {Host} from '../host/host.js';
import type {ReadOptions} from '../recording/read-options.js';
import {logNamesOf, readRecording} from '../recording/read-recording.js';
import {requireManoeuvre} from '../recording/require-manoeuvre.js';
import type {HeldOutLog} from '../validate/score-run.js';

type NamedSessionLog = SessionLog & {name: string};

export function withNames(host: Host, logs: readonly SessionLog[]): NamedSessionLog[] {
  const names = logNamesOf(
    host,
    logs.map(log => log.path),
  );
  return logs.map((log, i) => ({...log, name: names[i]}));
}

/** Keeps how the log was read, and refuses one that lacks the manoeuvre of its role. `hints` may be a whole session. */
export async function readSessionLog(host: Host, log: NamedSessionLog, hints: SignalHints): Promise<HeldOutLog> {
  const wanted: ReadOptions = {...hintsOf(hints), trim: log.trim, exclude: log.exclude};
  // As validation.json will hold it: with no absent keys, and a number for a stretch that has no end.
  const readWith: ReadOptions = JSON.parse(
    JSON.stringify(wanted, (_, value) => (value === Infinity ? Number.MAX_SAFE_INTEGER : value)),
  );
  const recording = await readRecording(host, log.path, readWith, log.name);
  // Kept, so that the same sensor is scored when the run is replayed.
  if (recording.pose?.sensor === 'scan') readWith.scans = true;
  if (log.role) requireManoeuvre(recording, log.role);
  return {...recording, readWith, ballastMass: log.ballastMass};
}

/** A thread has to warm up on its first logs, and each holds a chunk of a large bag in memory. */
const THREADS = {logsEach: 4, most: 3};

/** A refusal loses its class between threads, so a log that fails here is read again to raise it. */
export const LOG_TASK = itemTask(
  'logs',
  (host, logs: NamedSessionLog[], hints: SignalHints) => place =>
    readSessionLog(host, logs[place], hints).catch(() => undefined),
);

/** The results, and the first refusal, are in the order given. */
export async function readLogs(
  host: Host,
  listed: readonly SessionLog[],
  hints: SignalHints,
  progress: Progress,
): Promise<HeldOutLog[]> {
  const logs = withNames(host, listed);
  const threads = Math.min(host.jobs, THREADS.most, Math.floor(logs.length / THREADS.logsEach));
  let read: (HeldOutLog | undefined)[] = [];
  if (threads > 1 && host.executor.seesFiles) {
    progress(0, `Reading ${logs.length} logs`);
    const team = await startTeam(host, LOG_TASK, logs, threads);
    read = await team.run(hints, logs.length).finally(team.close);
  }
  const recordings: HeldOutLog[] = [];
  for (const [place, log] of logs.entries()) {
    progress(place / logs.length, `Reading ${log.name}`);
    recordings.push(read[place] ?? (await readSessionLog(host, log, hints)));
  }
  return recordings;
}
