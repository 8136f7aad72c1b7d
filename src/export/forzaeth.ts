import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {Model} from '../model/model.js';
import {fitAxleCurve} from './axle-curve.js';
import {commonLock, cornersToLimit} from './envelope.js';
import {corneringParameters} from './provisional.js';
import {DEFAULT_MATCH_SPEED, ROAD_WHEEL_NOTE} from './single-track.js';
import {stackName} from './stack-name.js';
import type {ExportOptions, Target} from './target.js';
import {floatText, rounded, roundedValues, yamlLines} from './yaml-text.js';

/** Radians between the corners that the curves are fitted to. */
const STEER_STEP = 0.005;
const FEWEST_CORNERS = 6;

const fileName = (car: Car, options: ExportOptions): string => `${stackName(car, options)}_pacejka.txt`;

/** The race stack's model file: a single track with one Pacejka curve for each axle. */
export const forzaEth: Target = {
  takes: ['name', 'speed'],
  fileNames: (car, options) => [fileName(car, options)],
  draft(car, options) {
    const {vehicle} = car;
    const {speed = DEFAULT_MATCH_SPEED} = options;
    const corners = cornersToLimit(new Model(vehicle), speed, commonLock(car), STEER_STEP);
    if (corners.length < FEWEST_CORNERS) {
      throw new Refusal(
        'no-steady-corner',
        `${car.name} cannot corner steadily at ${speed} m/s: it spins, or cannot hold that speed.`,
        'Give a lower --speed.',
      );
    }
    const [front, rear] = [fitAxleCurve(vehicle, 'front', corners), fitAxleCurve(vehicle, 'rear', corners)];
    const {izz, h_cog, lf, lr, mass} = vehicle;
    const name = stackName(car, options);
    const chassis = roundedValues({I_z: izz, h_cg: h_cog, l_f: lf, l_r: lr, l_wb: lf + lr, m: mass, mu: 1});
    const curves = {C_Pf: front.curve.map(rounded), C_Pr: rear.curve.map(rounded)};
    const body = [
      ...Object.entries(curves).map(([key, curve]) => `${key}: [${curve.map(floatText).join(', ')}]\n`),
      yamlLines(chassis),
      `model_name: '${name}'\ntire_model: pacejka\n`,
    ].join('');
    const worst = (100 * Math.max(front.worstError, rear.worstError)).toFixed(1);
    const locked = `They include the way that the ${vehicle.differential} resists a turn, which changes with speed: set --speed to that of your corners.`;
    return {
      values: {...curves, ...chassis, model_name: name, tire_model: 'pacejka'},
      notes: [
        `C_Pf and C_Pr are [B, C, D, E] for a whole axle with its load transfer, and D holds the friction. They give the forces of the steady corners of this car's model at ${speed} m/s to within ${worst}%.`,
        ...(vehicle.differential === 'open' ? [] : [locked]),
        ROAD_WHEEL_NOTE,
      ],
      files: [
        {
          name: fileName(car, options),
          uses: [...corneringParameters(vehicle), 'drag_coeff', 'izz'],
          render: top => `${top}\n${body}`,
        },
      ],
    };
  },
};
