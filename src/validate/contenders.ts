import type {Car} from '../domain/car.js';
import type {Vehicle} from '../domain/vehicle.js';
import {vehicleFromValues} from '../domain/vehicle-values.js';
import {withBallast} from '../model/ballast.js';
import {Model} from '../model/model.js';
import {type Steering, steeringCalibration, steeringOf} from '../model/steering.js';
import type {ModelId} from './validation.js';

/** A model, and how the logged command reaches its wheels. */
export interface Contender {
  model: Model;
  calibration: Steering;
}

/** The gym's default car. Its stiffnesses are per unit of friction and of the axle's load. */
const GYM_CHASSIS = {mass: 3.74, izz: 0.04712, lf: 0.15875, lr: 0.17145, steer_max: 0.4189};
const GYM_TYRES = {mu: 1.0489, C_Sf: 4.718, C_Sr: 5.4562, g: 9.81};

/** The gym's single-track model has linear tyres that never saturate, and no resistance: L1 with no clip. */
function gymVehicle(): Vehicle {
  const [{mass, lf, lr}, {mu, C_Sf, C_Sr, g}] = [GYM_CHASSIS, GYM_TYRES];
  const perLength = (mu * mass * g) / (lf + lr);
  const stiffness = {c_alpha_f: C_Sf * perLength * lr, c_alpha_r: C_Sr * perLength * lf};
  const values = {...GYM_CHASSIS, ...stiffness, drag_coeff: 0, roll_resist: 0};
  return {...vehicleFromValues(values, {layout: '4WD', differential: 'open'}), mu_clip: Infinity};
}

/** `unit` is the user's word on how many radians a unit of the command is. It stands where there is no fit. */
export function steeringFor({identification}: Pick<Car, 'identification'>, unit = 1): Steering {
  return identification ? steeringCalibration(identification) : steeringOf({steer_gain: unit});
}

export function contender(id: ModelId, car: Car, ballastMass: number, unit?: number): Contender {
  if (id === 'gym') return {model: new Model(gymVehicle(), 'L1'), calibration: steeringFor({}, unit)};
  return {model: new Model(withBallast(car.vehicle, ballastMass), id), calibration: steeringFor(car, unit)};
}
