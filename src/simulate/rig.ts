import type {Manoeuvre} from '../documents/manoeuvre.js';
import type {Car} from '../domain/car.js';
import {vehicleFromValues} from '../domain/vehicle-values.js';
import {withBallast} from '../model/ballast.js';
import {type Steering, steeringCalibration, steeringOf} from '../model/steering.js';
import {requireValues} from '../model/tiers.js';
import {settingsOfCar} from './car-settings.js';
import type {TrueCar} from './drive.js';
import type {AssumedCar} from './scaling.js';
import {asOpenLoop, joinRuns, type Run, runsOf, type Schedule} from './schedule.js';
import {block, type CarSettings, type Settings, STOCK_SETTINGS} from './settings.js';

/** A simulated car with its sensors, and what its team knows of its calibration. */
export interface Rig {
  settings: Settings;
  known: Pick<AssumedCar, 'steering' | 'speedCommand'>;
}

function steeringIn(settings: Settings): Steering {
  const {command_min: min, command_max: max} = block(settings, 'servo');
  return steeringOf(block(settings, 'car'), {min, max});
}

const speedRatio = (settings: Settings): number =>
  Number(settings['drive.erpm_gain']) / Number(settings['car.erpm_gain']);

/** A rig whose team knows its calibration. */
export function calibratedRig(settings: Settings): Rig {
  return {settings, known: {steering: steeringIn(settings), speedCommand: 1 / speedRatio(settings)}};
}

/** With no car it is a stock one, whose team takes its commands at face value. */
export function rigOf(car?: Car): Rig {
  if (!car) return {settings: STOCK_SETTINGS, known: {steering: steeringCalibration(), speedCommand: 1}};
  return calibratedRig(settingsOfCar(car));
}

/** `changes` have been through `checkSettings`. */
export function changed(rig: Rig, changes: Settings): Rig {
  return {...rig, settings: {...rig.settings, ...changes}};
}

export function trueCarOf({settings}: Rig, ballastMass = 0): TrueCar {
  const car = block<CarSettings>(settings, 'car');
  const vehicle = {...vehicleFromValues(car, car), v_eps: car.v_eps};
  requireValues(vehicle, 'L2');
  return {
    vehicle: withBallast(vehicle, ballastMass),
    steering: steeringIn(settings),
    speedRatio: speedRatio(settings),
    controller: block(settings, 'drive'),
    spinMass: car.spin_mass,
    slope: block(settings, 'floor'),
  };
}

export function assumedCarOf(rig: Rig, ballastMass = 0): AssumedCar {
  return {...rig.known, vehicle: trueCarOf(rig, ballastMass).vehicle, rate: Number(rig.settings['drive.rate'])};
}

export function runsFor(manoeuvre: Manoeuvre, rig: Rig, ballastMass = 0): Run[] {
  return runsOf(manoeuvre, assumedCarOf(rig, ballastMass), block(rig.settings, 'manoeuvre'));
}

/** All of a manoeuvre's runs, as one log holds them. */
export function scheduleFor(manoeuvre: Manoeuvre, rig: Rig, ballastMass = 0): Schedule {
  const schedule = joinRuns(runsFor(manoeuvre, rig, ballastMass), Number(rig.settings['manoeuvre.repeats']));
  return rig.settings['drive.control'] === 'open-loop'
    ? asOpenLoop(schedule, assumedCarOf(rig, ballastMass))
    : schedule;
}
