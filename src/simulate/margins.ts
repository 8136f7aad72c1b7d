// A schedule is played open loop, so a real car strays from the planned path by as much as we misjudge it.
import type {Identification} from '../domain/identification.js';
import {withGrip} from '../model/ballast.js';
import {clamp, sumOf} from '../signal/statistics.js';
import type {TrueCar} from './drive.js';
import {isSent, type Schedule} from './schedule.js';

/** How far the real car may be from the planned one, either way: as a share, or in radians. */
export interface Margins {
  grip: number;
  /** Of the front cornering stiffness, with the rear's off the other way. */
  balance: number;
  steer_gain: number;
  /** Radians at the wheels. */
  steer_offset: number;
  speed: number;
  /** Radians by which the car is set down askew. */
  aim: number;
}

/** Where each is from -1 to 1 of its margin. */
export type Disturbance = Record<Exclude<keyof Margins, 'aim'>, number>;

const UNFITTED: Margins = {grip: 0.25, balance: 0.15, steer_gain: 0.12, steer_offset: 0.006, speed: 0.1, aim: 0.03};
/** However good a fit is, a floor has patches and a linkage has play. */
const LEAST: Margins = {grip: 0.15, balance: 0.08, steer_gain: 0.04, steer_offset: 0.003, speed: 0.03, aim: 0.03};
const STDDEVS_OF_MARGIN = 3;
/** A VESC holds its last speed for this long after the commands stop, unless it is set otherwise. */
const ESC_TIMEOUT_SECONDS = 1;

export function marginsOf(identification?: Identification, {floorIsGuessed = false} = {}): Margins {
  const margin = (key: keyof Margins, name: string): number => {
    const estimate = identification?.parameters[name];
    if (estimate?.label !== 'identified') return UNFITTED[key];
    const stddev = key === 'steer_offset' ? estimate.stddev : estimate.stddev / estimate.value;
    return clamp(STDDEVS_OF_MARGIN * stddev, LEAST[key], UNFITTED[key]);
  };
  const knowsDriver = identification?.driver.speed_to_erpm_gain !== undefined;
  return {
    grip: floorIsGuessed ? UNFITTED.grip : margin('grip', 'mu_y0'),
    balance: margin('balance', 'c_alpha_f'),
    steer_gain: margin('steer_gain', 'steer_gain'),
    steer_offset: margin('steer_offset', 'steer_offset'),
    speed: knowsDriver ? margin('speed', 'erpm_gain') : UNFITTED.speed,
    aim: UNFITTED.aim,
  };
}

/**
 * The corners of the margins' box that stray furthest on a schedule. Less grip and more speed both widen a path, and an
 * offset towards the turn adds to a high gain, so each of those pairs moves together.
 */
export function cornersFor({points}: Schedule): Disturbance[] {
  const side = sumOf(points, ({steer}) => steer) < 0 ? -1 : 1;
  return Array.from({length: 8}, (_, bits) => {
    const [grip, balance, steer_gain] = [0, 1, 2].map(bit => ((bits >> bit) & 1 ? 1 : -1));
    return {grip, balance, steer_gain, steer_offset: side * steer_gain, speed: -grip};
  });
}

export function deviated(plant: TrueCar, margins: Margins, deviation: Disturbance): TrueCar {
  const {vehicle, steering} = plant;
  const off = (key: keyof Disturbance): number => deviation[key] * margins[key];
  return {
    ...plant,
    vehicle: {
      ...withGrip(vehicle, 1 + off('grip')),
      c_alpha_f: vehicle.c_alpha_f * (1 + off('balance')),
      c_alpha_r: vehicle.c_alpha_r * (1 - off('balance')),
    },
    steering: {
      ...steering,
      steer_gain: steering.steer_gain * (1 + off('steer_gain')),
      steer_offset: steering.steer_offset + off('steer_offset'),
    },
    speedRatio: plant.speedRatio * (1 + off('speed')),
  };
}

/** The schedule as a car obeys it whose motor controller is slow to notice a silence. */
export function withLateCoasting({rate, points}: Schedule): Schedule {
  let lastSent = 0;
  const obeyed = points.map((point, i) => {
    if (isSent(point)) lastSent = i;
    return i - lastSent <= ESC_TIMEOUT_SECONDS * rate ? points[lastSent] : point;
  });
  return {rate, points: obeyed};
}
