// The checks of an entry that need its logs.
import path from 'node:path';
import type {KnownLog} from '../domain/recording.js';
import {nodeHost} from '../node/host.js';
import {readRecording} from '../recording/read-recording.js';
import {validateCar} from '../validate/validate-car.js';
import {CHANNEL_NAMES, type ChannelScore, type RunScore, VALIDATION_CHANNELS} from '../validate/validation.js';
import {type GateProblem, problem} from './bar.js';
import type {CandidateSet} from './entry.js';
import type {LogFinder} from './log-finder.js';

export interface ReplayCheck {
  /** The held-out logs that were found and replayed, and those that were not found. */
  replayed: string[];
  not_found: string[];
  problems: GateProblem[];
}

/** As a fraction of a channel's scale: a hundredth of a percentage point, far above what machines differ by. */
const SCORE_WITHIN = 1e-4;

export const logsOf = ({car, scores}: CandidateSet): KnownLog[] => [
  ...(scores?.runs ?? []),
  ...(car.provenance.data ?? []),
];

const scoreText = (score: ChannelScore): string =>
  score.status === 'predicted' ? `${(100 * score.error).toFixed(2)}% off` : score.status;

function isSameScore(a: ChannelScore, b: ChannelScore): boolean {
  return a.status === 'predicted' && b.status === 'predicted'
    ? Math.abs(a.error - b.error) <= SCORE_WITHIN
    : a.status === b.status;
}

async function scoreProblems({car}: CandidateSet, run: RunScore, file: string): Promise<GateProblem[]> {
  const readWith = run.read_with;
  const log = {
    ...(await readRecording(nodeHost, file, {scans: false, trustsColumns: !run.own_values, ...readWith})),
    readWith,
    ballastMass: run.ballast_mass,
    // An entry is replayed by the rule that it was scored by.
    own: run.own_values ? undefined : {},
    keepsDropouts: !run.own_values,
  };
  const [now] = validateCar(car, [log], {compare: false}).scores.runs[0].models;
  const [recorded] = run.models;
  return VALIDATION_CHANNELS.filter(channel => !isSameScore(recorded.channels[channel], now.channels[channel])).map(
    channel =>
      problem(
        'scores-differ',
        `${CHANNEL_NAMES[channel].title} on ${run.name} is ${scoreText(now.channels[channel])}, and was recorded as ${scoreText(recorded.channels[channel])}.`,
        'The car, the model or the reading of logs has changed. Undo that, or validate and submit the set again.',
      ),
  );
}

/**
 * A file that bears a missing log's name and holds something else. Names recur between teams, so away from the set's
 * other logs only a held-out log's counts, and not where it is another set's log of that name.
 */
async function* swapProblems(
  set: CandidateSet,
  found: Map<KnownLog, string>,
  finder: LogFinder,
  others: readonly KnownLog[],
): AsyncGenerator<GateProblem> {
  const folders = [...found.values()].map(file => path.dirname(file));
  for (const log of logsOf(set).filter(one => !found.has(one))) {
    for (const file of finder.named(log.name)) {
      const sha256 = await finder.digest(file);
      const isAnothers = others.some(other => other.name === log.name && other.sha256 === sha256);
      const isHeldOut = set.scores?.runs.some(run => run === log);
      if (!folders.includes(path.dirname(file)) && (isAnothers || !isHeldOut)) continue;
      yield problem(
        'log-swapped',
        `${file} is not the recorded ${log.name}: its checksum is ${sha256.slice(0, 12)}…, not ${log.sha256.slice(0, 12)}….`,
        'Restore the original log. If this is a different log with the same name, name only the sets that you want to check.',
      );
    }
  }
}

/** Replays each held-out log that can be found. `others` are the logs of the registry's other sets. */
export async function replayCheck(
  set: CandidateSet,
  finder: LogFinder,
  others: readonly KnownLog[],
): Promise<ReplayCheck> {
  const found = new Map<KnownLog, string>();
  for (const log of logsOf(set)) {
    const file = await finder.find(log);
    if (file) found.set(log, file);
  }
  const result: ReplayCheck = {replayed: [], not_found: [], problems: []};
  for await (const swap of swapProblems(set, found, finder, others)) result.problems.push(swap);
  for (const run of set.scores?.runs ?? []) {
    const file = found.get(run);
    result[file ? 'replayed' : 'not_found'].push(run.name);
    if (file) result.problems.push(...(await scoreProblems(set, run, file)));
  }
  return result;
}
