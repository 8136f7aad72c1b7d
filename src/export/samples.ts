// Cars drawn at random from what is known of this one, for domain randomisation.
import {EigenvalueDecomposition, Matrix} from 'ml-matrix';
import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Estimate} from '../domain/estimate.js';
import {parameter, type Parameter, PARAMETERS} from '../domain/parameters.js';
import {encodeCsv} from '../logs/write-csv.js';
import {guessCaveat} from '../pace/caveats.js';
import {clamp} from '../signal/statistics.js';
import {type Random, seededRandom} from '../simulate/random.js';
import type {Target} from './target.js';
import {rounded} from './yaml-text.js';

const DEFAULT_COUNT = 100;
/** A value outside its bounds is drawn again this often, and then put on the bound. */
const REDRAWS = 100;

interface Column {
  entry: Parameter;
  estimate: Estimate;
  /** On the parameter's scale. */
  stddev: number;
}

function columnsOf(car: Car): Column[] {
  const estimates = carEstimates(car);
  return PARAMETERS.filter(({name, group}) => group !== 'sensor' && name in estimates).map(entry => {
    const estimate = estimates[entry.name];
    if (estimate.label === 'provisional') return {entry, estimate, stddev: entry.spread};
    return {entry, estimate, stddev: (estimate.stddev ?? 0) / (entry.scale === 'log' ? estimate.value : 1)};
  });
}

/** A square root of the fit's correlations. A provisional value is drawn from its prior, and so on its own. */
function correlationRoot({identification}: Car, columns: readonly Column[]): Matrix {
  const {names = [], matrix = []} = identification?.covariance ?? {};
  const places = columns.map(({entry, estimate}) =>
    estimate.label === 'provisional' ? -1 : names.indexOf(entry.name),
  );
  const correlation = (a: number, b: number): number =>
    a < 0 || b < 0 ? 0 : (matrix[a][b] + matrix[b][a]) / 2 / Math.sqrt(matrix[a][a] * matrix[b][b]) || 0;
  const correlations = places.map((a, i) => places.map((b, j) => (i === j ? 1 : correlation(a, b))));
  const {eigenvectorMatrix, realEigenvalues} = new EigenvalueDecomposition(correlations, {assumeSymmetric: true});
  return eigenvectorMatrix.mulRowVector(realEigenvalues.map(value => Math.sqrt(Math.max(value, 0))));
}

function valueOf({entry, estimate, stddev}: Column, deviate: number, random: Random): number {
  const {at_least, at_most} = estimate.label === 'provisional' ? estimate : {};
  const low = Math.max(entry.bounds[0], at_least ?? -Infinity);
  const high = Math.min(entry.bounds[1], at_most ?? Infinity);
  const at = (z: number): number =>
    entry.scale === 'log' ? estimate.value * Math.exp(z * stddev) : estimate.value + z * stddev;
  let value = at(deviate);
  for (let i = 0; i < REDRAWS && (value < low || value > high); i++) value = at(random.normal());
  return stddev > 0 ? clamp(value, low, high) : estimate.value;
}

export const samples: Target = {
  takes: ['count', 'seed'],
  draft(car, {count = DEFAULT_COUNT, seed = 1}) {
    const columns = columnsOf(car);
    const root = correlationRoot(car, columns);
    const drawn = columns.map(({entry}) => entry.name);
    // A rear tyre with no value of its own has the front's.
    const header = PARAMETERS.filter(({name, front = name}) => drawn.includes(front)).map(({name}) => name);
    const sources = header.map(name => drawn.indexOf(drawn.includes(name) ? name : parameter(name).front!));
    const rows = Array.from({length: count}, (_, row) => {
      const random = seededRandom(`${seed}/${row}`);
      const deviates = root.mmul(Matrix.columnVector(columns.map(random.normal))).to1DArray();
      const values = columns.map((column, i) => rounded(valueOf(column, deviates[i], random)));
      return sources.map(source => values[source]);
    });
    const varied = drawn.filter((_, i) => columns[i].stddev > 0);
    return {
      caveats: guessCaveat(car, "The samples are centred on the best guess for the whole car's friction"),
      notes: [
        `Each of the ${count} rows is a car, in SI units. Measured and identified values are drawn together from the fit's covariance. A provisional value is drawn from the range that is usual for such cars, within any limit that the logs give.`,
        'The module of `slipx-id export python` reads the file with load_samples.',
      ],
      files: [{name: 'samples.csv', uses: varied, render: () => encodeCsv({header, rows})}],
    };
  },
};
