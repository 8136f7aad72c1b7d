import {REPORT_FILE} from '../documents/car-documents.js';
import {carFiles} from '../documents/car-files.js';
import {carFromFit} from '../documents/car-from-fit.js';
import {sessionForManifest} from '../documents/manifest.js';
import {type CalibrationLead, calibrationLead} from '../domain/calibration-lead.js';
import type {Car} from '../domain/car.js';
import type {Finding} from '../domain/finding.js';
import type {Identification, Manifest} from '../domain/identification.js';
import type {Progress} from '../domain/progress.js';
import {vescCorrections} from '../export/vesc.js';
import {type Host, withJobs} from '../host/host.js';
import {identify, type IdentifyRequest} from '../identify/identify.js';
import {usedOf} from '../recording/same-driving.js';
import {renderFitReport} from '../report/fit-report.js';
import {requireHeldOut} from '../validate/held-out.js';
import {fittedErrors} from '../validate/score-run.js';
import {validateCar} from '../validate/validate-car.js';
import {VALIDATION_FILE, type ValidationScores} from '../validate/validation.js';
import type {Brief} from './brief.js';
import {withHoldOut} from './hold-out.js';
import {readLogs} from './read-logs.js';

export interface FitSettings extends Pick<IdentifyRequest, 'sampleStride' | 'progress'> {
  /** Threads, by default one for each core. The result does not depend on it. */
  jobs?: number;
  /** Write what the released SlipX 0.2.0 loads. */
  slipx020?: boolean;
  /** Keep the logs' samples out of the report. */
  omitSamples?: boolean;
}

export interface FittedCar {
  car: Car;
  /** Those of its directory, the report among them, by name. */
  files: Map<string, string>;
  /** The car directory or registry name that it started from. */
  startedFrom?: string;
  /** Of the session's held-out logs. */
  validation?: ValidationScores;
  /** Where the logs show the steering and not the tyres. */
  lead?: CalibrationLead;
  /** Seconds that each phase took. */
  timing: Record<'read' | 'fit' | 'validate' | 'report', number>;
}

/** Where each phase begins on the progress bar. */
const PHASE = {fit: 0.2, validate: 0.85, report: 0.9};

function manifestOf(host: Host, brief: Brief, options: FitSettings, inputs: Manifest['inputs']): Manifest {
  return {
    ...host.software(),
    options: {
      sample_stride: options.sampleStride ?? 1,
      slipx_0_2: options.slipx020 ?? false,
      omit_samples: options.omitSamples ?? false,
      new_floor: brief.isNewFloor,
    },
    session: sessionForManifest(host, brief.session),
    inputs,
    earlier: brief.earlier,
  };
}

/** With nothing identified any more, for the reason in a finding. */
function withoutLabels(identification: Identification, finding: Finding): Identification {
  const reason = `${finding.message} ${finding.fix}`;
  const parameters = {...identification.parameters};
  for (const [name, {label, value, unit}] of Object.entries(parameters))
    if (label === 'identified') parameters[name] = {label: 'provisional', value, unit, reason};
  return {
    ...identification,
    label: 'provisional',
    reached: undefined,
    floor: undefined,
    parameters,
    findings: [finding, ...identification.findings],
  };
}

function stopwatch(): () => number {
  let last = performance.now();
  return () => -(last - (last = performance.now())) / 1000;
}

/** Reads, fits, validates and reports, and writes nothing. */
export async function fitBrief(given: Host, brief: Brief, options: FitSettings): Promise<FittedCar> {
  const host = withJobs(given, options.jobs);
  const {earlier, isNewFloor, holdOut} = brief;
  const {sampleStride, omitSamples, progress} = options;
  const during =
    (start: number, end: number): Progress =>
    (fraction, activity) =>
      progress?.(start + fraction * (end - start), activity);
  const lap = stopwatch();
  const session = holdOut ? await withHoldOut(host, brief.session, holdOut) : brief.session;
  // A held-out log may be any driving, whatever role the session gives it.
  const listed = [...session.manoeuvres, ...session.validation.map(log => ({...log, role: undefined}))];
  const recordings = await readLogs(host, listed, session, during(0, PHASE.fit));
  const logs = session.manoeuvres.map((log, i) => ({...log, recording: recordings[i]}));
  const heldOut = recordings.slice(logs.length);
  requireHeldOut([...(earlier?.logs ?? []), ...logs.map(log => usedOf(log.recording))], heldOut);
  const read = lap();

  const fitProgress = during(PHASE.fit, PHASE.validate);
  const outcome = await identify(host, {logs, session, earlier, isNewFloor, sampleStride, progress: fitProgress});
  const inputs = {manoeuvres: logs.map(log => log.recording.sha256), validation: heldOut.map(log => log.sha256)};
  const manifest = manifestOf(host, {...brief, session}, options, inputs);
  const carOf = (identification: Identification): Car =>
    carFromFit({...outcome, identification, session, date: brief.date ?? new Date(), earlier: brief.earlierCar});
  let car = carOf({...outcome.identification, manifest});
  const fitting = lap();

  progress?.(PHASE.validate, 'Replaying the logs');
  // A log that was thinned would take longer to replay than it took to fit.
  for (const {recording} of outcome.logs.filter(log => !log.thinned)) {
    const fitted = car.identification?.logs.find(log => !log.errors && log.sha256 === recording.sha256);
    if (fitted) fitted.errors = fittedErrors(car, recording, fitted);
  }
  const validation = heldOut.length > 0 ? validateCar(car, heldOut, {compare: false}) : undefined;
  const poor = validation?.scores.findings.find(({code}) => code === 'poor-prediction');
  if (poor) car = carOf((outcome.identification = withoutLabels(car.identification!, poor)));
  if (validation) car.provenance.validation_report = REPORT_FILE;
  const validate = lap();

  progress?.(PHASE.report, 'Drawing the report');
  const lead = calibrationLead(car.identification!, () => vescCorrections(car));
  const files = carFiles(car, options).set(REPORT_FILE, renderFitReport({car, outcome, validation, omitSamples, lead}));
  if (validation) files.set(VALIDATION_FILE, `${JSON.stringify(validation.scores, null, 2)}\n`);
  const timing = {read, fit: fitting, validate, report: lap()};
  return {car, files, startedFrom: brief.startedFrom, validation: validation?.scores, lead, timing};
}
