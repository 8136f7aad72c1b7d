// The excitation that each value needs. Without it a fit still returns a number, often a narrow and wrong one.
import {accelerationText} from '../../domain/estimate.js';
import {type Excitation, parameter, type Parameter} from '../../domain/parameters.js';
import {GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import type {Shortfall} from '../../estimator/label-rule.js';
import {staticAxleLoad} from '../../model/chassis.js';
import {AT_LIMIT, type Evidence, SLIP_DEMAND_AT_LIMIT} from './evidence.js';

export interface Circumstances extends Evidence {
  vehicle: Vehicle;
  /** The ballast masses with which a tyre was taken to its limit on this floor, in an earlier fit too. */
  loadsAtLimit: number[];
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
  /** How much worse the logs fit with each limit raised by `MORE`, in units of cost. */
  costOfMore: Record<keyof typeof MORE, number>;
}

/** Factors on the servo's rate limit and on the forward grip. A limit is found only if the logs rule out a higher one. */
export const MORE = {rate: 3, grip: 1.2};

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
  /** Four stddevs. */
  costOfMore: 8,
  slipTestG: 0.25,
  coastingSeconds: 2,
  limitedSeconds: 0.25,
};
/** A force plateau above this share of the tyres' grip could be the grip. */
const CLEAR_OF_GRIP = 0.8;

/** Of what was reached, as a lower bound on a limit. A rate limit that clips only the top of a step looks like a slower servo. */
const PROVEN_SHARE = {rate: 0.7, current: 0.95};

const servoLag = ({steer_damping, steer_bandwidth}: Vehicle): number => (2 * steer_damping) / steer_bandwidth;
const STOCK_SERVO_LAG = (2 * parameter('steer_damping').typical) / parameter('steer_bandwidth').typical;
const fromG = (level: number): string => accelerationText(GRAVITY * level);
/** Rounded down, so that it never reads as the level that is needed. */
const belowNeeded = (level: number, needed: number): string =>
  `${accelerationText(Math.floor(10 * GRAVITY * level) / 10)} in the logs, and ${fromG(needed)} is needed`;
const unless = (met: boolean, why: string, atLeast: number | false = false): Shortfall | undefined =>
  met ? undefined : {why, ...(atLeast !== false && {at_least: atLeast})};

/** The axle's own where it has its own value, and otherwise whichever axle went further. */
function slipDemandFor({slipDemand, separate}: Circumstances, {name, front}: Parameter): number {
  if (front) return slipDemand.rear;
  return separate.has(`${name}_rear`) ? slipDemand.front : Math.max(slipDemand.front, slipDemand.rear);
}

