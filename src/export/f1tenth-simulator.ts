import {commonLock} from './envelope.js';
import {singleTrack} from './single-track.js';
import type {Target} from './target.js';
import {roundedValues, withValues, yamlLines} from './yaml-text.js';

const FILE = 'params.yaml';
const PARTIAL_NOTE =
  "These are the car's keys alone. Load this file after the simulator's own params.yaml, or give that file to --base for a whole one.";

export const f1tenthSimulator: Target = {
  takes: ['vMax', 'speed', 'base'],
  fileNames: () => [FILE],
  draft(car, options) {
    const {vehicle} = car;
    const model = singleTrack(car, options);
    const values = roundedValues({
      wheelbase: vehicle.lf + vehicle.lr,
      width: car.body.width,
      max_speed: model.topSpeed,
      max_steering_angle: commonLock(car),
      max_accel: model.acceleration,
      max_decel: model.braking,
      max_steering_vel: vehicle.steer_rate_max,
      friction_coeff: model.friction,
      height_cg: vehicle.h_cog,
      l_cg2rear: vehicle.lr,
      l_cg2front: vehicle.lf,
      C_S_front: model.stiffnessFront,
      C_S_rear: model.stiffnessRear,
      mass: vehicle.mass,
      moment_inertia: vehicle.izz,
    });
    const body = options.base ? withValues(options.base, values) : yamlLines(values);
    return {
      values,
      notes: options.base ? model.notes : [...model.notes, PARTIAL_NOTE],
      files: [{name: FILE, uses: [...model.uses, 'width'], render: top => `${top}\n${body}`}],
    };
  },
};
