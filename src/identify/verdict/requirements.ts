// The excitation that each value needs. Without it a fit still returns a number, often a narrow and wrong one.
import {significant} from '../../domain/estimate.js';
import type {Excitation, Parameter} from '../../domain/parameters.js';
import {GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import type {Shortfall} from '../../estimator/label-rule.js';
import {staticAxleLoad} from '../../model/chassis.js';
import {AT_LIMIT, type Evidence, SLIP_DEMAND_AT_LIMIT} from './evidence.js';

export interface Circumstances extends Evidence {
  vehicle: Vehicle;
  /** The names of the rear tyre's own values. */
  separate: ReadonlySet<string>;
  /** A log's command was worked back from its odometry. */
  commandDerived: boolean;
  /** A log has both a speed and a pose. */
  twoSpeeds: boolean;
  /** Seconds: the time constant of the IMU's own filter, by its noise or by the fit. */
  imuFilter: number;
  /** What is left of the turning is noise, and not something that the model lacks. */
  isDescribed: boolean;
}

type Requirement = (seen: Circumstances, entry: Parameter) => Shortfall | undefined;

const NEEDED = {
  corneringG: 0.1,
  /** 1/m. */
  curvature: 0.2,
  slipDemandForShape: 1.5,
  loadChange: 0.05,
  steeringSteps: 2,
  /** Of the servo's own lag. */
  filterShare: 0.4,
  slewLags: 3,
  slipTestG: 0.25,
  coastingSeconds: 2,
  limitedSeconds: 0.25,
};
/** A force plateau above this share of the tyres' grip could be the grip. */
const CLEAR_OF_GRIP = 0.8;

/** Of what was reached, as a lower bound on a limit. A rate limit that clips only the top of a step looks like a slower servo. */
const PROVEN_SHARE = {rate: 0.7, current: 0.95};

const servoLag = ({steer_damping, steer_bandwidth}: Vehicle): number => (2 * steer_damping) / steer_bandwidth;
const g = (level: number): string => `${significant(level, 2)} g`;
const unless = (met: boolean, why: string, atLeast: number | false = false): Shortfall | undefined =>
  met ? undefined : {why, ...(atLeast !== false && {at_least: atLeast})};

/** The axle's own where it has its own value, and otherwise whichever axle went further. */
function slipDemandFor({slipDemand, separate}: Circumstances, {name, front}: Parameter): number {
  if (front) return slipDemand.rear;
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
  unless(corneringG >= NEEDED.corneringG, `The logs corner at no more than ${g(corneringG)}.`);

const REQUIREMENTS: Record<Excitation, Requirement> = {
  cornering,
  // A slow car shows its steering by the circle that it drives.
  turning: (seen, entry) => (seen.curvature >= NEEDED.curvature ? undefined : cornering(seen, entry)),
  'logged command': ({commandDerived}) =>
    unless(
      !commandDerived,
      "The command was worked back from the odometry, so its scale rests on the driver's wheelbase setting. Record /drive.",
    ),
  'independent speed': ({twoSpeeds}) =>
    unless(twoSpeeds, 'No pose measures the speed over the ground to compare it with.'),
  'lateral limit': (seen, entry) =>
    unless(
      slipDemandFor(seen, entry) >= SLIP_DEMAND_AT_LIMIT,
      `The logs reach ${g(seen.lateralG)}, short of this tyre's limit.`,
      seen.lateralG >= NEEDED.corneringG && seen.lateralG,
    ),
  'past the limit': (seen, entry) =>
    unless(
      slipDemandFor(seen, entry) >= NEEDED.slipDemandForShape,
      `The logs reach ${g(seen.lateralG)}, and this tyre does not slide enough to show the top of its curve.`,
    ),
  'two loads': ({loadsAtLimit: loads, vehicle}) =>
    unless(
      Math.max(...loads) - Math.min(...loads) >= NEEDED.loadChange * vehicle.mass,
      'The logs do not reach the limit at two different masses.',
    ),
  'steering steps': ({steeringSteps}) =>
    unless(steeringSteps >= NEEDED.steeringSteps, 'The steering never moves quickly enough to show it.'),
  // The yaw rate is the same whichever of the lags comes first.
  'quick IMU': ({imuFilter, vehicle}) =>
    unless(
      imuFilter < NEEDED.filterShare * servoLag(vehicle),
      `The IMU smooths its readings over ${Math.round(1000 * imuFilter)} ms, which cannot be told from a lag of the servo or the tyres. Set its low-pass filter to 40 Hz or more.`,
    ),
  'rate limit': ({steerRate, longestSlew, isDescribed, vehicle}) =>
    unless(
      steerRate > AT_LIMIT * vehicle.steer_rate_max,
      'The servo never reaches its rate limit.',
      PROVEN_SHARE.rate * steerRate,
    ) ??
    unless(
      isDescribed || longestSlew >= NEEDED.slewLags * servoLag(vehicle),
      'The servo is at its rate limit too briefly to tell that from a slower servo.',
      PROVEN_SHARE.rate * steerRate,
    ),
  'known force': ({knowsForce}) =>
    unless(
      knowsForce,
      'Nothing in the logs tells the drive force: record the motor current beside a fast wheel speed.',
    ),
  'wheel slip': ({slipTestG}) =>
    unless(
      slipTestG >= NEEDED.slipTestG,
      `With both wheel speed and ground speed known, the logs accelerate at no more than ${g(slipTestG)}.`,
    ),
  'wheel spin': ({seconds, forwardG}) =>
    unless(
      seconds.spinning >= NEEDED.limitedSeconds,
      'The wheels never spin on a straight.',
      forwardG >= NEEDED.slipTestG && forwardG,
    ),
  coasting: ({seconds}) => unless(seconds.coasting >= NEEDED.coastingSeconds, 'The car does not coast on a straight.'),
  'motor current': ({hasMotorCurrent, forwardG}) =>
    unless(hasMotorCurrent, 'The logs have no motor current beside a fast wheel speed.') ??
    unless(forwardG >= NEEDED.corneringG, `The logs accelerate at no more than ${g(forwardG)}.`),
  'current limit': ({seconds, vehicle}, {name}) => {
    const [held, limit] =
      name === 'current_max'
        ? [seconds.currentLimited, vehicle.current_max]
        : [seconds.brakeLimited, vehicle.regen_current_max];
    return (
      unless(held >= NEEDED.limitedSeconds, 'The motor controller is never seen to hold the current at this limit.') ??
      unless(
        !couldBeGrip(vehicle, limit),
        'The force levels off, but so near the grip that the tyres may be the limit.',
        PROVEN_SHARE.current * limit,
      )
    );
  },
  'torque curve': ({seconds}) =>
    unless(
      seconds.curveLimited >= NEEDED.limitedSeconds,
      'The car is never asked for more speed than its motor can reach.',
    ),
};

/** What the logs lack for this parameter, if anything. */
export function missingExcitation(entry: Parameter, seen: Circumstances): Shortfall | undefined {
  return entry.needs?.map(need => REQUIREMENTS[need](seen, entry)).find(Boolean);
}
