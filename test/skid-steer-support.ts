import fs from 'node:fs';
import path from 'node:path';
import {identifySkidSteer} from '../src/identify/skid-steer/identify-skid-steer.js';
import {encodeCsv} from '../src/logs/write-csv.js';
import {nodeHost} from '../src/node/host.js';
import {readSkidSteerRecording} from '../src/recording/skid-steer/read-skid-steer.js';
import {robotTable} from '../src/simulate/skid-steer/robot-log.js';
import {simulateRobot} from '../src/simulate/skid-steer/simulate-robot.js';
import {scratch} from './support.js';

export const NOMINAL = {wheel_radius: 0.1, wheel_separation: 0.4};
export const ROBOT = {track: 0.6, left_scale: 0.96, right_scale: 0.99, time_constant: 0.08};

export const simulated = (setup = {}) =>
  simulateRobot({
    nominal: NOMINAL,
    robot: ROBOT,
    route: 'mixed',
    wheels: 2,
    gyro: true,
    pose: true,
    seed: 1,
    faults: [],
    ...setup,
  });

export function saved(name, content) {
  const file = path.join(scratch(), name);
  fs.writeFileSync(file, content);
  return file;
}

export const savedCsv = simulation => saved('robot.csv', encodeCsv(robotTable(simulation)));

export async function fitted(file, nominal = NOMINAL, options = {}) {
  return (await identifySkidSteer(nodeHost, await readSkidSteerRecording(nodeHost, file, nominal, options), nominal))
    .identification;
}

/** How many of its stddevs each identified value is from the truth. */
export function stddevsOff({parameters}, truth) {
  const identified = Object.entries(parameters).filter(([, {label}]) => label === 'identified');
  return Object.fromEntries(identified.map(([name, {value, stddev}]) => [name, (value - truth[name]) / stddev]));
}
