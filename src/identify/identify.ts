import {isKnown} from '../documents/car-labels.js';
import type {DrivetrainChoice, Identification} from '../domain/identification.js';
import {namesWhere, type Values} from '../domain/parameters.js';
import type {Progress} from '../domain/progress.js';
import type {Recording} from '../domain/recording.js';
import type {Span} from '../domain/series.js';
import {emptySession, type Session, type SignalHints} from '../domain/session.js';
import {startPool} from '../estimator/pool.js';
import {priorMeans} from '../estimator/space.js';
import type {Host} from '../host/host.js';
import {inDriverOf, showsServoMap} from '../recording/driver-change.js';
import {isSameDriving, usedOf, withoutRepeats} from '../recording/same-driving.js';
import {conclude} from './conclude.js';
import {cutWindows, type FitLog, prepareLog} from './data/dataset.js';
import type {FitOutcome} from './outcome.js';
import {withoutImpossibleBench} from './search/bench-check.js';
import {drivetrainFindings, withPreload} from './search/drivetrain.js';
import {inTodaysDriver} from './search/earlier-driver.js';
import {carPriors} from './search/priors.js';
import {search} from './search/search.js';
import {leastGrip, startingValues} from './search/starting-values.js';

export interface IdentifyRequest {
  logs: readonly FitLog[];
  session: Session;
  /** A fit to start from. What the new logs do not determine is kept. */
  earlier?: Identification;
  /** The logs are of another floor than the earlier fit's, so its grip and stiffness do not carry over. */
  isNewFloor?: boolean;
  /** Score only every Nth sample of each sensor. */
  sampleStride?: number;
  progress?: Progress;
}

/** A typical fit is half done after this many iterations. */
const HALFWAY_ITERATIONS = 8;

function drivetrainOf({session, earlier}: IdentifyRequest): DrivetrainChoice {
  const known = earlier?.drivetrain;
  return {
    layout: session.layout ?? known?.layout ?? '4WD',
    differential: session.differential ?? known?.differential ?? 'open',
    basis: session.differential ? 'given' : (known?.basis ?? 'assumed'),
    layout_basis: session.layout ? 'given' : known ? (known.layout_basis ?? 'given') : 'assumed',
  };
}

/** Fits the L2 model to all the logs as one problem, and labels every value. */
export async function identify(host: Host, request: IdentifyRequest): Promise<FitOutcome> {
  const {isNewFloor = false, progress} = request;
  // The car gets the driver's settings of the last log that shows them.
  const today = request.logs.map(({recording}) => recording).findLast(showsServoMap);
  const {earlier, findings: converted} = inTodaysDriver(request.earlier, today);
  const {session, findings: setAside} = withoutImpossibleBench(request.session);
  const asked = drivetrainOf(request);
  const inToday = request.logs.map(log => ({...log, recording: inDriverOf(today, log.recording)}));
  const {distinct, findings: repeats} = withoutRepeats(inToday, ({recording}) => recording, 'warning');
  const given = new Set(
    namesWhere(({name, spread}) => name in session.fixed || (spread === 0 && isKnown(earlier, name))),
  );
  const wasFitted = ({recording}: FitLog): boolean =>
    earlier?.logs.some(other => isSameDriving(other, usedOf(recording))) ?? false;
  let iterations = 0;
  const onIteration = (activity: string): void => progress?.(1 - 0.5 ** (++iterations / HALFWAY_ITERATIONS), activity);

  // The layout decides what the wheel sensors measure, so another drivetrain starts from the logs again. It gives nothing if it loses.
  async function fitAs(
    drivetrain: DrivetrainChoice,
    tried: DrivetrainChoice[],
    restart?: Values,
  ): Promise<FitOutcome | undefined> {
    const logs = distinct.map(log => prepareLog(log, drivetrain.layout, wasFitted(log)));
    const priors = carPriors(session, logs, earlier);
    const guess = startingValues(logs, priorMeans(priors), name => priors[name].spread > 0 && !isKnown(earlier, name));
    const start = restart ?? (drivetrain.differential === 'lsd' ? withPreload(guess) : guess);
    const pool = await startPool(host, cutWindows(logs, guess, request.sampleStride ?? 1));
    try {
      const result = await search({
        pool,
        logs,
        priors,
        start,
        leastGrip: leastGrip(logs, guess),
        given,
        drivetrain,
        tried,
        earlier,
        isNewFloor,
        onIteration,
      });
      if (!result.hasWon) return undefined;
      const {challenger} = result;
      const notes = [...setAside, ...converted, ...drivetrainFindings(asked, result.drivetrain), ...repeats];
      return (
        (challenger && (await fitAs(challenger.choice, [...tried, drivetrain], challenger.start))) ??
        (await conclude({session, earlier}, logs, result, notes))
      );
    } finally {
      pool.close();
    }
  }
  return (await fitAs(asked, []))!;
}

/** What a fit of this log alone would score. Throws the refusal that it would meet. */
export function fittableSpans(recording: Recording, {steering}: SignalHints): Span[] {
  const logs = [prepareLog({recording}, '4WD', false)];
  const priorMean = priorMeans(carPriors({...emptySession(), steering}, logs));
  const guess = startingValues(logs, priorMean, () => true);
  return cutWindows(logs, guess, 1);
}
