// Which logs judge a car, and how they are read.
import path from 'node:path';
import {loadSession} from '../documents/session.js';
import type {Car} from '../domain/car.js';
import type {Progress} from '../domain/progress.js';
import type {Session, SessionLog} from '../domain/session.js';
import {openLog} from '../logs/open-log.js';
import {nodeHost} from '../node/host.js';
import {realPath} from '../node/paths.js';
import {fittedSession} from '../pipeline/brief.js';
import {readSessionLog, withNames} from '../pipeline/read-logs.js';
import {layeredOptions, type ReadOptions} from '../recording/read-options.js';
import {columnsCalled} from '../recording/tables/named-columns.js';
import {readScores} from '../registry/entry.js';
import {LogFinder} from '../registry/log-finder.js';
import {fittedLogs, requireHeldOut} from '../validate/held-out.js';
import type {HeldOutLog} from '../validate/score-run.js';

export interface HeldOutRequest {
  /** With none, those that the session holds out, or else those that the car was last scored on. */
  logs?: readonly string[];
  /** A session file, for how to read the logs. With none, they are read as the fit's were. */
  session?: string;
  /** Laid over the session's. */
  read?: ReadOptions;
  /** The logs are simulated, although they do not say so. */
  simulated?: boolean;
}

/** Folders below the working one, and below the car's parent, in which its logs are looked for. */
const NEARBY = 2;

/** The fit's columns were named for other files, so those that this one lacks are found anew. */
async function fittedColumnsIn(file: string, {columns = {}}: Session): Promise<Session['columns']> {
  if (Object.keys(columns).length === 0) return columns;
  const log = await openLog(nodeHost, file);
  const held = (log.kind === 'table' ? log : log.table)?.columns ?? [];
  return Object.fromEntries(Object.entries(columns).filter(([, header]) => columnsCalled(held, header).length > 0));
}

async function lastScored(directory: string): Promise<(SessionLog & ReadOptions)[]> {
  const runs = readScores(directory)?.runs ?? [];
  const finder = new LogFinder(runs.length > 0 ? ['.', path.dirname(realPath(directory))] : [], NEARBY);
  const logs = [];
  for (const run of runs) {
    const file = await finder.find(run, {byNameOnly: true});
    if (file) logs.push({...run.read_with, path: file, ballastMass: run.ballast_mass});
  }
  return logs;
}

/** Chooses the logs now, and reads them when asked. */
export async function heldOutLogs(
  car: Car,
  directory: string,
  request: HeldOutRequest,
): Promise<{paths: string[]; read(progress?: Progress): Promise<HeldOutLog[]>}> {
  const session =
    request.session === undefined ? fittedSession(nodeHost, car, directory) : loadSession(nodeHost, request.session);
  // A log that the session lists keeps its cuts and its ballast.
  const named = (request.logs ?? []).map(
    file => session.validation.find(entry => realPath(entry.path) === realPath(file)) ?? {path: file},
  );
  const logs = withNames(
    nodeHost,
    [named, session.validation].find(list => list.length > 0) ?? (await lastScored(directory)),
  );
  const read = async (progress?: Progress): Promise<HeldOutLog[]> => {
    const recordings: HeldOutLog[] = [];
    for (const log of logs) {
      progress?.(recordings.length / (logs.length + 2), `Reading ${log.name}`);
      const columns = request.session === undefined ? await fittedColumnsIn(log.path, session) : session.columns;
      const options = layeredOptions({...session, columns}, log, request.read);
      const anyDriving = {...log, role: undefined, trim: options.trim, exclude: options.exclude};
      const recording = await readSessionLog(nodeHost, anyDriving, options);
      recordings.push(request.simulated ? {...recording, simulated: true} : recording);
      requireHeldOut(fittedLogs(car), recordings);
    }
    return recordings;
  };
  return {paths: logs.map(log => log.path), read};
}
