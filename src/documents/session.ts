import {type ManoeuvreName, manoeuvreNamed} from '../domain/manoeuvre.js';
import {mapRecord} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import {hintsOf, type Session, type SessionLog, type SignalHints} from '../domain/session.js';
import {oversizes} from '../domain/vehicle-values.js';
import type {Differential, Layout} from '../domain/vehicle.js';
import type {Host} from '../host/host.js';
import {dateReadings} from '../text/dates.js';
import {manoeuvreRemedy} from './manoeuvre-remedy.js';
import {readYamlDocument} from './read-document.js';

type Pair = [number, number];
type Bench = Session['car']['bench'];

export interface LogEntry {
  bag: string;
  role?: string;
  ballast_mass?: number;
  traction_window?: Pair;
  trim?: Pair;
  exclude?: Pair[];
}

export interface SessionDocument extends Omit<SignalHints, 'mounts'> {
  car?: {name?: string; surface?: string; compound?: string; bench?: Bench; bench_stddev?: Bench};
  fixed?: {layout?: Layout; differential?: Differential};
  mounts?: Partial<Record<'pose' | 'imu' | 'scan', {x: number; y?: number}>>;
  manoeuvres?: (LogEntry | string)[];
  validation?: (LogEntry | string)[];
  provenance?: Session['provenance'];
  output?: string;
}

const invalid = (where: string, problem: string, remedy: string): Refusal =>
  new Refusal('invalid-document', `${where} ${problem}`, remedy);

/** A session that was written on Windows has backslashes, and no shell has expanded its `~`. */
function resolvePath(host: Host, file: string, typed: string): string {
  const literal = host.path.resolve(host.path.dirname(file), typed);
  if (host.kindOf(literal)) return literal;
  return host.path.resolve(
    host.path.dirname(file),
    typed.replaceAll('\\', '/').replace(/^~(?=\/)/, () => host.home),
  );
}

function span([from, to]: Pair, where: string): Span {
  if (from < to) return {from, to};
  throw invalid(where, `is [${from}, ${to}], which ends before it starts.`, 'Write [from, to], in seconds.');
}

function roleNamed(word: string, where: string): ManoeuvreName {
  const role = manoeuvreNamed(word);
  if (role) return role;
  throw invalid(where, `is "${word}", which is not a manoeuvre.`, manoeuvreRemedy(word));
}

function sessionLog(host: Host, given: LogEntry | string, file: string, where: string): SessionLog {
  const {bag, role, ballast_mass, traction_window, trim, exclude} =
    typeof given === 'string' ? ({bag: given} as LogEntry) : given;
  return {
    path: resolvePath(host, file, bag),
    role: role ? roleNamed(role, `${where}.role`) : undefined,
    ballastMass: ballast_mass,
    tractionWindow: traction_window && span(traction_window, `${where}.traction_window`),
    trim: trim && span(trim, `${where}.trim`),
    exclude: exclude?.map(pair => span(pair, `${where}.exclude`)),
  };
}

function isoDate(typed: string, file: string): string {
  const readings = dateReadings(typed);
  if (readings.length === 1) return readings[0];
  const problem = `is "${typed}", which ${readings.length ? `may be ${readings.join(' or ')}` : 'is not a date'}.`;
  throw invalid(`${file}: provenance.date`, problem, 'Write it as year-month-day.');
}

function requireConsistent({car: {bench, benchStddev}, steering}: Session, file: string): void {
  const [oversize] = oversizes(bench.lf && bench.lr && Number((bench.lf + bench.lr).toFixed(6)), bench);
  if (oversize) throw invalid(`${file}: car.bench:`, `${oversize}.`, 'Measure both again. docs/bench.md says how.');
  const orphan = Object.keys(benchStddev).find(name => !(name in bench));
  if (orphan)
    throw invalid(
      `${file}: car.bench_stddev.${orphan}`,
      'is the error of a value that is not given.',
      `Add car.bench.${orphan}, or remove it.`,
    );
  if (steering?.gain === 0)
    throw invalid(`${file}: steering.gain`, 'is 0.', 'Give the radians for one unit of the command.');
}

/** The logs that it lists need not exist: `requireSessionLogs` checks them, for a command that uses the lists. */
export function loadSession(host: Host, file: string): Session {
  return sessionOf(host, readYamlDocument<SessionDocument>(host, file, 'session'), file);
}

/** From a document that has passed the schema. Its paths are relative to `file`. */
export function sessionOf(host: Host, document: SessionDocument, file: string): Session {
  const {car = {}, provenance = {}, mounts, output} = document;
  const {name, surface, compound, bench = {}, bench_stddev: benchStddev = {}} = car;
  const {layout, differential, ...fixed} = document.fixed ?? {};
  const logs = (key: 'manoeuvres' | 'validation'): SessionLog[] =>
    (document[key] ?? []).map((entry, index) => sessionLog(host, entry, file, `${file}: ${key}[${index + 1}]`));

  const session: Session = {
    car: {name, surface, compound, bench, benchStddev},
    layout,
    differential,
    fixed,
    ...hintsOf({...document, mounts: mounts && mapRecord(mounts, ({x, y = 0}) => ({x, y}))}),
    manoeuvres: logs('manoeuvres'),
    validation: logs('validation'),
    provenance: {...provenance, date: provenance.date ? isoDate(provenance.date, file) : undefined},
    output: output && resolvePath(host, file, output),
  };
  requireConsistent(session, file);
  return session;
}

/** Names every missing log at once, before any is read. */
export function requireSessionLogs(host: Host, session: Session, file: string): void {
  if (session.manoeuvres.length === 0)
    throw new Refusal(
      'no-logs',
      `${file} lists no logs under manoeuvres.`,
      `List them there, or run: slipx-id fit LOG --car ${file}`,
    );
  const missing = [...session.manoeuvres, ...session.validation].map(log => log.path).filter(log => !host.kindOf(log));
  if (missing.length === 0) return;
  throw new Refusal(
    'file-missing',
    `${file} lists logs that do not exist: ${missing.join(', ')}.`,
    'Correct their paths, which are relative to the session file, or remove them from it.',
  );
}
