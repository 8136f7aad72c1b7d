import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Reached} from '../domain/identification.js';
import type {ParameterName} from '../domain/parameters.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import {recordOf} from '../domain/records.js';
import {safeName} from '../documents/safe-name.js';
import {resistance} from '../model/chassis.js';
import {Model} from '../model/model.js';
import {limitCaveats} from '../pace/caveats.js';
import {envelopeOf, limitsOf, USUAL_SPEED} from '../pace/envelope.js';
import {commonLock, cornersToLimit} from '../pace/extremes.js';
import {proofOf, provenVehicle} from '../pace/proof.js';
import {fitAxleCurve, magicFormula} from './axle-curve.js';
import {corneringParameters} from './provisional.js';
import {singleTrackModel} from './score.js';
import {ROAD_WHEEL_NOTE} from './single-track.js';
import {stackName} from './stack-name.js';
import {CAUTION_OPTIONS, type DraftFile, type ExportOptions, type Target} from './target.js';
import {correctedDriver} from './vesc.js';
import {floatText, rounded, roundedValues, yamlFile, yamlLines} from './yaml-text.js';

/** Radians between the corners that the curves are fitted to. */
const STEER_STEP = 0.005;
const FEWEST_CORNERS = 6;

/** The race stack's car_model.yaml. Its loader wants every key, and no other. */
function carModelFile(car: Car, options: ExportOptions, limits: Reached, name: string): DraftFile {
  const {driven, speed = USUAL_SPEED} = options;
  const {vehicle} = car;
  const {mass, lf, lr} = vehicle;
  const estimates = carEstimates(car);
  const known = (key: ParameterName): number => (estimates[key]?.label === 'provisional' ? NaN : estimates[key]?.value);
  const corrected = orRefusal(() => correctedDriver(car, {driven}).values);
  const driver = corrected instanceof Refusal ? {} : corrected;
  // The stack's motor current is C_acc · acceleration + C_R · speed.
  const ampsPerNewton = vehicle.wheel_radius / known('torque_per_amp');
  const values = {
    m: mass,
    Iz: vehicle.izz,
    lf,
    lr,
    wheelbase: lf + lr,
    h_cg: vehicle.h_cog,
    a_max: limits.acceleration,
    a_min: -limits.braking,
    v_max: limits.speed,
    v_min: 0,
    C_0d: driver.steering_angle_to_servo_offset,
    C_d: driver.steering_angle_to_servo_gain,
    C_acc: mass * ampsPerNewton,
    C_dec: mass * ampsPerNewton,
    C_R: (resistance({...vehicle, roll_resist: known('roll_resist')}, speed) / speed) * ampsPerNewton,
    C_0v: 0 * known('erpm_gain'),
    C_v: known('erpm_gain'),
    tau_steer: (2 * known('steer_damping')) / known('steer_bandwidth'),
    max_steering_angle: commonLock(car),
    max_steering_velocity: vehicle.steer_rate_max,
  };
  const lines = Object.entries(values).map(
    ([key, value = NaN]) => `${key}: ${Number.isNaN(value) ? '.nan' : floatText(value)}\n`,
  );
  const uses = ['mass', 'izz', 'lf', 'lr', 'h_cog', 'wheel_radius', 'steer_max', 'steer_rate_max', 'drag_coeff'];
  return yamlFile('car_model.yaml', uses, `${lines.join('')}racecar_version: '${name}'\n`);
}

/** The race stack's model: a single track with one Pacejka curve for each axle, in its older file and its two newer ones. */
export const forzaEth: Target = {
  takes: ['name', 'surface', 'speed', 'vMax', 'driven', ...CAUTION_OPTIONS],
  drivesTheCar: true,
  isModel: true,
  draft(car, options) {
    const {speed = USUAL_SPEED} = options;
    const [name, floor] = [stackName(car, options), options.surface ?? car.surface];
    if (!/^[\w-]{1,64}$/.test(floor))
      throw new Refusal(
        'bad-name',
        `"${floor}" cannot be used as a folder name for the floor.`,
        `Give --surface letters, digits, - and _, such as ${safeName(floor)}.`,
      );
    const proof = proofOf(car, options);
    const vehicle = provenVehicle(proof);
    const corners = cornersToLimit(new Model(vehicle), speed, proof.lock, STEER_STEP);
    if (corners.length < FEWEST_CORNERS) {
      throw new Refusal(
        'no-steady-corner',
        `${car.name} cannot corner steadily at ${speed} m/s: it spins, or cannot hold that speed.`,
        'Give a lower --speed.',
      );
    }
    const [front, rear] = [fitAxleCurve(vehicle, 'front', corners), fitAxleCurve(vehicle, 'rear', corners)];
    const {izz, h_cog, lf, lr, mass} = vehicle;
    const chassis = roundedValues({I_z: izz, h_cg: h_cog, l_f: lf, l_r: lr, l_wb: lf + lr, m: mass, mu: 1});
    const curves = {C_Pf: front.curve.map(rounded), C_Pr: rear.curve.map(rounded)};
    const older = [
      ...Object.entries(curves).map(([key, curve]) => `${key}: [${curve.map(floatText).join(', ')}]\n`),
      yamlLines(chassis),
      `model_name: '${name}'\ntire_model: pacejka\n`,
    ].join('');
    const coefficients = [...curves.C_Pf, ...curves.C_Pr];
    const keyed = recordOf(['Bf', 'Cf', 'Df', 'Ef', 'Br', 'Cr', 'Dr', 'Er'], (_, i) => coefficients[i]);
    const newer = `${yamlLines({...keyed, friction_coeff: 1})}floor: '${floor}'\n`;
    const limits = limitsOf(envelopeOf(proof));
    const worst = (100 * Math.max(front.worstError, rear.worstError)).toFixed(1);
    const locked = `They include how the ${vehicle.differential} resists a turn, which changes with speed: set --speed to that of your corners.`;
    const uses = [...corneringParameters(vehicle), 'drag_coeff', 'izz'];
    return {
      values: {...curves, ...chassis, model_name: name, tire_model: 'pacejka'},
      caveats: limitCaveats(car, options, limits),
      model: singleTrackModel(vehicle, magicFormula(curves.C_Pf), magicFormula(curves.C_Pr)),
      notes: [
        `The curves are for a whole axle with its load transfer, and D includes the friction. They give the forces of the model's steady corners at ${speed} m/s to within ${worst}%.`,
        ...(vehicle.differential === 'open' ? [] : [locked]),
        `The stack reads car_model.yaml and pacejka/ from stack_master/config/${name}/. A value that the logs do not show is .nan there.`,
        ROAD_WHEEL_NOTE,
      ],
      files: [
        yamlFile(`${name}_pacejka.txt`, uses, older),
        yamlFile(`pacejka/${floor}/default.yaml`, uses, newer),
        carModelFile(car, options, limits, name),
      ],
    };
  },
};
