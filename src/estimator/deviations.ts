// Bias, trim, latency, mount, slope and grip belong to a log: its value is the car's plus a deviation. A deviation becomes an unknown
// only where a score test supports it, since most logs of a day share their values.
import type {Parameter, Values} from '../domain/parameters.js';
import {tabulate} from '../signal/rough-statistics.js';
import {clamp} from '../signal/statistics.js';
import {newtonStep, restricted} from '../solver/covariance.js';
import {type NormalEquations, sumEquations, totalEquations} from '../solver/equations.js';
import {addInto, dot, invert, multiply} from '../solver/matrix.js';
import type {Setup, Solved} from './problem.js';
import type {ScalarPrior} from './space.js';

export interface Deviation<Name extends string = string> extends ScalarPrior {
  of: Name;
  log: number;
}

/** In units of cost, in standard errors over the windows, and in the parameter's `logSpread`. */
const NEEDED = {gain: 8, consistency: 4, size: 3};
/** That see the parameter, in the log and outside it. */
const FEWEST_WINDOWS = 3;

/** The values as they are in one log. */
export function valuesInLog<Of extends Values<string>>(
  values: Of,
  unknowns: readonly Parameter<string>[],
  log: number,
): Of {
  const own = unknowns.flatMap(({name, deviation}) => {
    if (deviation?.log !== log) return [];
    const moved = unknowns.filter(other => other.name === deviation.of || other.front === deviation.of);
    return moved.map(({name: of, scale, bounds}) => [
      of,
      clamp(scale === 'log' ? values[of] * Math.exp(values[name]) : values[of] + values[name], ...bounds),
    ]);
  });
  return own.length > 0 ? {...values, ...Object.fromEntries(own)} : values;
}

/** An unknown of the problem, or with a `log` a deviation from it: the same column of the Jacobian, in that log alone. */
interface Column {
  index: number;
  log?: number;
}

/** A deviation as one more unknown. `leaning` is C·b. */
type Tried = Required<Column> & {leaning: Float64Array; information: number; value: number};

/** Zero where the log does not see the column. */
function inColumns(vector: Float64Array, columns: readonly Column[], log: number): Float64Array {
  return Float64Array.from(columns, column => ((column.log ?? log) === log ? vector[column.index] : 0));
}

/**
 * Chooses greedily. With b the coupling of a deviation to the other unknowns and C their covariance, its information is
 * h = H + 1/spread² − bᵀ·C·b, and its value d = −g/h. Its standard error is √Σuᵢ²/h, over the windows' scores uᵢ at d.
 * @param free The unknowns that may move, and so explain the same residuals.
 * @returns With those chosen, the cost that they gain, and how far each that was half supported would move the unknowns.
 */
export function supportedDeviations<Name extends string>(
  {setup: {space, windows}, point, blocks}: Solved<Setup<Name>>,
  free: readonly number[],
): {chosen: Deviation<Name>[]; gain: number; nearMisses: Float64Array[]} {
  const {unknowns, prior} = space;
  const size = unknowns.length;
  const logOf = windows.map(({log}) => log);
  const blocksIn = (log: number): NormalEquations[] => blocks.filter((_, i) => logOf[i] === log);
  const byLog = new Map([...new Set(logOf)].map(log => [log, sumEquations(size, blocksIn(log))]));
  const rowOf = ({hessian}: NormalEquations, index: number): Float64Array =>
    hessian.subarray(index * size, (index + 1) * size);
  const seeing = (index: number): number[] => logOf.filter((_, i) => rowOf(blocks[i], index)[index] > 0);
  let candidates = unknowns.flatMap(({name, logSpread, front}, index) => {
    // A floor acts on both axles, so the rear tyre follows the front's deviation.
    const all = logSpread && !front ? seeing(index) : [];
    return [...new Set(all)].flatMap(log => {
      const own = all.filter(other => other === log).length;
      const isTaken = unknowns.some(({deviation}) => deviation?.of === name && deviation.log === log);
      return !isTaken && Math.min(own, all.length - own) >= FEWEST_WINDOWS ? {index, log} : [];
    });
  });

  const columns: Column[] = free.map(index => ({index}));
  const total = restricted(totalEquations(prior, {point, blocks: [...byLog.values()]}), free);
  let covariance = invert(total.hessian);
  let step = newtonStep(total);
  const chosen: Deviation<Name>[] = [];
  let gain = 0;

  function tried({index, log}: Required<Column>): Tried {
    const equations = byLog.get(log)!;
    const coupling = inColumns(rowOf(equations, index), columns, log);
    const leaning = multiply(covariance, coupling);
    const information = rowOf(equations, index)[index] + unknowns[index].spread ** -2 - dot(coupling, leaning);
    return {index, log, leaning, information, value: -(equations.gradient[index] + dot(coupling, step)) / information};
  }

  for (;;) {
    const gainOf = ({information, value}: Tried): number => (information * value ** 2) / 2;
    const isConsistent = ({index, log, leaning, information, value}: Tried): boolean => {
      const wider = [...columns, {index, log}];
      const direction = Float64Array.of(...leaning.map(lean => -lean), 1);
      const moved = addInto(Float64Array.of(...step, 0), direction, value);
      const scores = blocks.map((block, i) => {
        const own = new Float64Array(size);
        wider.forEach((column, k) => (own[column.index] += (column.log ?? logOf[i]) === logOf[i] ? moved[k] : 0));
        return dot(inColumns(addInto(multiply(block.hessian, own), block.gradient), wider, logOf[i]), direction);
      });
      return Math.abs(value) > (NEEDED.consistency * Math.hypot(...scores)) / information;
    };
    const reaches = (one: Tried, share: number): boolean =>
      gainOf(one) > share * NEEDED.gain && Math.abs(one.value) > share * NEEDED.size * unknowns[one.index].logSpread!;
    const ranked = candidates
      .map(tried)
      .filter(one => reaches(one, 0.5))
      .sort((a, b) => gainOf(b) - gainOf(a));
    const best = ranked.find(one => reaches(one, 1) && isConsistent(one));
    if (!best) {
      const strongest = ranked.filter(one => one === ranked.find(({index}) => index === one.index));
      const nearMisses = strongest.map(({leaning, value}) =>
        tabulate(size, i => -value * (leaning[free.indexOf(i)] ?? 0)),
      );
      return {chosen, gain, nearMisses};
    }
    gain += gainOf(best);

    const {index, log, leaning, information, value} = best;
    chosen.push({of: unknowns[index].name, log, value: 0, spread: unknowns[index].spread});
    candidates = candidates.filter(other => other.index !== index || other.log !== log);
    // The inverse of a bordered matrix.
    const direction = Float64Array.of(...leaning.map(lean => -lean), 1);
    const [before, count] = [covariance, columns.push({index, log})];
    covariance = tabulate(count ** 2, at => {
      const [i, j] = [Math.floor(at / count), at % count];
      return (
        (Math.max(i, j) < count - 1 ? before[i * (count - 1) + j] : 0) + (direction[i] * direction[j]) / information
      );
    });
    step = addInto(Float64Array.of(...step, 0), direction, value);
  }
}
