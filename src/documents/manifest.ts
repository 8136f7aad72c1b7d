// A fit's manifest holds its session in the session file's own form, so one reader serves both.
import type {Manifest} from '../domain/identification.js';
import type {Span} from '../domain/series.js';
import {hintsOf, type Session, type SessionLog} from '../domain/session.js';
import type {Host} from '../host/host.js';
import {requireValid} from './schema-errors.js';
import {type LogEntry, type SessionDocument, sessionOf} from './session.js';

/** JSON has no infinity, which is how a stretch runs to the end of a log. */
const pair = ({from, to}: Span): [number, number] => [from, Math.min(to, Number.MAX_SAFE_INTEGER)];

function logEntry(host: Host, {path: file, role, ballastMass, tractionWindow, trim, exclude}: SessionLog): LogEntry {
  return {
    bag: host.path.basename(host.path.resolve(file)),
    role,
    ballast_mass: ballastMass,
    traction_window: tractionWindow && pair(tractionWindow),
    trim: trim && pair(trim),
    exclude: exclude?.length ? exclude.map(pair) : undefined,
  };
}

export function sessionForManifest(host: Host, session: Session): Manifest['session'] {
  const {layout, differential, fixed, provenance} = session;
  const {benchStddev, ...car} = session.car;
  const document: SessionDocument = {
    car: {...car, bench_stddev: benchStddev},
    fixed: {layout, differential, ...fixed},
    ...hintsOf(session),
    manoeuvres: session.manoeuvres.map(log => logEntry(host, log)),
    validation: session.validation.map(log => logEntry(host, log)),
    provenance,
  };
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && JSON.stringify(value) === '{}';
  return JSON.parse(JSON.stringify(document, (_, value: unknown) => (isEmpty(value) ? undefined : value))) as object;
}

/** @param file The identification.json that holds the manifest. */
export function sessionOfManifest(host: Host, {session}: Manifest, file: string): Session {
  return sessionOf(host, requireValid<SessionDocument>(session, 'session', `${file}: manifest.session`), file);
}
