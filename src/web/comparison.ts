import {entryNames, openCar, shippedRegistry} from '../documents/open-car.js';
import {carEstimates} from '../domain/car-estimates.js';
import {type Car, isSimulatedCar} from '../domain/car.js';
import {compareCars, DIFFERS_BEYOND_STDDEVS} from '../domain/comparison.js';
import {type Estimate, formatEstimate} from '../domain/estimate.js';
import {isMainValue, type Parameter, PARAMETERS} from '../domain/parameters.js';
import type {Host} from '../host/host.js';
import {badge} from '../report/blocks.js';
import {titleWithUnit} from '../report/format.js';
import {type Content, type Html, html} from '../report/html.js';
import {type Column, isKnown, table} from '../report/tables.js';

const cell = (estimate?: Estimate): Content =>
  estimate && isKnown(estimate) ? formatEstimate(estimate) : html`<span class="muted">not identified</span>`;

/** The car's known values beside those of each fitted car in the registry. */
export function comparisonTable(host: Host, car: Car): Html {
  const own = carEstimates(car);
  const others = entryNames(host, shippedRegistry(host))
    .map(name => openCar(host, name))
    .filter(other => other.identification);
  const columns = others.map((other): Column<Parameter> => {
    const {parameters} = compareCars(car, other);
    return {
      title: `${other.name}, on ${other.surface}${isSimulatedCar(other) ? ' (simulated)' : ''}`,
      cell: ({name}) => [
        cell(parameters[name].b),
        parameters[name].verdict === 'differs' && html` ${badge('differs', 'neutral')}`,
      ],
    };
  });
  const rows = PARAMETERS.filter(
    entry => entry.name === 'mass' || (isMainValue(entry) && entry.group !== 'calibration'),
  ).filter(({name}) => own[name] && isKnown(own[name]));
  const value: Column<Parameter> = {title: 'Value', cell: ({meaning, unit}) => titleWithUnit(meaning, unit)};
  return html`${table('Your car and the registry', [value, {title: 'Your car', cell: ({name}) => cell(own[name])}, ...columns], rows)}
    <p class="note">A value differs when it is over ${DIFFERS_BEYOND_STDDEVS} standard deviations from yours.</p>`;
}
