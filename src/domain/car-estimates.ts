import type {Car} from './car.js';
import type {Estimate} from './estimate.js';
import {byParameter, type ParameterName} from './parameters.js';
import {valuesOfVehicle} from './vehicle-values.js';

/** An error bar counts only while the file still holds its value, to within this share of the bar. */
const STILL_HELD_WITHIN = 0.05;

/** A car that we did not fit has one label for everything, and error bars only where its provenance gives them. */
function estimateFromFiles({label, provenance}: Car, name: string, value: number, unit: string): Estimate {
  const residual = provenance.residuals?.[name];
  if (label === 'measured') return {label, value, unit};
  if (label === 'identified' && residual && Math.abs(residual.value - value) <= STILL_HELD_WITHIN * residual.stddev)
    return {label, value, stddev: residual.stddev, unit};
  const reason =
    label === 'provisional' ? 'The car is provisional.' : 'Its provenance gives no error bar for this value.';
  return {label: 'provisional', value, unit, reason};
}

/** Every value that a car has, with its label, in the order of the parameter table. */
export function carEstimates(car: Car): Record<ParameterName, Estimate> {
  const values = valuesOfVehicle(car.vehicle, car.body);
  return byParameter(({name, unit}) => {
    const fitted = car.identification?.parameters[name];
    return fitted ?? (Number.isFinite(values[name]) ? estimateFromFiles(car, name, values[name], unit) : undefined);
  });
}
