import {significant} from '../domain/estimate.js';
import {steeringLock} from './envelope.js';
import {singleTrack} from './single-track.js';
import type {Target} from './target.js';
import {roundedValues, yamlLines} from './yaml-text.js';

const FILE = 'f1tenth_gym.yaml';

/** The gym's `params` dictionary, whole. */
export const f1tenthGym: Target = {
  takes: ['vMax', 'speed'],
  fileNames: () => [FILE],
  draft(car, options) {
    const {vehicle, body} = car;
    const model = singleTrack(car, options);
    const lock = steeringLock(car);
    const values = roundedValues({
      mu: model.friction,
      C_Sf: model.stiffnessFront,
      C_Sr: model.stiffnessRear,
      lf: vehicle.lf,
      lr: vehicle.lr,
      h: vehicle.h_cog,
      m: vehicle.mass,
      I: vehicle.izz,
      s_min: -lock.right,
      s_max: lock.left,
      sv_min: -vehicle.steer_rate_max,
      sv_max: vehicle.steer_rate_max,
      v_switch: model.switchSpeed,
      a_max: model.acceleration,
      v_min: -model.topSpeed,
      v_max: model.topSpeed,
      width: body.width,
      length: body.length,
    });
    const drive =
      `The gym brakes at up to a_max, and this car's model at ${significant(model.braking)} m/s². ` +
      'Reversing is never fitted: v_min mirrors v_max, as in SlipX.';
    return {
      values,
      notes: [...model.notes, drive],
      files: [{name: FILE, uses: [...model.uses, 'width', 'length'], render: top => `${top}\n${yamlLines(values)}`}],
    };
  },
};
