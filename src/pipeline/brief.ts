// Turns what the user named into one description of the fit.
import {IDENTIFICATION_FILE} from '../documents/car-documents.js';
import {sessionOfManifest} from '../documents/manifest.js';
import {locateCar} from '../documents/open-car.js';
import {safeName} from '../documents/safe-name.js';
import {loadSession, requireSessionLogs} from '../documents/session.js';
import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Estimate} from '../domain/estimate.js';
import {type Identification, IDENTIFICATION_FORMAT} from '../domain/identification.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {householdStddev, parameter} from '../domain/parameters.js';
import {entriesOf, mapRecord} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {emptySession, hintsOf, type Session, type SessionLog} from '../domain/session.js';
import type {Host} from '../host/host.js';
import {isSessionFile} from '../host/paths.js';
import type {IdentifyRequest} from '../identify/identify.js';
import {layeredOptions, type ReadOptions} from '../recording/read-options.js';
import type {HoldOut} from './hold-out.js';

export interface FitInputs {
  /** A session file. Its logs are fitted and its held-out logs replayed, unless `logs` names others. */
  session?: string;
  /** Log files or bag directories. */
  logs?: readonly string[];
  /** What those logs must hold. */
  manoeuvre?: ManoeuvreName;
  /** Kilograms added to the car in those logs. */
  ballastMass?: number;
  /** A session file for the car's description alone, or a car directory or registry name to start from. */
  car?: string;
  /** The floor's name. Where it is not that of the car to start from, that car's grip does not carry over. */
  surface?: string;
  /** Fit on a part of the longest log, and validate on the rest. */
  holdOut?: HoldOut;
  /** Laid over the session's. */
  read?: ReadOptions;
}

/** The session's lists are the logs to fit and to hold out. */
export interface Brief extends Pick<IdentifyRequest, 'session' | 'earlier' | 'isNewFloor'> {
  /** The car that `earlier` came from. */
  earlierCar?: Car;
  /** What the user called that car. */
  startedFrom?: string;
  /** Of the fit that this one repeats. */
  date?: string;
  holdOut?: HoldOut;
  /** Everything that is read. */
  paths: string[];
}

/** In stddevs of the bench's error. */
const SAME_BENCH_WITHIN = 3;
const BUILDS_ON = 'New logs, and those of an earlier fit: ';
const LOG_ENDING = /\.(mcap|db3|bag|csv)$/i;

/** A car that we did not fit has no covariance, so its values are where the fit starts and no more. */
function identificationOf(car: Car): Identification {
  if (car.identification) return {...car.identification, manifest: undefined};
  const reason = `These logs do not determine it, so the value from ${car.name} is used.`;
  const parameters = mapRecord(carEstimates(car), ({value, unit}, name): Estimate => {
    if (car.label === 'provisional' || parameter(name).group !== 'bench')
      return {label: 'provisional', value, unit, reason};
    const stddev = ['length', 'width'].includes(name) ? undefined : householdStddev(name, value);
    return {label: 'measured', value, unit, stddev};
  });
  const {layout, differential} = car.vehicle;
  return {
    format: IDENTIFICATION_FORMAT,
    label: car.label,
    simulated: false,
    parameters,
    findings: [],
    drivetrain: {layout, differential, basis: 'given'},
    driver: {},
    covariance: {names: [], matrix: []},
    logs: [],
    next: [],
  };
}

function requireSameBench({car}: Session, sessionFile: string, {parameters}: Identification, directory: string): void {
  for (const [name, value] of entriesOf(car.bench)) {
    const before = parameters[name];
    if (before?.label === 'identified') continue;
    if (
      before?.label === 'measured' &&
      Math.abs(before.value - value) <= SAME_BENCH_WITHIN * householdStddev(name, value)
    )
      continue;
    throw new Refusal(
      'other-car',
      `${sessionFile} gives ${name} as ${value}, and ${directory} was fitted with ${before?.label ?? 'no'} ${name} ${before?.value ?? ''}.`,
      'A fit cannot start from the fit of a different chassis. List the earlier logs in the session too, and leave out --car.',
    );
  }
}

