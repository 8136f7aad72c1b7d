// What a set must be to enter the registry, and to stay in it.
import {isDeepStrictEqual} from 'node:util';
import {residualsOf} from '../documents/car-labels.js';
import {EDITED_VALUES} from '../documents/edited-values.js';
import {OUTSIDE_CLASS} from '../documents/slipx-rules.js';
import {type Car, isSimulatedCar, UNKNOWN} from '../domain/car.js';
import {isSameDriving} from '../recording/same-driving.js';
import {fittedLogs} from '../validate/held-out.js';
import {gripOf} from '../validate/thresholds.js';
import {headlines, judge} from '../validate/verdict.js';
import type {CandidateSet} from './entry.js';
import type {Finding} from '../domain/finding.js';

export type GateProblem = Required<Pick<Finding<string>, 'code' | 'message' | 'fix'>>;

export const problem = (code: string, message: string, fix: string): GateProblem => ({code, message, fix});

const VALIDATE_AGAIN =
  'Run slipx-id validate CAR_DIR LOG on a run that was not fitted, or list one under validation in the session and fit again.';

function* ruleProblems({car, claims}: CandidateSet): Generator<GateProblem> {
  for (const {code, severity, message, fix = ''} of car.findings) {
    if (code === OUTSIDE_CLASS && !claims.outside_class)
      yield problem(code, message, 'Correct the size, or add --outside-class to mark the set as outside the class.');
    else if (code !== OUTSIDE_CLASS && (severity === 'error' || code === EDITED_VALUES))
      yield problem(code, message, fix);
  }
  if (claims.outside_class && !car.findings.some(({code}) => code === OUTSIDE_CLASS))
    yield problem(
      'false-claim',
      'It is marked as outside the class, but its size is within the class.',
      'Leave out --outside-class.',
    );
  if (car.surface === UNKNOWN)
    yield problem('no-surface', 'The surface has no name.', 'Add --surface NAME, or give car.surface in the session.');
}

function labelProblem({label, identification}: Car): GateProblem {
  const guessed = ['c_alpha_f', 'c_alpha_r', 'mass', 'lf', 'lr'].filter(
    name => identification?.parameters[name]?.label === 'provisional',
  );
  return problem(
    'not-identified',
    `Its label is ${label}, but the registry needs the label identified.${guessed.length > 0 ? ` Still provisional: ${guessed.join(', ')}.` : ''}`,
    'Give mass, lf and lr in the session (slipx-id init), and fit a skidpad or laps.',
  );
}

function* provenanceProblems(car: Car): Generator<GateProblem> {
  const {contributor = '', residuals = {}, data = []} = car.provenance;
  if (car.label !== 'identified') yield labelProblem(car);
  if (contributor.trim() === '')
    yield problem(
      'no-contributor',
      'It names no contributor.',
      'Add --contributor "Your team", or give provenance.contributor in the session.',
    );
  if (Object.keys(residuals).length === 0)
    yield problem('no-residuals', 'Its provenance has no residuals.', 'Fit the car: slipx-id fit writes them.');
  if (data.length === 0)
    yield problem(
      'no-digests',
      'Its provenance has no checksums of its logs.',
      'Fit the car again in the current format. The format of SlipX 0.2.0 cannot store them.',
    );
}

/** provenance.yaml repeats parts of identification.json, for SlipX, and rounds their numbers. */
function* agreementProblems({provenance, identification}: Car): Generator<GateProblem> {
  if (!identification) return;
  const rounded = (value: unknown): unknown =>
    JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'number' ? Number(item.toPrecision(12)) : item));
  const digests = (logs: readonly {sha256: string}[]): string[] => logs.map(log => log.sha256).sort();
  const differing = [
    !isDeepStrictEqual(rounded(provenance.residuals ?? {}), rounded(residualsOf(identification))) && 'residuals',
    provenance.data && !isDeepStrictEqual(digests(provenance.data), digests(identification.logs)) && 'digests',
  ].filter(Boolean);
  if (differing.length > 0)
    yield problem(
      EDITED_VALUES,
      `The ${differing.join(' and ')} in provenance.yaml differ from those in identification.json.`,
      'Undo the edit, or fit again.',
    );
}

function* validationProblems({car, scores}: CandidateSet): Generator<GateProblem> {
  if (!scores) return yield problem('no-validation', 'It has no validation report with its scores.', VALIDATE_AGAIN);
  for (const run of scores.runs)
    if (fittedLogs(car).some(log => isSameDriving(log, run)))
      yield problem('fitted-log', `It was validated on ${run.name}, which it was fitted to.`, VALIDATE_AGAIN);
  // An entry may have been held to tighter limits than the usual ones, and never to looser ones.
  const {verdict} = judge(scores.runs, scores.simulated);
  const strictest = judge(scores.runs, scores.simulated, scores.thresholds, gripOf(car)).verdict;
  const follows =
    (scores.verdict === verdict || (scores.verdict === 'fail' && strictest === 'fail')) &&
    scores.validated === (scores.verdict === 'pass' && !scores.simulated);
  if (!follows || !isDeepStrictEqual(headlines(scores.runs), scores.headlines))
    yield problem('false-claim', 'Its verdict or its headline does not match its scores.', VALIDATE_AGAIN);
}

/** One simulated log, fitted or held out, makes the set a simulated one. */
export function isSimulated({car, scores}: Omit<CandidateSet, 'claims'>): boolean {
  return isSimulatedCar(car) || [scores, ...(scores?.runs ?? [])].some(source => source?.simulated);
}

/** Everything that keeps a set out, at once. */
export function barProblems(candidate: CandidateSet): GateProblem[] {
  const {car, claims} = candidate;
  const problems = [...ruleProblems(candidate), ...agreementProblems(car)];
  if (claims.kind === 'reference') {
    if (car.label === 'provisional' && !car.identification) return problems;
    const message =
      "A reference set must be provisional and not fitted, because the registry's requirements do not apply to it.";
    return [...problems, problem('false-claim', message, 'Leave out --reference.')];
  }
  if (isSimulated(candidate) !== (claims.kind === 'simulated'))
    problems.push(problem('false-claim', `It is marked as ${claims.kind}, but its logs are not.`, 'Submit it again.'));
  return [...problems, ...provenanceProblems(car), ...validationProblems(candidate)];
}
