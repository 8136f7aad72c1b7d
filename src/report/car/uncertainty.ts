import type {Identification} from '../../domain/identification.js';
import type {Values} from '../../domain/parameters.js';
import {entriesOf} from '../../domain/records.js';
import type {Vehicle} from '../../domain/vehicle.js';
import {valuesOfVehicle, vehicleFromValues} from '../../domain/vehicle-values.js';
import {dot, multiply} from '../../solver/matrix.js';

/** Bands are drawn this many standard deviations either side. */
export const BAND_STDDEVS = 2;
const STEP_IN_STDDEVS = 1e-4;

/** The fit's covariance, with no value surer than its printed error bar. */
function covarianceOf(
  {covariance: {names, matrix}, parameters}: Identification,
  first: string,
  second: string,
): number {
  const fitted = matrix[names.indexOf(first)]?.[names.indexOf(second)] ?? 0;
  const estimate = parameters[first];
  const printed = estimate && estimate.label !== 'provisional' ? (estimate.stddev ?? 0) : 0;
  return first === second ? Math.max(fitted, printed ** 2) : fitted;
}

/** The standard deviation, to first order, of each of some quantities that follow from the car. */
export function propagatedStddev(
  vehicle: Vehicle,
  identification: Identification,
  quantities: (vehicle: Vehicle) => number[],
): number[] {
  const values = valuesOfVehicle(vehicle);
  const evaluate = (at: Values): number[] => quantities(vehicleFromValues(at, vehicle));
  const centre = evaluate(values);
  const slopes = entriesOf(values).flatMap(([name]) => {
    const step = STEP_IN_STDDEVS * Math.sqrt(covarianceOf(identification, name, name));
    if (!(step > 0)) return [];
    const slope = evaluate({...values, [name]: values[name] + step}).map((moved, at) => (moved - centre[at]) / step);
    return slope.some(value => value !== 0) ? [{name, slope}] : [];
  });
  const covariance = new Float64Array(
    slopes.flatMap(a => slopes.map(b => covarianceOf(identification, a.name, b.name))),
  );
  const gradients = centre.map((_, at) => Float64Array.from(slopes, ({slope}) => slope[at]));
  return gradients.map(gradient => Math.sqrt(Math.max(dot(gradient, multiply(covariance, gradient)), 0)));
}
