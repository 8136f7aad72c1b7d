import fs from 'node:fs';
import path from 'node:path';
import {loadManoeuvre} from '../documents/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import type {FitLog} from '../identify/data/dataset.js';
import {identify} from '../identify/identify.js';
import {encodeMcap} from '../logs/write-mcap.js';
import {readRecording} from '../recording/read-recording.js';
import {requireManoeuvre} from '../recording/require-manoeuvre.js';
import {scheduleFor} from '../simulate/rig.js';
import {simulate} from '../simulate/simulate.js';
import {stockTopics} from '../simulate/topics.js';
import {failedTrial, type Trial, type TrialResult} from '../simulate/trial.js';

async function recordLog({rig, logs, faults, seed, session}: Trial, index: number, folder: string): Promise<FitLog> {
  const {manoeuvre, ballastMass, schedule = scheduleFor(loadManoeuvre(manoeuvre), rig, ballastMass)} = logs[index];
  const name = `${index + 1}-${manoeuvre}.mcap`;
  const simulation = simulate(rig, schedule, {seed: `${seed}/${name}`, faults, ballastMass});
  const file = path.join(folder, name);
  fs.writeFileSync(file, await encodeMcap({topics: stockTopics(simulation), simulated: true}));
  const recording = await readRecording(file, session);
  requireManoeuvre(recording, manoeuvre);
  return {recording, role: manoeuvre, ballastMass};
}

/** Through files and the ordinary reader, as a real test day goes, so that the reader is tried too. */
export async function runTrial(trial: Trial, scratch: string): Promise<TrialResult> {
  const folder = fs.mkdtempSync(path.join(scratch, 'trial-'));
  try {
    const logs: FitLog[] = [];
    for (const index of trial.logs.keys()) logs.push(await recordLog(trial, index, folder));
    const {identification} = await identify({logs, session: trial.session, earlier: trial.earlier, jobs: 1});
    const findings = identification.findings.filter(({severity}) => severity !== 'info').map(({code}) => code);
    return {parameters: identification.parameters, findings: [...new Set(findings)]};
  } catch (error) {
    const message = (error as Error).message.replaceAll(folder + path.sep, '');
    return failedTrial(error instanceof Refusal ? error.code : 'internal', message);
  } finally {
    fs.rmSync(folder, {recursive: true, force: true});
  }
}
