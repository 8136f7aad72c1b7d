// What a car is shown to do: the lower end of each identified limit, and no more than its logs reached.
import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Estimate} from '../domain/estimate.js';
import type {Reached} from '../domain/identification.js';
import {parameter, type ParameterName} from '../domain/parameters.js';
import {mapRecord} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {withChanged} from '../domain/vehicle-values.js';
import {GRAVITY, type TyreParameters, type Vehicle} from '../domain/vehicle.js';
import {lateralShare} from '../model/tyre.js';
import {tabulate} from '../signal/rough-statistics.js';
import {rms} from '../signal/statistics.js';
import {commonLock} from './extremes.js';

/** How much of the car's ability a result may use. */
export interface Caution {
  /** The share of each limit that is used. */
  margin?: number;
  /** Take every value as fitted or guessed, whatever the logs reached. */
  bestGuess?: boolean;
  /** The user's word on the top speed, in m/s. */
  vMax?: number;
}

/** A model, and what it may not exceed. */
export interface Proof {
  vehicle: Vehicle;
  /** Radians at the road wheels. */
  lock: number;
  /** Infinite where the model alone is the limit. `cornering` is NaN where nothing shows the grip. */
  caps: Reached;
  margin: number;
}

export const UNCAPPED: Reached = {cornering: Infinity, acceleration: Infinity, braking: Infinity, speed: Infinity};
/** The lower end of an error bar is this many stddevs down. */
export const PROVEN_STDDEVS = 2;
/** m/s². Gentler cornering than this shows no grip. */
const LEAST_CORNERING = 0.1 * GRAVITY;
const LATERAL = ['mu_y0', 'mu_y0_rear'] as const;
// prettier-ignore
const LIMITING: readonly ParameterName[] = [
  ...LATERAL, 'mu_x0', 'mu_x0_rear', 'torque_per_amp', 'current_max', 'regen_current_max', 'torque_stall', 'omega_free',
];

const isGuess = (estimate?: Estimate): boolean => estimate?.label === 'provisional';
const boundOf = (estimate?: Estimate): number =>
  estimate?.label === 'provisional' ? GRAVITY * (estimate.at_least ?? 0) : 0;

function capsOf(car: Car): Reached {
  const estimates = carEstimates(car);
  const reached = car.identification?.reached;
  const shown = Math.max(reached?.cornering ?? 0, ...LATERAL.map(name => boundOf(estimates[name])));
  const isBounded = LATERAL.some(name => isGuess(estimates[name]));
  const cornering = !isBounded ? Infinity : shown >= LEAST_CORNERING ? shown : NaN;
  if (reached) return {...reached, cornering};
  // With no record of the logs, the tyres are trusted along the car as far as their own bound, or as across it.
  const across = Math.min(cornering, GRAVITY * car.vehicle.mu_clip);
  const along = isGuess(estimates.mu_x0) ? boundOf(estimates.mu_x0) || across : Infinity;
  return {cornering, acceleration: along, braking: along, speed: Infinity};
}

/** Each identified limit moved by so many of its stddevs, on its logarithm. */
function shifted(car: Car, stddevs: number): Vehicle {
  const moved = mapRecord(carEstimates(car), (estimate, name) => {
    if (!LIMITING.includes(name) || estimate.label !== 'identified') return undefined;
    return Math.min(estimate.value * Math.exp((stddevs * estimate.stddev) / estimate.value), parameter(name).bounds[1]);
  });
  return withChanged(car.vehicle, moved);
}

/** @param stddevs Positive for the upper end of the error bars. */
export function proofOf(car: Car, {margin = 1, bestGuess, vMax}: Caution = {}, stddevs = -PROVEN_STDDEVS): Proof {
  const vehicle = bestGuess ? car.vehicle : shifted(car, stddevs);
  const caps = bestGuess ? UNCAPPED : capsOf(car);
  return {
    vehicle: {...vehicle, v_max: vMax ?? vehicle.v_max},
    lock: commonLock(car),
    caps: {...caps, speed: vMax === undefined ? caps.speed : Infinity},
    margin,
  };
}

export const showsGrip = (car: Car): boolean => !Number.isNaN(capsOf(car).cornering);

export function requireGrip(car: Car, {bestGuess}: Caution): void {
  if (bestGuess || showsGrip(car)) return;
  throw new Refusal(
    'no-grip-shown',
    `No log shows how hard ${car.name} can corner: its friction of ${car.vehicle.mu_clip.toFixed(2)} is a guess.`,
    `${car.identification && !car.identification.reached ? 'Fit its logs again, or drive' : 'Drive'} a skidpad or circle-to-slip and fit that. To use the guess at your own risk, add --best-guess.`,
  );
}

/** Forces of a linear tyre, over the new peak. */
const DEMANDS = tabulate(12, i => (i + 1) / 10);
const CURVATURE_STEP = 0.05;

/** A lower peak would bend the whole curve. A sharper knee keeps it on the fitted one for as long as it can. */
function lowered(tyre: TyreParameters, ratio: number): TyreParameters {
  const {shape_c: C, curvature_e: fitted} = tyre;
  const force = (peak: number, E: number, demand: number): number =>
    peak * lateralShare({B: 1 / (C * peak), C, E}, -demand * ratio);
  const miss = (E: number): number =>
    rms(DEMANDS.map(at => force(ratio, E, at) / Math.min(force(1, fitted, at), ratio) - 1));
  let best = fitted;
  while (best - CURVATURE_STEP >= parameter('curvature_e').bounds[0] && miss(best - CURVATURE_STEP) < miss(best))
    best -= CURVATURE_STEP;
  return {...tyre, mu_y0: ratio * tyre.mu_y0, curvature_e: best};
}

/**
 * A model that has no more grip than is proven, for a tool that takes tyres and no separate limit. Both axles lose the
 * same share, so that the car keeps its balance.
 */
export function provenVehicle({vehicle, caps, margin}: Proof): Vehicle {
  const ratio = margin * Math.min(caps.cornering / GRAVITY / vehicle.mu_clip, 1);
  const along = (margin * Math.max(caps.acceleration, caps.braking)) / GRAVITY;
  const [front, rear] = [vehicle.tyre_front, vehicle.tyre_rear].map(tyre => ({
    ...lowered(tyre, ratio),
    mu_x0: Math.min(margin * tyre.mu_x0, Math.max(along, ratio * tyre.mu_y0)),
  }));
  return {...vehicle, tyre_front: front, tyre_rear: rear, mu_clip: ratio * vehicle.mu_clip};
}
