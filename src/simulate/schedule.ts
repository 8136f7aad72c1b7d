import type {Manoeuvre, Shape, Step} from '../documents/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import {GRAVITY} from '../domain/vehicle.js';
import {resistance, understeerGradient} from '../model/chassis.js';
import {interpolate} from '../signal/series.js';
import {clamp, sumOf} from '../signal/statistics.js';
import {type AssumedCar, commandFor, type Sizing, traction, type Units, unitsOf} from './scaling.js';

/** One /drive message. With neither `speed` nor `accel` nothing is sent, and the car coasts. */
export interface SetPoint {
  /** The command, in the car's own unit. */
  steer: number;
  speed?: number;
  accel?: number;
}

export const isSent = ({speed, accel}: SetPoint): boolean => speed !== undefined || accel !== undefined;

/** Point `i` is sent at `i / rate` seconds. */
export interface Schedule {
  rate: number;
  points: SetPoint[];
}

/** From a parked start to a standstill. */
export interface Run {
  name: string;
  repeat: number;
  schedule: Schedule;
}

const LONGEST_SCHEDULE_SECONDS = 1200;
/** Long enough for a fit to read the sensors' biases. */
const PARKED_SECONDS = 2;
const STANDSTILL_SECONDS = 1.5;
export const STOPPING_GRIP = 0.4;
const MOST_GRIP_USED = 0.95;

function requireShortEnough(seconds: number): void {
  if (seconds <= LONGEST_SCHEDULE_SECONDS) return;
  const problem = `The schedule lasts at least ${Math.ceil(seconds)} s, and the limit is ${LONGEST_SCHEDULE_SECONDS} s.`;
  throw new Refusal('limit-exceeded', problem, 'Shorten it, or split it into several logs.');
}

/** `unit` is what 1 means in the shape. */
function shapeAt(shape: Shape | undefined, unit: number, start: number, elapsed: number, seconds: number): number {
  if (shape === undefined) return start;
  if (typeof shape === 'number') return shape * unit;
  if ('ramp' in shape) return start + ((shape.ramp * unit - start) * elapsed) / seconds;
  if ('sine' in shape) return start + shape.sine * unit * Math.sin(2 * Math.PI * shape.hz * elapsed);
  const meanHz = shape.from_hz + ((shape.to_hz - shape.from_hz) * elapsed) / (2 * seconds);
  return start + shape.chirp * unit * Math.sin(2 * Math.PI * meanHz * elapsed);
}

/** Where the next step starts from: a swing leaves its centre as it was. */
function levelAfter(shape: Shape | undefined, unit: number, start: number): number {
  return typeof shape === 'object' && !('ramp' in shape) ? start : shapeAt(shape, unit, start, 1, 1);
}

function scheduleOf(steps: readonly Step[], assumed: AssumedCar, units: Units): Schedule {
  const {vehicle, speedCommand, rate} = assumed;
  const points: SetPoint[] = [];
  // While coasting or open loop the speed is an estimate, so that the next ramp starts near the car's real speed.
  const level: {angle: number; speed: number; accel?: number} = {angle: 0, speed: 0};
  const stop: Step[] = [{grip: STOPPING_GRIP, speed: {ramp: 0}}, {seconds: STANDSTILL_SECONDS}];

  for (const step of [{seconds: PARKED_SECONDS}, ...steps, ...stop]) {
    const coasts = typeof step.speed === 'string';
    const speed = typeof step.speed === 'string' ? undefined : step.speed;
    const finalSpeed = Math.min(levelAfter(speed, units.speed, level.speed), units.topSpeed);
    const seconds = step.seconds ?? Math.abs(finalSpeed - level.speed) / (step.grip! * units.traction);
    requireShortEnough(points.length / rate + seconds);
    const count = Math.max(Math.round(seconds * rate), 1);
    const openLoop = step.accel !== undefined || (step.speed === undefined && level.accel !== undefined);

    for (let i = 1; i <= count; i++) {
      const at = (shape: Shape | undefined, unit: number, start: number): number =>
        shapeAt(shape, unit, start, i / rate, count / rate);
      const steer = commandFor(assumed, at(step.steer, units.steer, level.angle));
      if (coasts || openLoop) {
        const accel = coasts ? undefined : at(step.accel, 1, level.accel ?? 0);
        const pushed = Math.min(accel ?? 0, units.traction);
        level.speed = Math.max(level.speed + (pushed - resistance(vehicle, level.speed) / vehicle.mass) / rate, 0);
        points.push({steer, accel});
      } else {
        const wanted = clamp(at(speed, units.speed, level.speed), 0, units.topSpeed);
        points.push({steer, speed: wanted * speedCommand});
      }
    }
    level.angle = levelAfter(step.steer, units.steer, level.angle);
    level.accel = openLoop ? levelAfter(step.accel, 1, level.accel ?? 0) : undefined;
    if (!coasts && !openLoop) level.speed = finalSpeed;
  }
  return {rate, points};
}

