import fs from 'node:fs';
import path from 'node:path';
import {openCar} from '../documents/open-car.js';
import {inStudyFile, loadStudy} from '../documents/study.js';
import type {Progress} from '../domain/progress.js';
import {Refusal} from '../domain/refusal.js';
import {hashOf} from '../host/hash.js';
import {encodeCsv} from '../logs/write-csv.js';
import {nodeHost} from '../node/host.js';
import {writeOutputDirectory, type Destination} from '../node/output.js';
import {runTrials} from '../pipeline/trials.js';
import {renderStudyPage} from '../report/study/page.js';
import {casesTable, scoresTable} from '../report/study/tables.js';
import {rigOf} from '../simulate/rig.js';
import {casesOf} from '../simulate/study-cases.js';
import {type StudySummary, summarise} from '../simulate/study-summary.js';
import type {Trial, TrialResult} from '../simulate/trial.js';

/** `force` starts afresh, where the folder would otherwise be resumed. */
export interface StudyRequest extends Destination {
  file: string;
  jobs?: number;
  /** In place of the file's. */
  samples?: number;
  progress?: Progress;
  /** Called before any case runs, where an earlier run left some results. */
  onResume?: (done: number, cases: number) => void;
}

export interface StudyResult extends StudySummary {
  out: string;
  /** Cases whose results an earlier run left in the folder. */
  resumed: number;
}

/** One line for each finished case, added as it finishes, so that a stopped study loses only those in hand. */
const JOURNAL = 'journal.jsonl';

const version = nodeHost.software().versions.slipx_id;

/** A result is reused only for the very same trial on the same release. */
function keyOf(trial: Trial): string {
  return hashOf(JSON.stringify([version, trial])).slice(0, 24);
}

function journalLine(key: string, result: TrialResult): string {
  return `${JSON.stringify({key, result})}\n`;
}

function entryOf(line: string): [string, TrialResult][] {
  try {
    const {key, result} = JSON.parse(line);
    return typeof key === 'string' && result.parameters && result.findings ? [[key, result]] : [];
  } catch {
    // A line that a power loss cut short. Its case runs again.
    return [];
  }
}

/** The cases that are done, if the folder holds a study. A failed one runs again: a full disk can fail it too. */
function resumable(out: string, keys: readonly string[]): Map<string, TrialResult> | undefined {
  const file = path.join(out, JOURNAL);
  if (!fs.existsSync(file)) return undefined;
  const journal = new Map(fs.readFileSync(file, 'utf8').split('\n').flatMap(entryOf));
  const wanted = new Set(keys);
  const foreign = [...journal.keys()].filter(key => !wanted.has(key)).length;
  if (foreign > 0) {
    const problem = `${out} holds ${foreign} cases that are not in this study, or are from another release.`;
    throw new Refusal('output-exists', problem, 'Add --force to start again, or give --out another path.');
  }
  return new Map([...journal].filter(([, result]) => !result.failure));
}

/** Simulates, fits and compares with the truth, case by case. */
export async function runStudy(request: StudyRequest): Promise<StudyResult> {
  const {file, out, force, jobs, progress} = request;
  const loaded = loadStudy(nodeHost, file);
  const study = {...loaded, samples: request.samples ?? loaded.samples};
  const cases = inStudyFile(file, () =>
    casesOf(study, rigOf(study.car === undefined ? undefined : openCar(nodeHost, study.car))),
  );
  const keys = cases.map(({trial}) => keyOf(trial));
  const earlier = force ? undefined : resumable(out, keys);
  const results = new Map(earlier);
  const journal = (): [string, string] => [
    JOURNAL,
    keys.map(key => (results.has(key) ? journalLine(key, results.get(key)!) : '')).join(''),
  ];
  const output = {force: true, inputs: [file, study.car ?? []].flat(), kind: 'study'} as const;
  await writeOutputDirectory(out, new Map([journal()]), {...output, force: force || !!earlier});

  const pending = cases.map(({trial}, index) => ({trial, key: keys[index]})).filter(({key}) => !results.has(key));
  const resumed = cases.length - pending.length;
  if (resumed > 0) request.onResume?.(resumed, cases.length);
  const report = (): void => progress?.(results.size / cases.length, `${results.size} of ${cases.length} cases`);
  const keep = (result: TrialResult, index: number): void => {
    results.set(pending[index].key, result);
    fs.appendFileSync(path.join(out, JOURNAL), journalLine(pending[index].key, result));
    report();
  };
  report();
  const trials = pending.map(({trial}) => trial);
  await runTrials(nodeHost, trials, keep, jobs);

  const scored = cases.map((each, index) => ({...each, result: results.get(keys[index])!}));
  const summary = summarise(study, scored);
  const files = new Map([
    journal(),
    ['study.json', `${JSON.stringify(summary, null, 2)}\n`],
    ['scores.csv', encodeCsv(scoresTable(summary))],
    ['cases.csv', encodeCsv(casesTable(summary, scored))],
    ['study.html', await renderStudyPage(summary, scored)],
  ]);
  await writeOutputDirectory(out, files, output);
  return {...summary, out, resumed};
}
