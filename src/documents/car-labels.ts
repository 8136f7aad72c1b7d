import type {Provenance} from '../domain/car.js';
import {type Label, weakestLabel} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import {mapRecord} from '../domain/records.js';
import {WEIGHED} from '../domain/session.js';
import type {AxleName} from '../domain/vehicle.js';

/** Measured or identified. */
export const isKnown = (fit: Identification | undefined, name: string): boolean =>
  (fit?.parameters[name]?.label ?? 'provisional') !== 'provisional';

/** A tyre is identified when its cornering stiffness is. */
export function tyreLabel(identification: Identification, axle: AxleName): Label {
  return isKnown(identification, axle === 'front' ? 'c_alpha_f' : 'c_alpha_r') ? 'identified' : 'provisional';
}

/** A car is identified when both tyres are, and its mass and wheelbase are not guesses. */
export function carLabel(identification: Identification): Label {
  const isWeighed = WEIGHED.every(name => isKnown(identification, name));
  const tyres = [tyreLabel(identification, 'front'), tyreLabel(identification, 'rear')];
  return weakestLabel([identification.label, ...tyres, isWeighed ? 'measured' : 'provisional']);
}

export function residualsOf({parameters}: Identification): NonNullable<Provenance['residuals']> {
  return mapRecord(parameters, one =>
    one.label === 'identified' ? {value: one.value, stddev: one.stddev, unit: one.unit} : undefined,
  );
}