/** The earlier logs stay in the new car, so those who recorded them keep their credit. */
function creditTo({provenance: {source}}: Session): string | undefined {
  return source && (source.startsWith(BUILDS_ON) ? source : BUILDS_ON + source);
}

const withoutLogs = (session: Session): Session => ({...session, manoeuvres: [], validation: [], output: undefined});

/** The session that a car was fitted with. A manifest has no paths, so its lists of logs are of no use. */
export function fittedSession(host: Host, {identification}: Car, directory: string): Session {
  if (!identification?.manifest) return emptySession();
  return withoutLogs(sessionOfManifest(host, identification.manifest, host.path.join(directory, IDENTIFICATION_FILE)));
}

/** The earlier fit describes the car. Its session still says how to read this team's logs. */
function startingFrom(host: Host, name: string, own?: {session: Session; file: string}): Brief {
  const {car: loaded, directory} = locateCar(host, name);
  // Whoever contributed a set to the registry did not make this fit.
  const earlierCar = host.kindOf(name) ? loaded : {...loaded, provenance: {...loaded.provenance, contributor: ''}};
  const earlier = identificationOf(earlierCar);
  const before = fittedSession(host, earlierCar, directory);
  if (own) requireSameBench(own.session, own.file, earlier, name);
  const session = own?.session ?? emptySession();

  const provenance = {...session.provenance, source: session.provenance.source ?? creditTo(before)};
  const car = {...session.car, bench: {}, benchStddev: {}};
  return {
    session: {...session, car, provenance, ...hintsOf(layeredOptions(before, session))},
    earlier,
    earlierCar,
    startedFrom: name,
    paths: [directory],
  };
}

function describedCar(host: Host, {session: file, car, logs = []}: FitInputs): Brief {
  const own = file === undefined ? undefined : {session: loadSession(host, file), file};
  if (own && logs.length > 0) own.session = withoutLogs(own.session);
  else if (own) requireSessionLogs(host, own.session, own.file);
  if (car === undefined) return {session: own?.session ?? emptySession(), paths: []};
  if (LOG_ENDING.test(car)) {
    const problem = `--car takes a session file or a car directory, and ${car} is a log.`;
    throw new Refusal('usage', problem, 'Put the logs before --car.');
  }
  const isSession = isSessionFile(host, car) || (host.kindOf(car) === 'file' && host.path.basename(car) !== 'car.yaml');
  if (!isSession) return startingFrom(host, car, own);
  if (own)
    throw new Refusal(
      'usage',
      `${own.file} and --car ${car} both describe the car.`,
      'Give --car a car directory, or leave it out.',
    );
  return {session: withoutLogs(loadSession(host, car)), paths: [car]};
}

export function briefOf(host: Host, inputs: FitInputs): Brief {
  const {session: file, logs = [], manoeuvre: role, ballastMass, read} = inputs;
  if (file === undefined && logs.length === 0)
    throw new Refusal('usage', 'No log is named.', 'Name some logs, or one session file.');
  if (logs.length === 0 && (role || ballastMass !== undefined)) {
    throw new Refusal('usage', `${file} already gives each log's manoeuvre and ballast.`, `Run: slipx-id fit ${file}`);
  }
  const brief = describedCar(host, inputs);

  const cut = (log: SessionLog): SessionLog => ({
    ...log,
    trim: read?.trim ?? log.trim,
    exclude: [...(log.exclude ?? []), ...(read?.exclude ?? [])],
  });
  const manoeuvres = [...brief.session.manoeuvres, ...logs.map(log => ({path: log, role, ballastMass}))].map(cut);
  const {surface = brief.session.car.surface} = inputs;
  const session = {
    ...brief.session,
    ...hintsOf(layeredOptions(brief.session, read)),
    car: {...brief.session.car, surface},
    manoeuvres,
  };
  const isNewFloor =
    (surface && brief.earlierCar && safeName(surface) !== safeName(brief.earlierCar.surface)) || undefined;
  const paths = [
    ...brief.paths,
    ...(file === undefined ? [] : [file]),
    ...[...manoeuvres, ...session.validation].map(log => log.path),
  ];
  return {...brief, session, paths, isNewFloor, holdOut: inputs.holdOut};
}
