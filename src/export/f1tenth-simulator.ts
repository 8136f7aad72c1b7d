import {commonLock} from '../pace/extremes.js';
import {singleTrack} from './single-track.js';
import {CAUTION_OPTIONS, type Target} from './target.js';
import {roundedValues, withValues, yamlFile, yamlLines} from './yaml-text.js';

const PARTIAL_NOTE =
  "This file has only the car's keys. Load this file after the simulator's own params.yaml, or give that file to --base to get a complete file.";

export const f1tenthSimulator: Target = {
  takes: ['vMax', 'speed', 'base', ...CAUTION_OPTIONS],
  isModel: true,
  draft(car, options) {
    const {vehicle} = car;
    const track = singleTrack(car, options);
    const values = roundedValues({
      wheelbase: vehicle.lf + vehicle.lr,
      width: car.body.width,
      max_speed: track.limits.speed,
      max_steering_angle: commonLock(car),
      max_accel: track.limits.acceleration,
      max_decel: track.limits.braking,
      max_steering_vel: track.steerRate,
      friction_coeff: track.friction,
      height_cg: vehicle.h_cog,
      l_cg2rear: vehicle.lr,
      l_cg2front: vehicle.lf,
      C_S_front: track.stiffnessFront,
      C_S_rear: track.stiffnessRear,
      mass: vehicle.mass,
      moment_inertia: vehicle.izz,
    });
    const body = options.base ? withValues(options.base, values) : yamlLines(values);
    return {
      values,
      caveats: track.caveats,
      model: track.model,
      notes: options.base ? track.notes : [...track.notes, PARTIAL_NOTE],
      files: [yamlFile('params.yaml', [...track.uses, 'width'], body)],
    };
  },
};
