// f1tenth_gym and f1tenth_simulator share one model: a single track on linear tyres, with an ideal drive.
import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import {Refusal} from '../domain/refusal.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import {missingValues, requireValues} from '../model/tiers.js';
import {centripetal, commonLock, cornersToLimit, flatOut, topSpeed} from './envelope.js';
import {BRAKING_PARAMETERS, MOTOR_PARAMETERS, TRACTION_PARAMETERS} from './provisional.js';
import {type ExportOptions, TARGET_GRAVITY} from './target.js';

/** m/s: a usual speed through a corner of an indoor track. */
export const DEFAULT_MATCH_SPEED = 4;
/** m/s: fast enough for the rolling resistance to have set in. */
const LAUNCH_SPEED = 1;
/** The power-limited drive of the gym takes as long as the car to reach this share of its top speed. */
const MATCHED_SHARE = 0.8;
const SPEED_SLICES = 100;

export const ROAD_WHEEL_NOTE =
  'Steering is the road-wheel angle. On the car, a /drive command is that angle only once `slipx-id export vesc` has corrected the driver.';

interface Drive {
  acceleration: number;
  braking: number;
  topSpeed: number;
  /** Above it, the acceleration falls as 1 / speed. */
  switchSpeed: number;
}

export interface SingleTrack extends Drive {
  friction: number;
  /** Per radian, per unit of friction and of the axle's load. */
  stiffnessFront: number;
  stiffnessRear: number;
  uses: string[];
  notes: string[];
}

function modelledDrive(vehicle: Vehicle): Drive {
  const throttle = flatOut(vehicle, 'throttle');
  const top = topSpeed(vehicle);
  const acceleration = throttle(Math.min(LAUNCH_SPEED, top / 2));
  const goal = MATCHED_SHARE * top;
  let seconds = 0;
  for (let i = 0.5; i < SPEED_SLICES; i++) seconds += goal / SPEED_SLICES / throttle((goal * i) / SPEED_SLICES);
  // That drive reaches the goal after (switch² + goal²) / (2 · acceleration · switch) seconds.
  const unhindered = acceleration * seconds;
  const switchSpeed = unhindered > goal ? unhindered - Math.sqrt(unhindered ** 2 - goal ** 2) : top;
  return {acceleration, braking: -flatOut(vehicle, 'brake')(LAUNCH_SPEED), topSpeed: top, switchSpeed};
}

function statedDrive({accel_max, decel_max, v_max}: Vehicle): Drive {
  return {acceleration: accel_max, braking: decel_max, topSpeed: v_max, switchSpeed: v_max};
}

/** Measures what the simpler model loses, at half of the car's grip. */
function gapNote(car: Car, speed: number): string {
  const {mass, lf, lr, c_alpha_f, c_alpha_r, differential} = car.vehicle;
  const corners = cornersToLimit(new Model(car.vehicle), speed, commonLock(car));
  const linear = "The target's tyres are linear and never slide.";
  if (corners.length === 0) return `${linear} This car holds no steady corner at ${speed} m/s to compare it with.`;
  const limit = centripetal(corners.at(-1)!);
  const corner = corners.findLast(each => centripetal(each) <= limit / 2) ?? corners[0];
  const understeer = (mass / (lf + lr)) * (lr / c_alpha_f - lf / c_alpha_r);
  const gap = (speed * corner.steer) / (lf + lr + understeer * speed ** 2) / corner.yawRate - 1;
  const inG = (acceleration: number): string => `${significant(acceleration / GRAVITY, 2)} g`;
  return (
    `${linear} At ${speed} m/s this car's model holds ${inG(limit)} at the most, and at ${inG(centripetal(corner))} the target ` +
    `turns ${Math.abs(100 * gap).toFixed(1)}% ${gap < 0 ? 'less' : 'more'} than it does` +
    (differential === 'open' ? '.' : `: a single track has no ${differential} to resist the turn.`)
  );
}

export function singleTrack(car: Car, {vMax, speed = DEFAULT_MATCH_SPEED}: ExportOptions): SingleTrack {
  const vehicle = {...car.vehicle, v_max: vMax ?? car.vehicle.v_max};
  const {mass, lf, lr, mu_clip: friction} = vehicle;
  requireValues(vehicle, 'L1');
  const missing = missingValues(vehicle, 'L2');
  const needed = missing.filter(name => name === 'h_cog' || name === 'steer_rate_max');
  if (needed.length > 0) {
    const problem = `This target needs ${needed.join(' and ')}, which ${car.name} does not give.`;
    throw new Refusal('value-missing', problem, "Add what is missing to the car's files.");
  }
  const modelled = missing.length === 0;
  const gripPerLever = (friction * mass * TARGET_GRAVITY) / (lf + lr);
  return {
    ...(modelled ? modelledDrive(vehicle) : statedDrive(vehicle)),
    friction,
    stiffnessFront: vehicle.c_alpha_f / (gripPerLever * lr),
    stiffnessRear: vehicle.c_alpha_r / (gripPerLever * lf),
    uses: [
      ...['c_alpha_f', 'c_alpha_r', 'mu_y0', 'mass', 'izz', 'lf', 'lr', 'h_cog', 'steer_max', 'steer_rate_max'],
      ...(modelled ? [...MOTOR_PARAMETERS, ...TRACTION_PARAMETERS, 'drag_coeff'] : ['accel_max']),
      ...(vMax === undefined ? ['v_max'] : []),
      ...(modelled ? BRAKING_PARAMETERS : ['decel_max']),
    ],
    notes: [
      modelled
        ? gapNote(car, speed)
        : `The car gives no ${missing.join(', ')}, so its acceleration and speed are the limits that its files state, not what its motor and tyres reach.`,
      'The friction and the two stiffnesses enter as products: change the friction alone and the stiffness changes with it.',
      ROAD_WHEEL_NOTE,
    ],
  };
}
