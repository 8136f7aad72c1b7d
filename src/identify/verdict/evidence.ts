// What the car was made to do, as seen in the fitted model's motion. A value is claimed only where this reaches it.
import type {Reached} from '../../domain/identification.js';
import type {Values} from '../../domain/parameters.js';
import {groupsBy, recordOf} from '../../domain/records.js';
import {type AxleName, AXLES, GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import {TRACE_STEP} from '../../estimator/traces.js';
import {withBallast} from '../../model/ballast.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {tyreOf} from '../../model/tyre.js';
import type {Channel} from '../../sensors/sensors.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {heldAt} from '../../signal/series.js';
import {lengthOf, runs} from '../../signal/spans.js';
import type {SignalName, Trajectory} from '../../signal/trajectory.js';
import type {CarWindow, PreparedLog} from '../data/dataset.js';

export interface Replayed {
  window: CarWindow;
  log: PreparedLog;
  trajectory: Trajectory<SignalName>;
  dt: number;
}

/** The model at one scored instant. */
export interface Moment extends Pick<Replayed, 'window' | 'log'> {
  time: number;
  read(signal: SignalName): number;
}

export interface Evidence {
  /** The largest of each that was held for a while. */
  lateralG: number;
  forwardG: number;
  reached: Reached;
  /** Speed times yaw rate, which leaves out the sideways jolt of a steering step. */
  corneringG: number;
  /** Of the path, in 1/m. */
  curvature: number;
  slip: Record<AxleName, number>;
  /** The force that a linear tyre would give at that slip, over the grip. At 1 the curve has bent by about a fifth. */
  slipDemand: Record<AxleName, number>;
  steeringSteps: number;
  steerRate: number;
  /** Seconds: the longest that the servo stayed at its rate limit. */
  longestSlew: number;
  steerAngle: number;
  /** Something tells the drive force: a motor current or an acceleration command. */
  knowsForce: boolean;
  hasMotorCurrent: boolean;
  /** In g, with the force, the wheel speed and the ground speed all known. */
  slipTestG: number;
  seconds: Record<'coasting' | 'spinning' | 'currentLimited' | 'curveLimited' | 'brakeLimited', number>;
}

/** The share of a limit from which the model is at it. */
export const AT_LIMIT = 0.999;
/** A level counts once it has been held this many seconds in all. */
const HELD = 0.4;
export const SLIP_DEMAND_AT_LIMIT = 1.1;
/** Radians within so many seconds: quicker than any ramp. */
const STEERING_STEP = {angle: 0.02, within: 0.025, apart: 0.3};
/** m/s². */
const NEARLY = {straight: 1.5, noForce: 0.1, limited: 0.2};
/** m/s. */
const CLEAR_SPIN = 0.1;

export function momentsOf(replayed: readonly Replayed[]): Moment[] {
  return replayed.flatMap(({window, log, trajectory, dt}) =>
    Array.from({length: Math.floor((window.to - window.from) / TRACE_STEP)}, (_, i): Moment => {
      const time = window.from + (i + 0.5) * TRACE_STEP;
      const step = Math.round((time - window.start) / dt);
      return {window, log, time, read: signal => trajectory[signal][step]};
    }),
  );
}

function heldLevel(moments: readonly Moment[], level: (moment: Moment) => number): number {
  const levels = tabulate(moments.length, i => Math.abs(level(moments[i])) || 0);
  return levels.sort().at(-Math.round(HELD / TRACE_STEP)) ?? 0;
}

function countSteeringSteps(replayed: readonly Replayed[], gain: number): number {
  let count = 0;
  for (const {window} of replayed.filter(({window}) => !window.steady)) {
    for (let at = window.from - STEERING_STEP.within; at < window.to; at += STEERING_STEP.within) {
      const change = heldAt(window.steer, at + STEERING_STEP.within) - heldAt(window.steer, at);
      if (gain * Math.abs(change) < STEERING_STEP.angle) continue;
      count++;
      at += STEERING_STEP.apart;
    }
  }
  return count;
}

export function isTractionLimited({log: {tractionWindow: hint}, time, read}: Moment, values: Values): boolean {
  const hinted = hint !== undefined && time >= hint.from && time <= hint.to;
  return hinted || Math.abs(values.wheel_spin * read('excess')) > CLEAR_SPIN;
}

function secondsOfEach(moments: readonly Moment[], vehicle: Vehicle, values: Values): Evidence['seconds'] {
  const seconds = {coasting: 0, spinning: 0, currentLimited: 0, curveLimited: 0, brakeLimited: 0};
  const fullCurrent = (vehicle.torque_per_amp * vehicle.current_max) / vehicle.wheel_radius;
  for (const moment of moments) {
    const {window, read} = moment;
    if (Math.abs(read('ay')) > NEARLY.straight) continue;
    const shortfall = read('asked') - read('motor');
    const atFullCurrent = read('motor') * (vehicle.mass + window.ballastMass) > AT_LIMIT * fullCurrent;
    if (isTractionLimited(moment, values)) seconds.spinning += TRACE_STEP;
    else if (shortfall > NEARLY.limited) seconds[atFullCurrent ? 'currentLimited' : 'curveLimited'] += TRACE_STEP;
    else if (shortfall < -NEARLY.limited) seconds.brakeLimited += TRACE_STEP;
    else if (window.source.drive !== DriveKind.SpeedChange && Math.abs(read('motor')) < NEARLY.noForce)
      seconds.coasting += TRACE_STEP;
  }
  return seconds;
}

function showsWheelSlip({source, channels}: CarWindow): boolean {
  const has = (name: Channel): boolean => channels.some(({channel}) => channel === name);
  return has('wheel_speed') && (has('pose_along') || has('scan_along') || source.speed === SpeedKind.RollingWheels);
}

const slipOf = (moments: readonly Moment[], axle: AxleName): number =>
  heldLevel(moments, ({read}) => read(axle === 'front' ? 'slipFront' : 'slipRear'));

function slipDemand(moments: readonly Moment[], vehicle: Vehicle, axle: AxleName): number {
  const byLoad = groupsBy(moments, ({window}) => window.ballastMass).map(own => {
    const {B, C} = tyreOf(withBallast(vehicle, own[0].window.ballastMass), axle);
    return B * C * slipOf(own, axle);
  });
  return Math.max(0, ...byLoad);
}

/** The ballast masses with which a tyre was taken to its limit. */
export function loadsAtLimit(moments: readonly Moment[], vehicle: Vehicle): number[] {
  return groupsBy(moments, ({window}) => window.ballastMass)
    .filter(own => AXLES.some(axle => slipDemand(own, vehicle, axle) >= SLIP_DEMAND_AT_LIMIT))
    .map(([{window}]) => window.ballastMass);
}

export function gatherEvidence(
  replayed: readonly Replayed[],
  moments: readonly Moment[],
  vehicle: Vehicle,
  values: Values,
): Evidence {
  const slews = runs(moments.length, i => Math.abs(moments[i].read('steerRate')) > AT_LIMIT * vehicle.steer_rate_max);
  const slipTests = moments.filter(({window}) => showsWheelSlip(window));
  const peak = (signal: SignalName): number =>
    moments.reduce((most, {read}) => Math.max(most, Math.abs(read(signal)) || 0), 0);
  const cornering = heldLevel(moments, ({read}) => read('ay'));
  // It counts where both the force on the car and the change of its speed show it.
  const gain = (sign: number): number =>
    heldLevel(moments, ({read}) =>
      Math.max(Math.min(sign * read('ax'), sign * (read('ax') + read('vy') * read('yawRate'))), 0),
    );
  return {
    lateralG: cornering / GRAVITY,
    reached: {cornering, acceleration: gain(1), braking: gain(-1), speed: heldLevel(moments, ({read}) => read('vx'))},
    forwardG: heldLevel(moments, ({read}) => read('ax')) / GRAVITY,
    corneringG: heldLevel(moments, ({read}) => read('yawRate') * read('vx')) / GRAVITY,
    curvature: heldLevel(moments, ({read}) => read('yawRate') / read('vx')),
    slip: recordOf(AXLES, axle => slipOf(moments, axle)),
    slipDemand: recordOf(AXLES, axle => slipDemand(moments, vehicle, axle)),
    steeringSteps: countSteeringSteps(replayed, values.steer_gain),
    steerRate: peak('steerRate'),
    longestSlew: TRACE_STEP * Math.max(0, ...slews.map(lengthOf)),
    steerAngle: peak('steer'),
    knowsForce: replayed.some(({window}) => window.source.drive !== DriveKind.SpeedChange),
    hasMotorCurrent: replayed.some(({window}) => window.source.drive === DriveKind.MotorCurrent),
    slipTestG: heldLevel(slipTests, ({read}) => read('ax')) / GRAVITY,
    seconds: secondsOfEach(moments, vehicle, values),
  };
}