/** A manoeuvre's runs for one car, at one size. */
export function runsOf(manoeuvre: Manoeuvre, assumed: AssumedCar, sizing: Sizing): Run[] {
  const units = unitsOf(manoeuvre, assumed, sizing);
  return manoeuvre.runs.flatMap(({name, mirror, repeat, steps}) => {
    const sides = mirror ? {[`${name}-left`]: 1, [`${name}-right`]: -1} : {[name]: 1};
    return Object.entries(sides).map(([sided, sign]) => ({
      name: sided,
      repeat,
      schedule: scheduleOf(steps, assumed, {...units, steer: sign * units.steer}),
    }));
  });
}

/**
 * The commands that would take the car along a route, for a rehearsal.
 * @param route The curvature in 1/m, and the speed, against the distance.
 */
export function scheduleAlong(route: Record<'curvature' | 'speed', Series>, assumed: AssumedCar): Schedule {
  const {vehicle, speedCommand, rate} = assumed;
  const {lf, lr, mu_clip} = vehicle;
  const understeer = understeerGradient(vehicle);
  const parked = (seconds: number): SetPoint[] =>
    Array.from({length: seconds * rate}, () => ({steer: commandFor(assumed, 0), speed: 0}));
  const points = parked(PARKED_SECONDS);
  const end = route.speed.time.at(-1)!;
  const ramp = STOPPING_GRIP * traction(vehicle);
  for (let [along, speed] = [0, 0]; along < end; along += speed / rate) {
    requireShortEnough(points.length / rate);
    speed = Math.min(interpolate(route.speed, along), Math.sqrt(2 * ramp * Math.min(along, end - along)) + ramp / rate);
    const curvature = interpolate(route.curvature, along);
    // A single track on tyres whose force is tanh of the slip.
    const used = clamp((speed ** 2 * curvature) / (mu_clip * GRAVITY), -MOST_GRIP_USED, MOST_GRIP_USED);
    const angle = Math.atan((lf + lr) * curvature) + understeer * mu_clip * GRAVITY * Math.atanh(used);
    points.push({steer: commandFor(assumed, angle), speed: speed * speedCommand});
  }
  return {rate, points: [...points, ...parked(STANDSTILL_SECONDS)]};
}

export function durationOf({points, rate}: Schedule): number {
  return points.length / rate;
}

/** The runs one after another, as one log holds them. */
export function joinRuns(runs: readonly Run[], times = 1): Schedule {
  requireShortEnough(times * sumOf(runs, run => run.repeat * durationOf(run.schedule)));
  const once = runs.flatMap(run => Array.from({length: run.repeat}, () => run.schedule.points).flat());
  return {rate: runs[0].schedule.rate, points: Array.from({length: times}, () => once).flat()};
}

/** Seconds in which the nominal car closes a gap to its speed set-point. */
const FEEDFORWARD_SECONDS = 0.15;
/** m/s², so that a car which is faster than nominal stops too. */
const HOLDING_BRAKE = -2;

/** The accelerations that would give a nominal car the schedule's speeds. Nothing corrects the real one. */
export function asOpenLoop({rate, points}: Schedule, {vehicle, speedCommand}: AssumedCar): Schedule {
  let speed = 0;
  const converted = points.map(point => {
    const drag = resistance(vehicle, speed) / vehicle.mass;
    let {accel} = point;
    if (point.speed !== undefined) {
      const closing = (point.speed / speedCommand - speed) / Math.max(FEEDFORWARD_SECONDS, 1 / rate);
      accel = clamp(closing + drag, -vehicle.decel_max, vehicle.accel_max);
      if (point.speed === 0) accel = Math.min(accel, HOLDING_BRAKE);
    }
    speed = Math.max(speed + ((accel ?? 0) - drag) / rate, 0);
    return {steer: point.steer, accel};
  });
  return {rate, points: converted};
}
