import type {Car} from '../domain/car.js';
import type {FittedLog} from '../domain/identification.js';
import type {Values} from '../domain/parameters.js';
import {identityOf, type Recording} from '../domain/recording.js';
import {mapRecord} from '../domain/records.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Steering} from '../model/steering.js';
import {inDriverOf} from '../recording/driver-change.js';
import type {ReadOptions} from '../recording/read-options.js';
import {keptSpans} from '../recording/same-driving.js';
import {replay, type Replay, type ReplayInputs} from '../replay/replay.js';
import {GRID_STEP} from '../signal/grid.js';
import {knownSamples} from '../signal/series.js';
import {quantile} from '../signal/statistics.js';
import {measuredChannels, modelledChannels, rounded, scaleOf, scoreChannels, smoothedLike} from './channels.js';
import {contender, steeringFor} from './contenders.js';
import {ghostOf, horizonErrors} from './horizon.js';
import {type MeasuredRun, measureRun} from './measured-run.js';
import {heldOutValues} from './own-values.js';
import {type Channels, errorsOf, type ModelId, type RunScore, type RunTrace} from './validation.js';

/** A recording, and how it was read and driven where that is worth keeping. */
export interface HeldOutLog extends Recording, Pick<ReplayInputs, 'keepsDropouts'> {
  readWith?: ReadOptions;
  ballastMass?: number;
  /** The values in which it differs from the car, where they are known already. */
  own?: Partial<Values>;
}

/** The share of a run that lies under the lateral acceleration which it is said to reach. */
const REACHED_QUANTILE = 0.98;

function inputsOf(car: Car, log: HeldOutLog, run: MeasuredRun): ReplayInputs {
  // A fitted clip is better than the one that this log suggests.
  const steer = (car.identification?.command_limits && log.unclippedSteer) ?? log.steer;
  return {steer, speed: knownSamples(run.time, run.speed), keepsDropouts: log.keepsDropouts};
}

function replayRun(car: Car, log: HeldOutLog, run: MeasuredRun, id: ModelId): {motion: Replay; channels: Channels} {
  const driven = contender(id, car, log.ballastMass ?? 0, log.readWith?.steering?.gain);
  const motion = replay(driven.model, driven.calibration, inputsOf(car, log, run), run.time);
  return {motion, channels: modelledChannels(run, driven, motion)};
}

/** Replays one log with each model, the judged one first. */
export function scoreRun(car: Car, log: HeldOutLog, ids: readonly ModelId[]): {score: RunScore; trace: RunTrace} {
  const {readWith = {}, ballastMass = 0} = log;
  const own = log.own ?? heldOutValues(car, log);
  const run = measureRun(car, log, own);
  const {time, scored, pose} = run;
  const measured = measuredChannels(run);
  const replays = ids.map(id => ({id, ...replayRun(car, log, run, id)}));

  const cornering = measured.yaw_rate.map((rate, i) => Math.abs(rate * run.speed[i])).filter((_, i) => scored[i]);

  const score: RunScore = {
    ...identityOf(log),
    read_with: readWith,
    kept: keptSpans(log),
    ballast_mass: ballastMass,
    own_values: mapRecord(own, rounded),
    seconds: rounded(cornering.length * GRID_STEP),
    speed_from: run.speedFrom,
    yaw_rate_from: run.yawRateFrom,
    ay_reached: rounded(quantile(cornering, REACHED_QUANTILE)),
    models: replays.map(({id, motion, channels}) => ({
      model: id,
      channels: scoreChannels(run, measured, channels),
      spins: motion.spins.filter(at => scored[Math.round(at / GRID_STEP)]).length,
      horizon: horizonErrors(run, motion),
    })),
  };
  const [{motion, channels: modelled}] = replays;
  return {score, trace: {time, scored, steer: motion.steer, measured, modelled, pose, ghost: ghostOf(run, motion)}};
}

/**
 * A fitted log's errors by the same measure, with the values that the fit found for it. There are none for a log that
 * validation would refuse, or whose yaw rate is steady: any tyres would score well on that.
 */
export function fittedErrors(car: Car, log: HeldOutLog, fitted: FittedLog): FittedLog['errors'] {
  const {own, ballast_mass: ballastMass} = fitted;
  const identification = car.identification!;
  const inLog = {...car, identification: {...identification, parameters: {...identification.parameters, ...own}}};
  const run = orRefusal(() => measureRun(inLog, log, {}));
  if (run instanceof Refusal) return undefined;
  const measured = measuredChannels(run);
  const yawRates = measured.yaw_rate.filter((_, i) => run.scored[i]);
  if (scaleOf('yaw_rate', yawRates).steady) return undefined;
  return errorsOf(scoreChannels(run, measured, replayRun(inLog, {...log, ballastMass}, run, 'L2').channels));
}

/** Any model, as the yaw rate that it gives at each time. */
export type YawRateModel = (steering: Steering, inputs: ReplayInputs, time: Float64Array) => Float64Array;

/** The error of each model on a held-out log, by the measure that a car is validated with. */
export function yawRateErrors(car: Car, given: HeldOutLog, models: readonly YawRateModel[]): number[] {
  const log = inDriverOf(car.identification, given);
  const run = measureRun(car, log, heldOutValues(car, log));
  const measured = measuredChannels(run);
  const steering = steeringFor(car, log.readWith?.steering?.gain);
  return models.map(model => {
    const yawRate = smoothedLike(run, 'yawRate', model(steering, inputsOf(car, log, run), run.time));
    return errorsOf(scoreChannels(run, measured, {...measured, yaw_rate: yawRate})).yaw_rate!;
  });
}
