import path from 'node:path';
import {type CarNames, type ListedLog, sessionText} from '../documents/session-text.js';
import {type BenchReadings} from '../domain/bench-readings.js';
import {type Bench, benchFromReadings, requireWholeTests, type ToolStddevs} from '../domain/bench.js';
import type {Finding} from '../domain/finding.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {type Destination, prepareFile} from '../node/output.js';
import {realPath} from '../node/paths.js';
import type {ReadOptions} from '../recording/read-options.js';

/** What a person has said of the car, by flag or on the terminal. */
export interface CarAnswers extends CarNames {
  readings: BenchReadings;
  tools: ToolStddevs;
}

export interface SurveyedLog {
  path: string;
  held_out: boolean;
  simulated: boolean;
  seconds: number;
  manoeuvres: ManoeuvreName[];
  findings: Finding[];
}

export interface InitRequest extends Destination {
  given: CarAnswers;
  /** Fills in what is not given. Without it, each bench test must be given whole. */
  ask?: (given: CarAnswers) => Promise<CarAnswers>;
  fitted: readonly string[];
  heldOut: readonly string[];
  readWith: ReadOptions;
}

/** Reads each log as the fit will, so that a session never lists one that the fit would refuse to read. */
async function surveyLogs({fitted, heldOut, readWith}: InitRequest): Promise<SurveyedLog[]> {
  const byFingerprint = new Map<string, SurveyedLog>();
  for (const [index, file] of [...fitted, ...heldOut].entries()) {
    const {readRecording} = await import('../recording/read-recording.js');
    const {fingerprint, simulated, duration, segments, findings} = await readRecording(nodeHost, file, readWith);
    const twin = byFingerprint.get(fingerprint);
    const held_out = index >= fitted.length;
    if (twin && twin.held_out === held_out) continue;
    if (twin)
      throw new Refusal(
        'fitted-log',
        `${file} is held out, and is the same run as ${twin.path}, which is fitted.`,
        'Hold out another run.',
      );
    const manoeuvres = [...new Set(segments.map(segment => segment.manoeuvre))];
    const faults = findings.filter(({severity}) => severity !== 'info');
    byFingerprint.set(fingerprint, {path: file, held_out, simulated, seconds: duration, manoeuvres, findings: faults});
  }
  return [...byFingerprint.values()];
}

export function describeLog({seconds, simulated, manoeuvres}: SurveyedLog): string {
  return `${seconds.toFixed(0)} s${simulated ? ', simulated' : ''}: ${manoeuvres.join(', ') || 'no manoeuvre found'}`;
}

function listed(log: SurveyedLog, {out, readWith: {trim, exclude}}: InitRequest): ListedLog {
  return {
    path: path.relative(path.dirname(realPath(out)), realPath(log.path)).replaceAll(path.sep, '/'),
    role: log.manoeuvres.length === 1 && !log.held_out ? log.manoeuvres[0] : undefined,
    trim,
    exclude,
    remarks: [describeLog(log), ...log.findings.map(({code, message}) => `${code}: ${message}`)],
  };
}

export async function writeSession(
  request: InitRequest,
): Promise<{readings: BenchReadings; bench: Bench; logs: SurveyedLog[]}> {
  const {given, ask, fitted, heldOut, readWith} = request;
  // Everything that can be refused is refused before anyone is asked to measure.
  const write = prepareFile(request, [...fitted, ...heldOut]);
  const givenBench = benchFromReadings(given.readings);
  const logs = await surveyLogs(request);
  if (!ask) requireWholeTests(given.readings, givenBench);

  const answers = ask ? await ask(given) : given;
  const bench = benchFromReadings(answers.readings, answers.tools);
  const manoeuvres = logs.filter(log => !log.held_out).map(log => listed(log, request));
  const validation = logs.filter(log => log.held_out).map(log => listed(log, request));
  await write(sessionText({...answers, bench, hints: readWith, manoeuvres, validation}));
  return {readings: answers.readings, bench, logs};
}
