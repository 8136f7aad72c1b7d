import type {Finding} from '../domain/finding.js';
import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import type {Host} from '../host/host.js';
import type {Log, LogContents} from '../logs/log.js';
import {merged} from '../signal/spans.js';
import {firstFew} from '../domain/list.js';
import {assemble, type UndigestedRecording} from './assemble.js';
import {Diagnosis} from './diagnosis.js';
import {cutsOf, type ReadOptions} from './read-options.js';
import {repair, type Repaired} from './repair/repair.js';
import type {Signals} from './signals.js';
import {chooseSignals, timedBag} from './sources/bag-signals.js';
import {collectTopics, type RawTopic} from './sources/collect-topics.js';
import {headersText, requireHeaders} from './tables/named-columns.js';
import {openTable, tableSignals} from './tables/table-signals.js';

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
  outcome: UndigestedRecording | Refusal;
  /** The driving that a fit would use, where that was asked. */
  fittable?: Span[];
}

const TOPICS_LISTED = 12;

export function topicsText({topics}: LogContents): string {
  const names = topics.filter(({count}) => count > 0).map(({name}) => name);
  return names.length === 0 ? 'It holds no messages.' : `It has ${firstFew(names, TOPICS_LISTED)}.`;
}

/** A fault that lies wholly in what the user cut out is no longer one. */
export function stillStanding(findings: Finding[], cuts: Span[], log: string): Finding[] {
  const isCut = ({from, to}: Span): boolean => cuts.some(cut => cut.from <= from && to <= cut.to);
  return findings.filter(({spans}) => !spans?.length || !spans.every(isCut)).map(finding => ({...finding, log}));
}

/** Throws only where the log cannot be read at all. Signals that no fit can use give a refusal as the outcome. */
export async function examine(host: Host, log: Log, name: string, options: ReadOptions): Promise<Examination> {
  const namesColumns = Object.keys(options.columns ?? {}).length > 0;
  if (log.kind === 'messages' && log.table && namesColumns) return examine(host, log.table, name, options);
  if (log.kind === 'table' && !namesColumns) requireHeaders(log, name);
  const source = log.kind === 'table' ? log : {...log, ...(await collectTopics(log, options.topics))};
  const isTable = source.kind === 'table';
  const bag = isTable ? undefined : {contents: source.contents, topics: source.topics};
  const {simulated} = isTable ? source : source.contents;
  const diagnosis = new Diagnosis();
  diagnosis.findings.push(...(bag?.contents.findings ?? []));
  const context = {name, options, diagnosis};
  let logged: Signals | undefined;
  let repaired: Repaired | undefined;
  let cuts: Span[] = [];
  let outcome: Examination['outcome'];
  try {
    logged = isTable
      ? await tableSignals(await openTable(source, context), diagnosis)
      : await chooseSignals(timedBag(source, context), diagnosis, {scansIn: {log: source, host}});
    cuts = merged([...cutsOf(options, logged.duration, name), ...(logged.pauses ?? [])]);
    repaired = repair(logged, cuts, context);
    const contentsText = isTable ? `Its columns are ${headersText(source.columns)}.` : topicsText(source.contents);
    outcome = assemble(repaired, {...context, simulated, cuts, contentsText, logged, topics: bag?.topics});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome = error;
  }
  const findings = stillStanding(diagnosis.findings, cuts, name);
  if (!(outcome instanceof Refusal)) outcome.findings = findings;
  return {simulated, topics: [], ...bag, logged, repaired, facts: diagnosis.facts, findings, outcome};
}
