import type {Finding} from '../domain/finding.js';
import type {LogIdentity, Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import type {Log, LogContents} from '../logs/log.js';
import {assemble} from './assemble.js';
import {Diagnosis} from './diagnosis.js';
import {fingerprintOf} from './fingerprint.js';
import type {ReadOptions} from './read-options.js';
import {repair, type Repaired} from './repair/repair.js';
import {cutsOf} from './selection.js';
import type {Signals} from './signals.js';
import {bagSignals} from './sources/bag-signals.js';
import {collectTopics, type RawTopic} from './sources/collect-topics.js';
import {headersText} from './sources/table-columns.js';
import {tableSignals} from './sources/table-signals.js';

/** All that was learnt of a log, as far as the reading got. */
export interface Examination {
  simulated: boolean;
  /** Of a bag. */
  contents?: LogContents;
  topics: RawTopic[];
  logged?: Signals;
  repaired?: Repaired;
  facts: Diagnosis['facts'];
  findings: Finding[];
  outcome: Recording | Refusal;
}

const TOPICS_LISTED = 12;

export function topicsText({topics}: LogContents): string {
  const names = topics.filter(({count}) => count > 0).map(({name}) => name);
  const more = names.length - TOPICS_LISTED;
  if (names.length === 0) return 'It holds no messages.';
  return `It has ${names.slice(0, TOPICS_LISTED).join(', ')}${more > 0 ? ` and ${more} more` : ''}.`;
}

/** A fault that lies wholly in what the user cut out is no longer one. */
export function stillStanding(findings: Finding[], cuts: Span[], log: string): Finding[] {
  const isCut = ({from, to}: Span): boolean => cuts.some(cut => cut.from <= from && to <= cut.to);
  return findings.filter(({spans}) => !spans?.length || !spans.every(isCut)).map(finding => ({...finding, log}));
}

/** Throws only where the log cannot be read at all. Signals that no fit can use give a refusal as the outcome. */
export async function examine(
  log: Log,
  {name, sha256}: Pick<LogIdentity, 'name' | 'sha256'>,
  options: ReadOptions,
): Promise<Examination> {
  const diagnosis = new Diagnosis();
  const bag = log.kind === 'messages' ? await collectTopics(log) : undefined;
  diagnosis.findings.push(...(bag?.contents.findings ?? []));
  const simulated = log.kind === 'table' ? log.simulated : bag?.contents.simulated === true;
  const progress: Pick<Examination, 'logged' | 'repaired'> = {};
  let cuts: Span[] = [];
  let outcome: Examination['outcome'];
  try {
    const logged =
      log.kind === 'table'
        ? await tableSignals(name, log, options, diagnosis)
        : bagSignals(name, bag!, options, diagnosis);
    progress.logged = logged;
    cuts = cutsOf(options, logged.duration, name);
    progress.repaired = repair(logged, {logName: name, gain: options.steering?.gain, cuts}, diagnosis);
    const identity = {name, sha256, simulated, fingerprint: fingerprintOf(logged)};
    const contentsText =
      log.kind === 'table' ? `Its columns are ${headersText(log.columns)}.` : topicsText(bag!.contents);
    outcome = assemble(progress.repaired, {identity, hints: options, cuts, contentsText, isTable: !bag}, diagnosis);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome = error;
  }
  const findings = stillStanding(diagnosis.findings, cuts, name);
  if (!(outcome instanceof Refusal)) outcome.findings = findings;
  return {
    simulated,
    contents: bag?.contents,
    topics: bag?.topics ?? [],
    ...progress,
    facts: diagnosis.facts,
    findings,
    outcome,
  };
}
