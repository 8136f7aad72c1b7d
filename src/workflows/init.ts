import path from 'node:path';
import {type CarNames, type ListedLog, sessionText} from '../documents/session-text.js';
import {type BenchReadings} from '../domain/bench-readings.js';
import {type Bench, benchFromReadings, type ToolStddevs} from '../domain/bench.js';
import type {Finding} from '../domain/finding.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import type {SignalHints, TimeSelection} from '../domain/session.js';
import {nodeHost} from '../node/host.js';
import {requireFreeOutput, writeOutputFile} from '../node/output.js';
import {realPath} from '../node/paths.js';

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

export interface LogSources {
  fitted: readonly string[];
  heldOut: readonly string[];
  readWith: SignalHints & TimeSelection;
}

export interface Survey {
  logs: SurveyedLog[];
  readWith: SignalHints & TimeSelection;
}

/** Reads each log as the fit will, so that a session never lists one that the fit would refuse to read. */
async function surveyLogs({fitted, heldOut, readWith}: LogSources): Promise<Survey> {
  const logs: SurveyedLog[] = [];
  const fingerprints: string[] = [];
  for (const [index, file] of [...fitted, ...heldOut].entries()) {
    const {readRecording} = await import('../recording/read-recording.js');
    const {fingerprint, simulated, duration, segments, findings} = await readRecording(nodeHost, file, readWith);
    const twin = logs[fingerprints.indexOf(fingerprint)];
    const held_out = index >= fitted.length;
    if (twin && twin.held_out === held_out) continue;
    if (twin)
      throw new Refusal(
        'fitted-log',
        `${file} is held out, and is the same run as ${twin.path}, which is fitted.`,
        'Hold out another run.',
      );
    fingerprints.push(fingerprint);
    const manoeuvres = [...new Set(segments.map(segment => segment.manoeuvre))];
    logs.push({
      path: file,
      held_out,
      simulated,
      seconds: duration,
      manoeuvres,
      findings: findings.filter(({severity}) => severity !== 'info'),
    });
  }
  return {logs, readWith};
}

export function describeLog({seconds, simulated, manoeuvres}: SurveyedLog): string {
  return `${seconds.toFixed(0)} s${simulated ? ', simulated' : ''}: ${manoeuvres.join(', ') || 'no manoeuvre found'}`;
}

function listed(log: SurveyedLog, out: string, {trim, exclude}: TimeSelection): ListedLog {
  return {
    path: path.relative(path.dirname(realPath(out)), realPath(log.path)).replaceAll(path.sep, '/'),
    role: log.manoeuvres.length === 1 && !log.held_out ? log.manoeuvres[0] : undefined,
    trim,
    exclude,
    remarks: [describeLog(log), ...log.findings.map(({code, message}) => `${code}: ${message}`)],
  };
}

/** Everything that can be refused, before anyone is asked to measure. */
export async function prepareSession(
  out: string,
  given: CarAnswers,
  sources: LogSources,
  force: boolean,
): Promise<Survey> {
  requireFreeOutput(out, {force, kind: 'file', inputs: [...sources.fitted, ...sources.heldOut]});
  benchFromReadings(given.readings);
  return surveyLogs(sources);
}

export async function writeSession(
  out: string,
  answers: CarAnswers,
  {logs, readWith}: Survey,
  force: boolean,
): Promise<Bench> {
  const bench = benchFromReadings(answers.readings, answers.tools);
  const [manoeuvres, validation] = [false, true].map(heldOut =>
    logs.filter(log => log.held_out === heldOut).map(log => listed(log, out, readWith)),
  );
  const text = sessionText({...answers, bench, hints: readWith, manoeuvres, validation});
  await writeOutputFile(out, text, {force, inputs: logs.map(log => log.path)});
  return bench;
}
