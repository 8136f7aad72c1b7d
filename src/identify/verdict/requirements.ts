// The excitation that each value needs. Without it a fit still returns a number, often a narrow and wrong one.
import {significant} from '../../domain/estimate.js';
import {frontNameOf} from '../../domain/parameters.js';
import {GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import {staticAxleLoad} from '../../model/chassis.js';
import type {Shortfall} from '../label-rule.js';
import {type Evidence, SLIP_DEMAND_AT_LIMIT} from './evidence.js';

export interface Circumstances extends Evidence {
  vehicle: Vehicle;
  /** The names of the rear tyre's own values. */
  separate: ReadonlySet<string>;
  /** A log's command was worked back from its odometry. */
  commandDerived: boolean;
}

type Requirement = (seen: Circumstances, name: string) => Shortfall | undefined;

const NEEDED = {
  corneringG: 0.1,
  /** 1/m. */
  curvature: 0.2,
  slipDemandForShape: 1.5,
  loadChange: 0.05,
  steeringSteps: 2,
  slipTestG: 0.25,
  coastingSeconds: 2,
  limitedSeconds: 0.25,
};
/** A force plateau above this share of the tyres' grip could be the grip. */
const CLEAR_OF_GRIP = 0.8;

/** A rate limit that clips only the top of a step looks like a slower servo. */
const PROVEN_SHARE_OF_RATE = 0.7;

const g = (level: number): string => `${significant(level, 2)} g`;
const unless = (met: boolean, shortfall: Shortfall): Shortfall | undefined => (met ? undefined : shortfall);

/** The axle's own where it has its own value, and otherwise whichever axle went further. */
function slipDemandFor({slipDemand, separate}: Circumstances, name: string): number {
  if (frontNameOf(name)) return slipDemand.rear;
  return separate.has(`${name}_rear`) ? slipDemand.front : Math.max(slipDemand.front, slipDemand.rear);
}

function drivenGrip(vehicle: Vehicle, mu: number): number {
  const axle = vehicle.layout === '2WD_rear' ? 'rear' : 'front';
  return mu * (vehicle.layout === '4WD' ? vehicle.mass * GRAVITY : staticAxleLoad(vehicle, axle));
}

export function couldBeGrip(vehicle: Vehicle, current: number): boolean {
  const grip = drivenGrip(vehicle, Math.min(vehicle.tyre_front.mu_y0, vehicle.tyre_rear.mu_y0));
  return (current * vehicle.torque_per_amp) / vehicle.wheel_radius > CLEAR_OF_GRIP * grip;
}

const cornering: Requirement = ({corneringG}) =>
  unless(corneringG >= NEEDED.corneringG, {why: `The logs corner at no more than ${g(corneringG)}.`});

/** A slow car shows its steering by the circle that it drives. */
const turning: Requirement = (seen, name) => (seen.curvature >= NEEDED.curvature ? undefined : cornering(seen, name));

const loggedCommand: Requirement = ({commandDerived}) =>
  unless(!commandDerived, {
    why: "The command was worked back from the odometry, so its scale rests on the driver's wheelbase setting. Record /drive.",
  });

const lateralGrip: Requirement = (seen, name) =>
  unless(slipDemandFor(seen, name) >= SLIP_DEMAND_AT_LIMIT, {
    why: `The logs reach ${g(seen.lateralG)}, short of this tyre's limit.`,
    ...(seen.lateralG >= NEEDED.corneringG && {at_least: seen.lateralG}),
  });

const curveShape: Requirement = (seen, name) =>
  unless(slipDemandFor(seen, name) >= NEEDED.slipDemandForShape, {
    why: `The logs reach ${g(seen.lateralG)}, and do not go round the bend of this tyre's curve.`,
  });

const loadSensitivity: Requirement = ({loadsAtLimit, vehicle}) =>
  unless(Math.max(...loadsAtLimit) - Math.min(...loadsAtLimit) >= NEEDED.loadChange * vehicle.mass, {
    why: 'The logs do not reach the limit at two different masses.',
  });

const transients: Requirement = ({steeringSteps}) =>
  unless(steeringSteps >= NEEDED.steeringSteps, {why: 'The steering never moves quickly enough to show it.'});

const loadedTransients: Requirement = (seen, name) => transients(seen, name) ?? cornering(seen, name);

const rateLimit: Requirement = (seen, name) =>
  transients(seen, name) ??
  unless(seen.steerRate > 0.999 * seen.vehicle.steer_rate_max, {
    why: 'The servo never reaches its rate limit.',
    at_least: PROVEN_SHARE_OF_RATE * seen.steerRate,
  });

const knownForce: Requirement = ({knowsForce}) =>
  unless(knowsForce, {
    why: 'Nothing in the logs tells the drive force: record the motor current beside a fast wheel speed.',
  });

const wheelSlip: Requirement = (seen, name) =>
  knownForce(seen, name) ??
  unless(seen.slipTestG >= NEEDED.slipTestG, {
    why: `With both wheel speed and ground speed known, the logs accelerate at no more than ${g(seen.slipTestG)}.`,
  });

const traction: Requirement = ({seconds, forwardG}) =>
  unless(seconds.spinning >= NEEDED.limitedSeconds, {
    why: 'The wheels never spin on a straight.',
    ...(forwardG >= NEEDED.slipTestG && {at_least: forwardG}),
  });

const resistance: Requirement = (seen, name) =>
  knownForce(seen, name) ??
  unless(seen.seconds.coasting >= NEEDED.coastingSeconds, {why: 'The car does not coast on a straight.'});

const motorConstant: Requirement = ({hasMotorCurrent, forwardG}) =>
  unless(hasMotorCurrent, {why: 'The logs have no motor current beside a fast wheel speed.'}) ??
  unless(forwardG >= NEEDED.corneringG, {why: `The logs accelerate at no more than ${g(forwardG)}.`});

function currentLimit(kind: 'currentLimited' | 'brakeLimited', name: 'current_max' | 'regen_current_max'): Requirement {
  return ({seconds, vehicle}) =>
    unless(seconds[kind] >= NEEDED.limitedSeconds, {
      why: 'The motor controller is never seen to hold the current at this limit.',
    }) ??
    unless(!couldBeGrip(vehicle, vehicle[name]), {
      why: 'The force levels off, but so near the grip that the tyres may be the limit.',
      at_least: 0.95 * vehicle[name],
    });
}

const torqueCurve: Requirement = ({seconds}) =>
  unless(seconds.curveLimited >= NEEDED.limitedSeconds, {
    why: 'The car is never asked for more speed than its motor can reach.',
  });

const REQUIREMENTS: Record<string, Requirement> = {
  c_alpha_f: cornering,
  c_alpha_r: cornering,
  steer_gain: (seen, name) => loggedCommand(seen, name) ?? turning(seen, name),
  c_kappa: wheelSlip,
  mu_y0: lateralGrip,
  mu_x0: traction,
  k_mu: loadSensitivity,
  shape_c: curveShape,
  curvature_e: curveShape,
  relax_length: loadedTransients,
  izz: loadedTransients,
  steer_bandwidth: transients,
  steer_damping: transients,
  steer_delay: transients,
  steer_rate_max: rateLimit,
  roll_resist: resistance,
  drag_coeff: resistance,
  torque_per_amp: motorConstant,
  current_max: currentLimit('currentLimited', 'current_max'),
  regen_current_max: currentLimit('brakeLimited', 'regen_current_max'),
  torque_stall: torqueCurve,
  omega_free: torqueCurve,
};

/** What the logs lack for this parameter, if anything. */
export function missingExcitation(name: string, seen: Circumstances): Shortfall | undefined {
  return REQUIREMENTS[frontNameOf(name) ?? name]?.(seen, name);
}
