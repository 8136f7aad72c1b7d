// A car's limits against speed: the g-g-v diagram that a speed profile and the exports are made from.
import type {Reached} from '../domain/identification.js';
import {instantModel} from '../model/trim.js';
import {tabulate} from '../signal/rough-statistics.js';
import {interpolate} from '../signal/series.js';
import {
  clearOfLock,
  cornersToLimit,
  curvatureOf,
  flatOut,
  largestWhere,
  runsStraight,
  straightLimit,
  topSpeed,
  withUnlimitedMotor,
  withUnlimitedTraction,
} from './extremes.js';
import type {Proof} from './proof.js';

/** In m/s², m/s and 1/m. The accelerations along the car leave out the drag. */
export interface Envelope {
  cornering: {
    /** What the tyres give, also at a speed where the steering's lock would keep the car from using it. */
    grip(speed: number): number;
    /** The tightest path that the car holds. */
    curvature(speed: number): number;
  };
  acceleration: {tyres: number; motor(speed: number): number};
  braking: number;
  speed: number;
  /** The deceleration per speed squared. */
  drag: number;
}

/** m/s. The car turns as tightly at this speed as it ever does. */
export const CRAWL = 0.5;
const TABLE_SPEEDS = 10;
/** Of an oversteering car's critical speed. Nearer to it, the car holds almost no corner. */
const BELOW_CRITICAL = 0.9;

function corneringOf({vehicle, lock, caps, margin}: Proof, top: number): Envelope['cornering'] {
  const model = instantModel(withUnlimitedMotor(vehicle));
  const slowest = clearOfLock(vehicle, lock);
  const isStable = runsStraight(model, slowest / BELOW_CRITICAL);
  const last = isStable ? Math.max(top, slowest) : top;
  // Densest at low speeds, where the limit passes from the lock to the tyres.
  const time = tabulate(TABLE_SPEEDS, i =>
    i === 0 ? CRAWL : 3 * CRAWL * (last / (3 * CRAWL)) ** ((i - 1) / (TABLE_SPEEDS - 2)),
  ).sort();
  const curvatures = time.map(speed => Math.max(0, ...cornersToLimit(model, speed, lock).map(curvatureOf)));
  const accelerations = {time, value: curvatures.map((curvature, i) => curvature * time[i] ** 2)};
  const grip = (speed: number): number =>
    margin * Math.min(caps.cornering, interpolate(accelerations, Math.max(speed, slowest)));
  return {
    grip,
    // Between two speeds, a straight line is too high in one of these and not in the other.
    curvature: speed =>
      Math.min(
        interpolate({time, value: curvatures}, speed),
        Math.min(interpolate(accelerations, speed), grip(speed)) / speed ** 2,
      ),
  };
}

function speedOf({vehicle, caps, margin}: Proof): number {
  const model = instantModel(withUnlimitedMotor(vehicle));
  const top = Math.min(topSpeed(vehicle), margin * caps.speed);
  return BELOW_CRITICAL * largestWhere(top / BELOW_CRITICAL, speed => runsStraight(model, speed));
}

export function envelopeOf(proof: Proof): Envelope {
  const {vehicle, caps, margin} = proof;
  const speed = speedOf(proof);
  const motor = flatOut(withUnlimitedTraction({...vehicle, drag_coeff: 0}));
  const time = tabulate(2 * TABLE_SPEEDS + 1, i => (vehicle.v_max * i) / (2 * TABLE_SPEEDS));
  const pull = {time, value: time.map(at => Math.max(motor(Math.max(at, 2 * CRAWL)), 0))};
  return {
    cornering: corneringOf(proof, speed),
    acceleration: {
      tyres: margin * Math.min(caps.acceleration, straightLimit(vehicle, 'throttle')),
      motor: at => interpolate(pull, at),
    },
    braking: margin * Math.min(caps.braking, straightLimit(vehicle, 'brake')),
    speed,
    drag: vehicle.drag_coeff / vehicle.mass,
  };
}

/** Metres: the tightest circle that the car turns. */
export const turningRadius = ({cornering}: Envelope): number => 1 / cornering.curvature(CRAWL);

/** The highest steady speed on a path of this curvature. */
export function speedOn({cornering, speed: top}: Envelope, curvature: number): number {
  return largestWhere(top, speed => Math.abs(curvature) <= cornering.curvature(speed));
}

/** Whether the steering's lock limits a corner at this speed before the tyres do. */
export function isLockLimited({cornering}: Envelope, speed: number): boolean {
  return speed ** 2 * cornering.curvature(speed) < 0.98 * cornering.grip(speed);
}

/** m/s: a usual speed through a corner of an indoor track. */
export const USUAL_SPEED = 4;

/** One figure for each limit. */
export function limitsOf({cornering, acceleration, braking, speed}: Envelope): Reached {
  return {
    cornering: cornering.grip(Math.min(USUAL_SPEED, speed)),
    acceleration: Math.min(acceleration.tyres, acceleration.motor(0)),
    braking,
    speed,
  };
}
