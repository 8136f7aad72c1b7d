import type {Manoeuvre} from '../documents/manoeuvre.js';
import {type Steering, roadWheelAngle} from '../model/steering.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {staticAxleLoad} from '../model/chassis.js';
import {clamp} from '../signal/statistics.js';

/** The car as whoever writes its schedule believes it to be. */
export interface AssumedCar {
  vehicle: Vehicle;
  steering: Steering;
  /** The speed to ask for, per m/s wanted. */
  speedCommand: number;
  /** Commands a second. */
  rate: number;
}

export interface Sizing {
  /** Of the circle's radius, or of the length that it takes to reach a straight's speed. 1 is as written. */
  size: number;
  /** Multiplies every speed. */
  pace: number;
  /** m/s, of the car and of its command alike. */
  top_speed: number;
}

/** What 1 means in a manoeuvre's steps. */
export interface Units {
  steer: number;
  speed: number;
  /** m/s² that the driven tyres and the motor can give. */
  traction: number;
  topSpeed: number;
}

/** Nearer its no-load speed than this, a motor hardly accelerates the car. */
const USABLE_MOTOR_SPEED = 0.85;
const ANGLE_SEARCH_STEP = 0.002;

/** Walks out from the centre, since a curved map may turn back. An angle out of reach gives the nearest command. */
export function commandFor({steering, vehicle}: AssumedCar, wanted: number): number {
  const angle = clamp(wanted, -vehicle.steer_max, vehicle.steer_max);
  const side = Math.sign(angle - steering.steer_offset);
  const stride = (side * ANGLE_SEARCH_STEP) / steering.steer_gain;
  for (let command = 0; ; command += stride) {
    const [here, next] = [roadWheelAngle(steering, command), roadWheelAngle(steering, command + stride)];
    if (!(side * (next - here) > 0)) return clamp(command, steering.commandMin, steering.commandMax);
    if (side * (next - angle) >= 0) return command + (stride * (angle - here)) / (next - here);
  }
}

/** The angle that the wheels reach on both sides. */
export function lock(assumed: AssumedCar): number {
  return Math.min(...[-1, 1].map(side => side * roadWheelAngle(assumed.steering, commandFor(assumed, side * Math.PI))));
}

export function traction(vehicle: Vehicle): number {
  const {mass, layout, tyre_front: front, tyre_rear: rear} = vehicle;
  const tyres =
    (layout === '2WD_rear' ? 0 : front.mu_x0 * staticAxleLoad(vehicle, 'front')) +
    (layout === '2WD_front' ? 0 : rear.mu_x0 * staticAxleLoad(vehicle, 'rear'));
  const motor = Math.min(vehicle.torque_stall, vehicle.torque_per_amp * vehicle.current_max) / vehicle.wheel_radius;
  return Math.min(tyres / mass, motor / mass, vehicle.accel_max);
}

export function unitsOf({scale}: Manoeuvre, assumed: AssumedCar, {size, pace, top_speed: allowed}: Sizing): Units {
  const {vehicle, speedCommand} = assumed;
  const reachable = Math.min(vehicle.v_max, USABLE_MOTOR_SPEED * vehicle.omega_free * vehicle.wheel_radius);
  const common = {traction: traction(vehicle), topSpeed: Math.min(allowed, allowed / speedCommand, reachable)};
  if (scale.straight)
    return {...common, steer: 1, speed: pace * Math.min(scale.straight * Math.sqrt(size), common.topSpeed)};
  if (!scale.circle) return {...common, steer: 1, speed: pace, topSpeed: Infinity};
  const steer = Math.min(Math.atan(Math.tan(scale.circle) / size), lock(assumed));
  const radius = (vehicle.lf + vehicle.lr) / Math.tan(steer);
  const grip = Math.min(vehicle.tyre_front.mu_y0, vehicle.tyre_rear.mu_y0);
  return {...common, steer, speed: pace * Math.sqrt(grip * GRAVITY * radius)};
}
