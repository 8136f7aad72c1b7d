import type {Car} from '../domain/car.js';
import {type Estimate, significant, weakestLabel} from '../domain/estimate.js';
import {marginal, type Identification} from '../domain/identification.js';
import {findParameter, PER_AXLE, type Values} from '../domain/parameters.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {carLabel, residualsOf} from './car-labels.js';

export const EDITED_VALUES = 'edited-values';

/** Far above the rounding of our files, and far below an edit that anyone would make. */
const SAME_WITHIN = 1e-8;

const differs = (a: number, b: number): boolean => !(Math.abs(a - b) <= SAME_WITHIN * Math.abs(b) + 1e-12);

/** Where the files now hold two tyres for one fitted value, that value is held against each. */
function fittedEstimates({parameters}: Identification, held: Values): Record<string, Estimate> {
  const split = PER_AXLE.filter(name => `${name}_rear` in held && name in parameters);
  return {...Object.fromEntries(split.map(name => [`${name}_rear`, parameters[name]])), ...parameters};
}

/**
 * The YAML files are the car, as they are for SlipX. A value in them that is no longer the fitted one has lost its
 * label and its error bar.
 */
export function withoutStaleClaims(car: Car): Car {
  const {identification: fitted, vehicle} = car;
  if (!fitted) return car;
  const held: Values<string> = valuesOfVehicle(vehicle, car.body);
  const parameters = fittedEstimates(fitted, held);
  const now = (name: string): number => held[name] ?? held[name.replace(/_rear$/, '')];
  const edited = Object.keys(parameters).filter(
    name => findParameter(name)?.stored && differs(now(name), parameters[name].value),
  );
  const swapped = (['layout', 'differential'] as const).filter(key => vehicle[key] !== fitted.drivetrain[key]);
  if (edited.length + swapped.length === 0) return car;

  for (const name of edited) {
    const {value, unit} = parameters[name];
    const reason = `The car's files were edited: the fit had ${significant(value, 4)}. Fit again for an error bar.`;
    if (Number.isNaN(now(name))) delete parameters[name];
    else parameters[name] = {label: 'provisional', value: now(name), unit, reason};
  }
  const {layout, differential} = vehicle;
  const identification: Identification = {
    ...fitted,
    parameters,
    covariance: marginal(fitted.covariance, name => !edited.includes(name)),
    drivetrain: swapped.length > 0 ? {layout, differential, basis: 'given'} : fitted.drivetrain,
  };
  identification.label = carLabel(identification);
  const label = weakestLabel([car.label, identification.label]);
  const finding = {
    code: EDITED_VALUES,
    severity: 'warning',
    message: `The YAML files no longer have the fitted ${[...edited, ...swapped].join(', ')}. The files' values are used, with no error bars.`,
    fix: 'Undo the edit, or put the new measurement in the session and fit again.',
  } as const;
  const provenance = {...car.provenance, label, residuals: residualsOf(identification)};
  return {...car, label, identification, provenance, findings: [finding, ...car.findings]};
}