/** The tyres that the value describes. */
function tyresFor({separate}: Circumstances, {name, front}: Parameter): string {
  return front ? 'rear tyres' : separate.has(`${name}_rear`) ? 'front tyres' : 'tyres';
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
  unless(corneringG >= NEEDED.corneringG, `The car corners at only ${belowNeeded(corneringG, NEEDED.corneringG)}.`);

const REQUIREMENTS: Record<Excitation, Requirement> = {
  cornering,
  // A slow car shows its steering by the circle that it drives.
  turning: (seen, entry) => (seen.curvature >= NEEDED.curvature ? undefined : cornering(seen, entry)),
  'logged command': ({commandDerived}) =>
    unless(
      !commandDerived,
      "The steering command was calculated from the odometry, so its scale depends on the driver's wheelbase setting. Record /drive.",
    ),
  'independent speed': ({twoSpeeds}) =>
    unless(twoSpeeds, 'The logs have no pose, so the reported speed cannot be compared with the true speed.'),
  'lateral limit': (seen, entry) =>
    unless(
      slipDemandFor(seen, entry) >= SLIP_DEMAND_AT_LIMIT,
      `The ${tyresFor(seen, entry)} do not reach their lateral friction limit in the logs. The car corners at up to ${fromG(seen.lateralG)}.`,
      seen.lateralG >= NEEDED.corneringG && seen.lateralG,
    ),
  'past the limit': (seen, entry) =>
    unless(
      slipDemandFor(seen, entry) >= NEEDED.slipDemandForShape,
      `The ${tyresFor(seen, entry)} do not slide enough in the logs to show the peak of the tyre curve. The car corners at up to ${fromG(seen.lateralG)}.`,
    ),
  'two loads': ({loadsAtLimit: loads, vehicle}) =>
    unless(
      Math.max(...loads) - Math.min(...loads) >= NEEDED.loadChange * vehicle.mass,
      'This needs logs in which the car slides with two different masses.',
    ),
  'steering steps': ({steeringSteps}) =>
    unless(steeringSteps >= NEEDED.steeringSteps, 'The logs have too few sudden steering changes.'),
  // The yaw rate is the same whichever of the lags comes first. A slow servo may be the filter's doing, and excuses none.
  'quick IMU': ({imuFilter, vehicle}) =>
    unless(
      imuFilter < NEEDED.filterShare * Math.min(servoLag(vehicle), STOCK_SERVO_LAG),
      `The IMU smooths its readings over ${imuFilter.toFixed(3)} s. The fit cannot separate this from the lag of the servo or the tyres. Set the IMU's low-pass filter to 40 Hz or more.`,
    ),
  'rate limit': ({steerRate, longestSlew, costOfMore, isDescribed, vehicle}) =>
    unless(
      steerRate > AT_LIMIT * vehicle.steer_rate_max,
      'The servo never reaches its rate limit in the logs.',
      PROVEN_SHARE.rate * steerRate,
    ) ??
    unless(
      costOfMore.rate > NEEDED.costOfMore && (isDescribed || longestSlew >= NEEDED.slewLags * servoLag(vehicle)),
      'The servo stays at its rate limit for too short a time. A servo with a lower bandwidth would give the same logs.',
      PROVEN_SHARE.rate * steerRate,
    ),
  'known force': ({knowsForce}) =>
    unless(
      knowsForce,
      'The drive force is unknown. Record the motor current and the wheel speed, both at a high rate.',
    ),
  'wheel slip': ({slipTestG}) =>
    unless(
      slipTestG >= NEEDED.slipTestG,
      `While both wheel speed and ground speed are measured, the car accelerates at only ${belowNeeded(slipTestG, NEEDED.slipTestG)}.`,
    ),
  'wheel spin': ({seconds, forwardG, costOfMore}) =>
    unless(
      seconds.spinning >= NEEDED.limitedSeconds && costOfMore.grip > NEEDED.costOfMore,
      'The logs show no clear wheel spin on a straight.',
      forwardG >= NEEDED.slipTestG && forwardG,
    ),
  coasting: ({seconds}) =>
    unless(
      seconds.coasting >= NEEDED.coastingSeconds,
      `The logs show less than ${NEEDED.coastingSeconds} s of rolling straight with no throttle.`,
    ),
  'motor current': ({hasMotorCurrent, forwardG}) =>
    unless(hasMotorCurrent, 'No log has both the motor current and a wheel speed at a high rate.') ??
    unless(forwardG >= NEEDED.corneringG, `The car accelerates at only ${belowNeeded(forwardG, NEEDED.corneringG)}.`),
  'current limit': ({seconds, vehicle}, {name}) => {
    const [held, limit] =
      name === 'current_max'
        ? [seconds.currentLimited, vehicle.current_max]
        : [seconds.brakeLimited, vehicle.regen_current_max];
    return (
      unless(held >= NEEDED.limitedSeconds, 'The logs do not show the motor current staying at this limit.') ??
      unless(
        !couldBeGrip(vehicle, limit),
        'The drive force stops rising, but the cause may be tyre slip, and not the current limit.',
        PROVEN_SHARE.current * limit,
      )
    );
  },
  'torque curve': ({seconds}) =>
    unless(seconds.curveLimited >= NEEDED.limitedSeconds, 'The logs do not show the motor near its top speed.'),
};

/** What the logs lack for this parameter, if anything. */
export function missingExcitation(entry: Parameter, seen: Circumstances): Shortfall | undefined {
  return entry.needs?.map(need => REQUIREMENTS[need](seen, entry)).find(Boolean);
}
