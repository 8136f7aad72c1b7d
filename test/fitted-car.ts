import path from 'node:path';
import {carFiles} from '../src/documents/car-files.js';
import {carFromFit} from '../src/documents/car-from-fit.js';
import {PARAMETERS} from '../src/domain/parameters.js';
import {emptySession} from '../src/domain/session.js';
import {vehicleFromValues} from '../src/domain/vehicle-values.js';
import {writeOutputDirectory} from '../src/node/output.js';
import {scratch} from './support.js';

export const identified = (value, stddev) => ({label: 'identified', value, stddev});
export const measured = (value, stddev) => ({label: 'measured', value, stddev});

/** A car as a fit would hand it over, without the time that a fit takes. */
export function fittedCar({estimates = {}, session = {}, identification = {}} = {}) {
  const given = {
    c_alpha_f: identified(120, 4),
    c_alpha_r: identified(150, 6),
    mass: measured(3.6, 0.02),
    lf: measured(0.15, 0.002),
    lr: measured(0.18, 0.002),
    ...estimates,
  };
  const parameters = Object.fromEntries(
    PARAMETERS.filter(({name}) => !name.endsWith('_rear') || name.startsWith('track') || name in given).map(
      ({name, typical, unit}) => [
        name,
        {unit, ...(given[name] ?? {label: 'provisional', value: typical, reason: 'Not driven.'})},
      ],
    ),
  );
  const values = Object.fromEntries(Object.entries(parameters).map(([name, {value}]) => [name, value]));
  const drivetrain = {layout: '4WD', differential: 'open', basis: 'given'};
  const log = {name: 'skidpad.mcap', sha256: 'a'.repeat(64), fingerprint: 'f', simulated: false};
  return carFromFit({
    identification: {
      format: 1,
      label: 'identified',
      simulated: false,
      parameters,
      findings: [],
      drivetrain,
      driver: {},
      covariance: {
        names: ['c_alpha_f', 'c_alpha_r'],
        matrix: [
          [16, 12],
          [12, 36],
        ],
      },
      logs: [{...log, manoeuvres: ['skidpad'], ballast_mass: 0, seconds: 30}],
      next: [],
      ...identification,
    },
    vehicle: vehicleFromValues(values, drivetrain),
    body: {length: values.length, width: values.width, ixx: values.ixx, iyy: values.iyy},
    session: {...emptySession(), ...session},
    date: '2026-03-01',
  });
}

export async function writtenCar(car = fittedCar(), options = {}) {
  const directory = path.join(scratch(), 'car');
  await writeOutputDirectory(directory, carFiles(car, options), {kind: 'car'});
  return directory;
}
