// f1tenth_gym and f1tenth_simulator share one model: a single track on linear tyres, with an ideal drive.
import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import type {Reached} from '../domain/identification.js';
import {Refusal} from '../domain/refusal.js';
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {understeerGradient} from '../model/chassis.js';
import {Model} from '../model/model.js';
import {missingValues, requireValues} from '../model/tiers.js';
import {gripCaveat, limitCaveats} from '../pace/caveats.js';
import {envelopeOf, limitsOf, USUAL_SPEED} from '../pace/envelope.js';
import {centripetal, cornersToLimit} from '../pace/extremes.js';
import {type Proof, proofOf, provenVehicle} from '../pace/proof.js';
import {BRAKING_PARAMETERS, MOTOR_PARAMETERS, TRACTION_PARAMETERS} from './provisional.js';
import {singleTrackModel} from './score.js';
import {type Draft, type ExportOptions, TARGET_GRAVITY} from './target.js';

/** The power-limited drive of the gym takes as long as the car to reach this share of its top speed. */
const MATCHED_SHARE = 0.8;
const SPEED_SLICES = 100;
/** Radians: a usual step of the steering. */
const USUAL_STEER_STEP = 0.2;
/** Radians between the corners that the target is compared in. */
const GAP_STEER_STEP = 0.01;

export const ROAD_WHEEL_NOTE =
  'Steering is the road-wheel angle. On the car, a /drive command equals that angle only after `slipx-id export vesc` has corrected the driver.';

export interface SingleTrack extends Pick<Draft, 'caveats' | 'notes' | 'model'> {
  limits: Reached;
  /** Above it, the acceleration falls as 1 / speed. */
  switchSpeed: number;
  steerRate: number;
  friction: number;
  /** Per radian, per unit of friction and of the axle's load. */
  stiffnessFront: number;
  stiffnessRear: number;
  uses: string[];
}

type Drive = Pick<SingleTrack, 'limits' | 'switchSpeed'>;

function modelledDrive(proof: Proof): Drive {
  const envelope = envelopeOf(proof);
  const limits = limitsOf(envelope);
  const throttle = (speed: number): number =>
    Math.min(envelope.acceleration.tyres, envelope.acceleration.motor(speed) - envelope.drag * speed ** 2);
  const goal = MATCHED_SHARE * limits.speed;
  let seconds = 0;
  for (let i = 0.5; i < SPEED_SLICES; i++) seconds += goal / SPEED_SLICES / throttle((goal * i) / SPEED_SLICES);
  // That drive reaches the goal after (switch² + goal²) / (2 · acceleration · switch) seconds.
  const unhindered = Math.min(limits.acceleration, limits.braking) * seconds;
  return {
    limits,
    switchSpeed: unhindered > 1.001 * goal ? unhindered - Math.sqrt(unhindered ** 2 - goal ** 2) : limits.speed,
  };
}

function statedDrive({accel_max, decel_max, v_max, mu_clip}: Vehicle): Drive {
  const limits = {cornering: GRAVITY * mu_clip, acceleration: accel_max, braking: decel_max, speed: v_max};
  return {limits, switchSpeed: v_max};
}

/** Both tools turn the wheels at their full rate or not at all. This rate lags a usual step as the servo does. */
function matchedSteerRate({steer_rate_max, steer_bandwidth, steer_damping}: Vehicle): number {
  const lag = (2 * steer_damping) / steer_bandwidth;
  return Math.min(steer_rate_max, USUAL_STEER_STEP / (2 * lag) || Infinity);
}

/** Measures what the simpler model loses, at half of the car's grip. */
function gapNote(car: Car, {vehicle, lock, caps}: Proof, speed: number): string {
  const {lf, lr, differential} = vehicle;
  const corners = cornersToLimit(new Model(vehicle), speed, lock, GAP_STEER_STEP);
  const linear = "The target's tyres are linear and never slide, so it can exceed that cornering limit.";
  if (corners.length === 0)
    return `${linear} ${car.name} cannot corner steadily at ${speed} m/s, so the two models were not compared.`;
  const half = Math.min(centripetal(corners.at(-1)!) / 2, caps.cornering);
  const corner = corners.findLast(each => centripetal(each) <= half) ?? corners[0];
  const gap = (speed * corner.steer) / (lf + lr + understeerGradient(vehicle) * speed ** 2) / corner.yawRate - 1;
  return (
    `${linear} At ${speed} m/s and ${centripetal(corner).toFixed(2)} m/s² it turns ${Math.abs(100 * gap).toFixed(1)}% ${gap < 0 ? 'less' : 'more'} than the fitted model` +
    (differential === 'open' ? '.' : `: a single-track model has no ${differential} to resist the turn.`)
  );
}

export function singleTrack(car: Car, options: ExportOptions): SingleTrack {
  requireValues(car.vehicle, 'L1');
  const missing = missingValues(car.vehicle, 'L2');
  const needed = missing.filter(name => name === 'h_cog' || name === 'steer_rate_max');
  if (needed.length > 0) {
    const problem = `This target needs ${needed.join(' and ')}, which ${car.name} does not give.`;
    throw new Refusal('value-missing', problem, "Add what is missing to the car's files.");
  }
  const modelled = missing.length === 0;
  const proof = proofOf(car, options);
  const vehicle = provenVehicle(proof);
  const {mass, lf, lr, mu_clip: friction} = vehicle;
  const [front, rear] = [vehicle.c_alpha_f / lr, vehicle.c_alpha_r / lf].map(
    each => (each * (lf + lr)) / (mass * TARGET_GRAVITY),
  );
  const drive = modelled ? modelledDrive(proof) : statedDrive(vehicle);
  const steerRate = matchedSteerRate(vehicle);
  return {
    ...drive,
    steerRate,
    friction,
    stiffnessFront: front / friction,
    stiffnessRear: rear / friction,
    model: singleTrackModel(
      vehicle,
      slip => front * slip,
      slip => rear * slip,
      steerRate,
    ),
    uses: [
      ...['c_alpha_f', 'c_alpha_r', 'mu_y0', 'mass', 'izz', 'lf', 'lr', 'h_cog', 'steer_max', 'steer_rate_max'],
      ...['steer_bandwidth', 'steer_damping'],
      ...(modelled ? [...MOTOR_PARAMETERS, ...TRACTION_PARAMETERS, 'drag_coeff'] : ['accel_max']),
      ...(options.vMax === undefined ? ['v_max'] : []),
      ...(modelled ? BRAKING_PARAMETERS : ['decel_max']),
    ],
    caveats: modelled ? limitCaveats(car, options, drive.limits) : [gripCaveat(car, options, drive.limits.cornering)],
    notes: [
      modelled
        ? gapNote(car, proof, options.speed ?? USUAL_SPEED)
        : `The car gives no ${missing.join(', ')}, so its acceleration and speed are the limits that its files state, not what its motor and tyres reach.`,
      'The friction and the two stiffnesses are multiplied together: if you change only the friction, the cornering stiffness changes too.',
      `The target steers at a fixed rate. ${significant(steerRate, 2)} rad/s makes it as slow as the servo on a step of ${USUAL_STEER_STEP} rad.`,
      ROAD_WHEEL_NOTE,
    ],
  };
}
