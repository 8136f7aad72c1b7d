import {Refusal} from '../domain/refusal.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {DEFAULT_STEP, Model} from '../model/model.js';
import type {State} from '../model/state.js';
import {askedAngle, type Steering} from '../model/steering.js';
import {stableStep} from '../model/step-size.js';
import {withUnlimitedMotor} from '../pace/extremes.js';
import {tabulate} from '../signal/rough-statistics.js';
import {clamp} from '../signal/statistics.js';
import {BODY_SIGNALS, emptyTrajectory, type Trajectory} from '../signal/trajectory.js';
import {holdStill, isCrawling, rollWithoutSlip, slide, STICKING_SPEED} from './beyond-the-core.js';
import {type Drive, Drivetrain} from './drivetrain.js';
import {durationOf, type Schedule, type SetPoint} from './schedule.js';

/** The true car, from a /drive message to its motion. */
export interface TrueCar extends Drive {
  vehicle: Vehicle;
  steering: Steering;
  /** The floor's rise along x and y. */
  slope: {slope_x: number; slope_y: number};
}

const DRIVE_SIGNALS = ['steer', 'wheelSpeed', 'current', 'packCurrent', 'voltage'] as const;

/** At the centre of gravity, at every step. `wheelSpeed` is the driven rims' in m/s. */
export type TrueMotion = Trajectory<(typeof DRIVE_SIGNALS)[number]> & {
  /** rad/s, FL FR RL RR. */
  omega: Float64Array[];
};

function wantsToMove({speed = 0, accel = 0}: SetPoint): boolean {
  return speed > 0 || accel > 0;
}

function record(motion: TrueMotion, n: number, state: State, drivetrain: Drivetrain): void {
  for (const signal of BODY_SIGNALS) motion[signal][n] = state[signal];
  motion.yaw[n] -= 2 * Math.PI * Math.round((state.yaw - motion.yaw[n - 1]) / (2 * Math.PI));
  motion.steer[n] = state.steer;
  motion.wheelSpeed[n] = drivetrain.wheelSpeed;
  motion.current[n] = drivetrain.current;
  motion.packCurrent[n] = drivetrain.motor.packCurrent;
  motion.voltage[n] = drivetrain.motor.voltage;
  for (let wheel = 0; wheel < 4; wheel++) motion.omega[wheel][n] = drivetrain.shaft.omega[wheel];
}

/** Drives the L2 core from rest at the origin, heading along x. */
export function drive(plant: TrueCar, schedule: Schedule, longestStep = DEFAULT_STEP): TrueMotion {
  const {points, rate} = schedule;
  // The drivetrain applies the command's and the motor's limits itself. They must not cap a spinning wheel's pull on its tyre.
  const model = new Model(
    {...withUnlimitedMotor(plant.vehicle), decel_max: Number.MAX_VALUE, regen_current_max: Number.MAX_VALUE},
    'L2',
  );
  const fastest = points.reduce((most, {speed = 0}) => Math.max(most, speed), 0);
  const dt = Math.min(longestStep, stableStep(model, fastest), stableStep(model, 0));
  const time = tabulate(Math.ceil(durationOf(schedule) / dt) + 1, n => n * dt);
  const motion = {
    ...emptyTrajectory(time, DRIVE_SIGNALS),
    omega: [0, 1, 2, 3].map(() => new Float64Array(time.length)),
  };
  const state = model.start();
  const drivetrain = new Drivetrain(plant.vehicle, plant, dt);
  const input = {steer: 0, accel: 0};
  let sliding = false;
  const indexAt = (time: number): number => clamp(Math.floor(time * rate), 0, points.length - 1);
  const commands = {time: new Float64Array(), value: Float64Array.from(points, ({steer}) => steer)};
  const asked = askedAngle(plant.steering, commands).value;
  const {slope_x, slope_y} = plant.slope;

  for (let n = 1; n < motion.time.length; n++) {
    // Inputs are held over a step, so they are read at its middle.
    const middle = (n - 0.5) * dt;
    const point = points[indexAt(middle)];
    input.steer = asked[indexAt(middle - plant.steering.steer_delay)];
    input.accel = drivetrain.demand(point);
    if (sliding) slide(state, plant.vehicle, dt);
    else model.step(state, input, dt);
    // Gravity moves the car, and no accelerometer feels it.
    const [cos, sin] = [Math.cos(state.yaw), Math.sin(state.yaw)];
    state.vx -= state.vx > STICKING_SPEED ? GRAVITY * dt * (slope_x * cos + slope_y * sin) : 0;
    state.vy -= GRAVITY * dt * (slope_y * cos - slope_x * sin);
    if (!sliding && isCrawling(state, plant.vehicle)) rollWithoutSlip(state, plant.vehicle, motion.vy[n - 1], dt);
    const parked: boolean = (sliding || !wantsToMove(point)) && Math.hypot(state.vx, state.vy) < STICKING_SPEED;
    if (parked) holdStill(state);
    sliding = !parked && (sliding || state.vx < 0);
    drivetrain.follow(state, parked);
    record(motion, n, state, drivetrain);
  }
  motion.voltage[0] = motion.voltage[1];
  if (!Number.isFinite(state.x + state.vx))
    throw new Refusal('diverged', 'The simulation of this car diverged.', 'Check its values for a wrong unit.');
  return motion;
}

/** The first time that the car slid sideways faster than it went forwards. */
export function spunAt({time, vx, vy}: TrueMotion): number | undefined {
  const index = vx.findIndex((forward, i) => Math.abs(vy[i]) > Math.max(forward, 10 * STICKING_SPEED));
  return index < 0 ? undefined : time[index];
}
