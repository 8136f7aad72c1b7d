// What a car can do at the most, read off the double-track model.
import {roadWheelAngle, steeringCalibration} from '../model/steering.js';
import type {Car} from '../domain/car.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import type {State} from '../model/state.js';
import {INSTANT, trimmedCorner} from '../model/trim.js';

const UNLIMITED = 1e6;
/** The motor reads the wheel speeds of the step before, so it takes a few instants to agree with the tyres. */
const INSTANTS = 6;
const BISECTIONS = 30;
/** In radians. A sweep halves its step where the car lets go, down to the finest. */
const STEER_STEP = {first: 0.02, finest: 0.0002};
/** The tyres are the limit from this many times the speed at which full lock would use all their grip. */
const CLEAR_OF_LOCK = 1.3;
/** m/s: fast enough for the rolling resistance to have set in. */
const LAUNCH_SPEED = 1;

export function withUnlimitedMotor(vehicle: Vehicle): Vehicle {
  const limits = {accel_max: UNLIMITED, v_max: UNLIMITED, current_max: UNLIMITED};
  return {...vehicle, ...limits, torque_stall: UNLIMITED, omega_free: UNLIMITED, pack_internal_resistance: 0};
}

export function withUnlimitedTraction(vehicle: Vehicle): Vehicle {
  const [front, rear] = [vehicle.tyre_front, vehicle.tyre_rear].map(tyre => ({...tyre, mu_x0: UNLIMITED}));
  return {...vehicle, tyre_front: front, tyre_rear: rear, h_cog: 0};
}

/** The largest value from 0 to `most` of which `holds` is true, where it is true of all smaller ones. */
export function largestWhere(most: number, holds: (value: number) => boolean): number {
  let [reached, beyond] = [0, most];
  if (holds(beyond)) return beyond;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (reached + beyond) / 2;
    if (holds(middle)) reached = middle;
    else beyond = middle;
  }
  return reached;
}

function onStraight(model: Model, speed: number, accel: number): State {
  const state = model.start({vx: speed});
  for (let i = 0; i < INSTANTS; i++) model.step(state, {steer: 0, accel}, INSTANT);
  return state;
}

/** The acceleration against speed at full throttle, in a straight line on a full pack. */
export function flatOut(vehicle: Vehicle): (speed: number) => number {
  const model = new Model({...vehicle, v_max: UNLIMITED});
  return speed => onStraight(model, speed, UNLIMITED).ax;
}

/** m/s², positive and without drag. Harder than this, an axle's wheels spin or lock, and can no longer steer the car. */
export function straightLimit(vehicle: Vehicle, pedal: 'throttle' | 'brake'): number {
  const model = new Model({...withUnlimitedMotor(vehicle), drag_coeff: 0});
  const at = (asked: number): State => onStraight(model, LAUNCH_SPEED, pedal === 'brake' ? -asked : asked);
  const grips = ({driveDelivered, driveDemanded}: State): boolean => !(driveDelivered / driveDemanded < 1 - 1e-9);
  return Math.abs(at(largestWhere(5 * GRAVITY, asked => grips(at(asked)))).ax);
}

/** Where the resistance matches the motor, or the car's speed limit if that comes first. */
export function topSpeed(vehicle: Vehicle): number {
  const acceleration = flatOut(vehicle);
  return largestWhere(vehicle.v_max, speed => acceleration(speed) > 0);
}

/** How far the road wheels turn each way, as positive angles: to the stop, or to the servo's clip where a log met it. */
export function steeringLock({vehicle, identification}: Car): {left: number; right: number} {
  const calibration = steeringCalibration(identification);
  const reach = (command: number): number =>
    Math.min(vehicle.steer_max, Number.isFinite(command) ? Math.abs(roadWheelAngle(calibration, command)) : Infinity);
  return {left: reach(calibration.commandMax), right: reach(calibration.commandMin)};
}

/** The lock that holds in both directions. */
export function commonLock(car: Car): number {
  const {left, right} = steeringLock(car);
  return Math.min(left, right);
}

export const centripetal = ({vx, yawRate}: State): number => vx * yawRate;

/** Of the path of the centre of gravity, in 1/m. */
export const curvatureOf = ({vx, vy, yawRate}: State): number => yawRate / Math.hypot(vx, vy);

/** Past its critical speed an oversteering car spins at a touch of the steering. */
export const runsStraight = (model: Model, speed: number): boolean => trimmedCorner(model, speed, 0) !== undefined;

/** Steady corners at one speed, each harder than the last, up to the hardest that the car can hold. */
export function cornersToLimit(model: Model, speed: number, lock: number, firstStep = STEER_STEP.first): State[] {
  let last = trimmedCorner(model, speed, 0);
  const corners: State[] = [];
  for (let [steer, step] = [0, firstStep]; last && step >= STEER_STEP.finest && steer < lock;) {
    const further = Math.min(steer + step, lock);
    const corner = trimmedCorner(model, speed, further, last);
    if (!corner) {
      step /= 2;
      continue;
    }
    if (centripetal(corner) <= centripetal(last)) break;
    corners.push((last = corner));
    steer = further;
  }
  return corners;
}

/** The lowest speed at which the tyres limit a corner, and not the steering's lock. */
export function clearOfLock({mu_clip, lf, lr}: Vehicle, lock: number): number {
  return CLEAR_OF_LOCK * Math.sqrt((mu_clip * GRAVITY * (lf + lr)) / Math.tan(lock));
}
