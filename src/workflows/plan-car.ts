import path from 'node:path';
import {carDirectory, openCar} from '../documents/open-car.js';
import {loadSession} from '../documents/session.js';
import {isSimulatedCar} from '../domain/car.js';
import type {Identification} from '../domain/identification.js';
import {findParameter} from '../domain/parameters.js';
import {mapRecord} from '../domain/records.js';
import {emptySession, type Session} from '../domain/session.js';
import {isSessionFile} from '../host/paths.js';
import {nodeHost} from '../node/host.js';
import {benchSession} from '../simulate/bench.js';
import {settingsOfCar} from '../simulate/car-settings.js';
import type {PlannedCar} from '../simulate/plan.js';
import {calibratedRig} from '../simulate/rig.js';
import {block, dotted, type Settings, STOCK_SETTINGS} from '../simulate/settings.js';

type DescribedCar = Omit<PlannedCar, 'rig'> & {settings: Settings};

const FRICTION = /mu_[xy]0/;

/** A stock car that is as its driver's settings assume, with all that the session says of it. */
function settingsOfSession({car, fixed, layout, differential, steering, mounts}: Session): Settings {
  const steer_gain = Math.abs(steering?.gain ?? 1);
  const {gain, command_min: min, command_max: max} = block(STOCK_SETTINGS, 'servo');
  const calibration = {steer_gain, steer_offset: 0, erpm_gain: STOCK_SETTINGS['drive.erpm_gain']};
  const servo = {gain: gain * steer_gain, command_min: min / steer_gain, command_max: max / steer_gain};
  const stated = {...calibration, ...car.bench, ...fixed, layout, differential};
  return {...STOCK_SETTINGS, ...dotted({car: stated, servo, ...mounts})};
}

/** Without what describes the team's own logs, since a rehearsal's have the stock topics. */
function carOnly({car, layout, differential, fixed, steering}: Session): Session {
  return {...emptySession(), car, layout, differential, fixed, steering};
}

/** A fit's best guess at a friction that it never reached can be far too high to drive by. */
function guessedFriction(earlier: Identification): Settings {
  const car = mapRecord(earlier.parameters, (estimate, name) =>
    FRICTION.test(name) && estimate.label === 'provisional'
      ? Math.max(Math.min(estimate.value, findParameter(name)!.typical), estimate.at_least ?? 0)
      : undefined,
  );
  return dotted({car});
}

function unfitted(name: string, basis: string, own: Session): DescribedCar {
  return {label: 'provisional', simulated: false, name, basis, session: carOnly(own), settings: settingsOfSession(own)};
}

function described(given: string | undefined): DescribedCar {
  if (given === undefined) {
    const basis = 'No car was given, so this plan is for a stock F1TENTH car.';
    return unfitted('Stock car', basis, emptySession());
  }
  if (isSessionFile(nodeHost, given)) {
    const session = loadSession(nodeHost, given);
    const basis = "The plan uses the session's measurements, and a stock car's tyres, servo and sensors.";
    return unfitted(session.car.name ?? path.parse(given).name, basis, session);
  }
  const car = openCar(nodeHost, given);
  const {name, label, identification: earlier} = car;
  const settings = {...settingsOfCar(car), ...(earlier && guessedFriction(earlier))};
  const basis = earlier
    ? "The plan starts from the car's fit, and corrects for its calibration."
    : 'The car was not fitted by slipx-id, so the plan covers all its values.';
  const session = earlier ? emptySession() : benchSession(settings);
  return {name, label, simulated: isSimulatedCar(car), settings, earlier, basis, session};
}

/** Today's floor may not be the one that the car was fitted on. Every friction value moves with it. */
function onFloor(settings: Settings, grip: number): Settings {
  const ratio = grip / Number(settings['car.mu_y0']);
  return mapRecord(settings, (value, name) => (FRICTION.test(name) ? Number(value) * ratio : value));
}

/** From a car directory, a registry name, a session file or nothing. */
export function plannedCar(
  given: string | undefined,
  {grip, topSpeed}: {grip?: number; topSpeed?: number},
): PlannedCar {
  const {settings, ...car} = described(given);
  const limited = topSpeed === undefined ? settings : {...settings, 'manoeuvre.top_speed': topSpeed};
  return {...car, rig: calibratedRig(grip === undefined ? limited : onFloor(limited, grip))};
}

export function plannedCarInputs(given: string | undefined): string[] {
  if (given === undefined) return [];
  return [isSessionFile(nodeHost, given) ? given : carDirectory(nodeHost, given)];
}
