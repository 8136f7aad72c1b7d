import {type Differential, DRIVETRAIN_NAMES, GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {DEFAULT_STEP, Model} from '../model/model.js';
import {stableStep} from '../model/step-size.js';

/** SlipX's procedure: start straight, hold a steering angle under a proportional speed loop, and read the last step. */
const PROCEDURE = {seconds: 6, speedGain: 4};
/** SlipX's angles, in milliradians. The sweep goes on past the last while L1 still agrees. */
const ANGLES = {first: 10, step: 5, last: 150};
/** L1 is good enough while its path radius is within this share of L2's. */
export const AGREEMENT = 0.01;
/** A point is left out when its radius still moves by more than this share in the last half second. */
const SETTLED = {seconds: 0.5, within: 0.01};

export interface Corner {
  radius: number;
  ay: number;
}

/** Both numbers of a corner are NaN where the car spun or did not settle. */
export interface CrossoverPoint {
  steer: number;
  l0: Corner;
  l1: Corner;
  /** One for each of `Crossover.limits`. */
  l2: Corner[];
}

/** Lateral accelerations are L2's, in g. */
export interface CrossoverLimit {
  differential: Differential;
  /** The last point before the two first part. Null where they differ from the first angle. */
  agrees_up_to_g: number | null;
  /** Null where they never part, or where it is L2 not settling that parts them. */
  parted_by_g: number | null;
  parted_at_steer: number | null;
}

export interface Crossover {
  speed: number;
  /** The open differential, then the car's own if that is another. */
  limits: CrossoverLimit[];
  points: CrossoverPoint[];
}

function heldCorner(model: Model, speed: number, steer: number): Corner {
  const dt = Math.min(DEFAULT_STEP, stableStep(model, speed / 2), stableStep(model, speed));
  const steps = Math.round(PROCEDURE.seconds / dt);
  const state = model.start({vx: speed});
  const input = {steer, accel: 0};
  let [least, most, radius] = [Infinity, 0, NaN];
  for (let left = steps; left > 0; left--) {
    input.accel = PROCEDURE.speedGain * (speed - state.vx);
    model.step(state, input, dt);
    if (!(Math.abs(state.vy) < state.vx)) return {radius: NaN, ay: NaN};
    if (left * dt > SETTLED.seconds) continue;
    radius = Math.hypot(state.vx, state.vy) / Math.abs(state.yawRate);
    [least, most] = [Math.min(least, radius), Math.max(most, radius)];
  }
  return most - least <= SETTLED.within * radius ? {radius, ay: state.ay} : {radius: NaN, ay: NaN};
}

/** How far a simpler tier's radius is from L2's, as a share of L2's. */
export function radiusGap(simpler: Corner, l2: Corner): number {
  return Math.abs(simpler.radius / l2.radius - 1);
}

function limitOf(points: readonly CrossoverPoint[], differential: Differential, index: number): CrossoverLimit {
  const parting = points.findIndex(({l1, l2}) => !(radiusGap(l1, l2[index]) <= AGREEMENT));
  const inG = (point?: CrossoverPoint): number | null =>
    point && Number.isFinite(point.l2[index].ay) ? Number((point.l2[index].ay / GRAVITY).toFixed(4)) : null;
  return {
    differential,
    agrees_up_to_g: inG(points[(parting < 0 ? points.length : parting) - 1]),
    parted_by_g: inG(points[parting]),
    parted_at_steer: points[parting]?.steer ?? null,
  };
}

/** Sweeps the steering angle at each tier, and finds where L1 stops agreeing with L2. */
export function sweepTiers(vehicle: Vehicle, speed: number): Crossover {
  const differentials = [...new Set<Differential>(['open', vehicle.differential])];
  const l2 = differentials.map(differential => new Model({...vehicle, differential}, 'L2'));
  const [l0, l1] = [new Model(vehicle, 'L0'), new Model(vehicle, 'L1')];
  const points: CrossoverPoint[] = [];
  const limits = (): CrossoverLimit[] => differentials.map((differential, i) => limitOf(points, differential, i));
  for (let angle = ANGLES.first; angle / 1000 <= vehicle.steer_max; angle += ANGLES.step) {
    if (angle > ANGLES.last && limits().every(limit => limit.parted_at_steer !== null)) break;
    const steer = angle / 1000;
    const corner = (model: Model): Corner => heldCorner(model, speed, steer);
    points.push({steer, l0: corner(l0), l1: corner(l1), l2: l2.map(corner)});
  }
  return {speed, limits: limits(), points};
}

export function describeLimit(limit: CrossoverLimit): string {
  const {differential, agrees_up_to_g: agrees, parted_by_g: parted, parted_at_steer: steer} = limit;
  const on = `On ${DRIVETRAIN_NAMES[differential]},`;
  if (agrees === null) {
    return parted === null
      ? `${on} L2 reaches no steady circle even at the smallest steering angle: the car is unstable at this speed.`
      : `${on} L1 and L2 already differ at the smallest steering angle (${steer} rad, ${parted.toFixed(2)} g).`;
  }
  const agreement = `${on} L1 is within ${100 * AGREEMENT}% of L2's radius up to ${agrees.toFixed(2)} g`;
  if (steer === null) return `${agreement}, where the steering reaches its limit.`;
  if (parted === null) return `${agreement}; at the next steering angle L2 reaches no steady circle.`;
  return `${agreement}. At ${parted.toFixed(2)} g they differ by more.`;
}
