// What the car can do at the most, read off the double-track model.
import {roadWheelAngle, steeringCalibration} from '../model/steering.js';
import type {Car} from '../domain/car.js';
import type {Vehicle} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import type {State} from '../model/state.js';
import {settledCorner} from '../model/steady-state.js';

const UNLIMITED = 1e6;
/** The motor reads the wheel speeds of the step before, so it takes a few instants to agree with the tyres. */
const INSTANTS = {count: 20, seconds: 1e-9};
const BISECTIONS = 40;
/** In radians. A sweep halves its step where the car lets go, down to the finest. */
const STEER_STEP = {first: 0.02, finest: 0.0002};
/** A stable car turns by no more than this many times what its geometry says. */
const TOUCH = {steer: 0.0001, mostGain: 20};

export function withUnlimitedMotor(vehicle: Vehicle): Vehicle {
  const limits = {accel_max: UNLIMITED, v_max: UNLIMITED, current_max: UNLIMITED};
  return {...vehicle, ...limits, torque_stall: UNLIMITED, omega_free: UNLIMITED, pack_internal_resistance: 0};
}

export function withUnlimitedTraction(vehicle: Vehicle): Vehicle {
  const [front, rear] = [vehicle.tyre_front, vehicle.tyre_rear].map(tyre => ({...tyre, mu_x0: UNLIMITED}));
  return {...vehicle, tyre_front: front, tyre_rear: rear, h_cog: 0};
}

/** The acceleration against speed in a straight line on a full pack: negative for the brake. */
export function flatOut(vehicle: Vehicle, pedal: 'throttle' | 'brake'): (speed: number) => number {
  const model = new Model({...vehicle, v_max: UNLIMITED});
  const input = {steer: 0, accel: pedal === 'throttle' ? UNLIMITED : -UNLIMITED};
  return speed => {
    const state = model.start({vx: speed});
    for (let i = 0; i < INSTANTS.count; i++) model.step(state, input, INSTANTS.seconds);
    return state.ax;
  };
}

/** Where the resistance matches the motor, or the car's speed limit if that comes first. */
export function topSpeed(vehicle: Vehicle): number {
  const acceleration = flatOut(vehicle, 'throttle');
  let [reached, beyond] = [0, vehicle.v_max];
  if (acceleration(beyond) > 0) return beyond;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (reached + beyond) / 2;
    if (acceleration(middle) > 0) reached = middle;
    else beyond = middle;
  }
  return reached;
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

/** Past its critical speed an oversteering car answers a touch of steering with a spin, or with a lasting drift. */
export function runsStraight(model: Model, speed: number): boolean {
  const corner = settledCorner(model, speed, TOUCH.steer);
  const kinematic = (speed * TOUCH.steer) / (model.vehicle.lf + model.vehicle.lr);
  return corner !== undefined && corner.yawRate < TOUCH.mostGain * kinematic;
}

/** Steady corners at one speed, each harder than the last, up to the hardest that the car can hold. */
export function cornersToLimit(model: Model, speed: number, lock: number, firstStep = STEER_STEP.first): State[] {
  if (!runsStraight(model, speed)) return [];
  const corners: State[] = [];
  let [steer, step] = [0, firstStep];
  while (step >= STEER_STEP.finest && steer < lock) {
    const last = corners.at(-1);
    const further = Math.min(steer + step, lock);
    const corner = settledCorner(model, speed, further, last);
    if (!corner) {
      step /= 2;
      continue;
    }
    if (centripetal(corner) <= (last ? centripetal(last) : 0)) break;
    corners.push(corner);
    steer = further;
  }
  return corners;
}
