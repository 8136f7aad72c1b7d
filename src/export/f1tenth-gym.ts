import type {Vehicle} from '../domain/vehicle.js';
import {steeringLock} from '../pace/extremes.js';
import {singleTrack} from './single-track.js';
import {CAUTION_OPTIONS, TARGET_GRAVITY, type Target} from './target.js';
import {roundedValues, yamlFile, yamlLines} from './yaml-text.js';

/** Seconds. Each divides the gym's own 0.01 s, so that a planner can keep its rate. */
const TIMESTEPS = [0.01, 0.005, 0.0025, 0.002, 0.001, 0.0005, 0.00025, 0.0001];
/** m/s. The gym is kinematic below this, and its tyres are stiffest just above it. */
const KINEMATIC_BELOW = 0.5;
/** Radians. The wheels move by this much or not at all in one step, so they settle within half of it. */
const COARSEST_STEER = 0.005;
/** m/s. The gym's own reversing limit, which also divides its braking gain. */
const GYM_REVERSE = 5;

/** Short enough for Euler's method too, which is stable up to twice the shortest time constant. */
function timestepOf(vehicle: Vehicle, steerRate: number, hardest: number): number {
  const {mass, izz, lf, lr, h_cog, c_alpha_f, c_alpha_r} = vehicle;
  const loaded = 1 + (hardest * h_cog) / (TARGET_GRAVITY * Math.min(lf, lr));
  const modes = (c_alpha_f + c_alpha_r) / mass + (c_alpha_f * lf ** 2 + c_alpha_r * lr ** 2) / izz;
  const longest = Math.min((2 * KINEMATIC_BELOW) / (loaded * modes), COARSEST_STEER / steerRate);
  return TIMESTEPS.find(step => step <= longest) ?? longest;
}

/** The gym's `params` dictionary, whole, and the `timestep` that it needs. */
export const f1tenthGym: Target = {
  takes: ['vMax', 'speed', ...CAUTION_OPTIONS],
  isModel: true,
  draft(car, options) {
    const {vehicle, body} = car;
    const track = singleTrack(car, options);
    const {limits, steerRate} = track;
    const lock = steeringLock(car);
    const hardest = Math.min(limits.acceleration, limits.braking);
    const values = roundedValues({
      mu: track.friction,
      C_Sf: track.stiffnessFront,
      C_Sr: track.stiffnessRear,
      lf: vehicle.lf,
      lr: vehicle.lr,
      h: vehicle.h_cog,
      m: vehicle.mass,
      I: vehicle.izz,
      s_min: -lock.right,
      s_max: lock.left,
      sv_min: -steerRate,
      sv_max: steerRate,
      v_switch: track.switchSpeed,
      a_max: hardest,
      v_min: -Math.min(limits.speed, GYM_REVERSE),
      v_max: limits.speed,
      width: body.width,
      length: body.length,
      timestep: timestepOf(vehicle, steerRate, hardest),
    });
    return {
      values,
      caveats: track.caveats,
      model: track.model,
      notes: [
        `Give the gym the timestep too: gym.make(..., params=params, timestep=params['timestep']). With a timestep longer than ${values.timestep} s it ignores small steering angles, and may diverge.`,
        ...track.notes,
        'The gym has one a_max, so it is the smaller of the acceleration and the braking. Reversing is never fitted: v_min sets how quickly the gym brakes.',
      ],
      files: [yamlFile('f1tenth_gym.yaml', [...track.uses, 'width', 'length'], yamlLines(values))],
    };
  },
};
