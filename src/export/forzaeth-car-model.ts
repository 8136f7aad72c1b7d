import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Reached} from '../domain/identification.js';
import type {ParameterName} from '../domain/parameters.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import {resistance} from '../model/chassis.js';
import {USUAL_SPEED} from '../pace/envelope.js';
import {commonLock} from '../pace/extremes.js';
import type {DraftFile, ExportOptions} from './target.js';
import {correctedDriver} from './vesc.js';
import {floatText, yamlFile} from './yaml-text.js';

/** The race stack's car_model.yaml. Its loader wants every key, and no other. */
export function carModelFile(car: Car, options: ExportOptions, limits: Reached, name: string): DraftFile {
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
