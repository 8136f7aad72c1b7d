// Tyres warm up and floors get dusty, so a long log shows its grip against time.
import {formatWithError} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {FittedLog} from '../../domain/identification.js';
import {valuesInLog} from '../../estimator/deviations.js';
import type {Fitted} from '../search/fitted.js';

/** Of about 2.4 s each. A fit may have thinned them. */
const [WINDOWS_IN_PART, FEWEST_FITTED] = [20, 8];
const MOST_PARTS = 12;
/** Of the friction. A part that is less sure of it did not reach the limit. */
const WIDEST = 0.1;
/** The change that is worth a warning: in stddevs of the difference, and as a share of the friction. */
const CHANGED = {stddevs: 4, share: 0.05};

/** Each part's Newton step d = −g/h in the logarithm of mu_y0, with all else held. Its stddev is from its windows' scatter. */
export function gripHistory({setup: {space, pool, windows}, blocks, values}: Fitted, log: number): FittedLog['grip'] {
  const index = space.names.indexOf('mu_y0');
  const own = [...windows.keys()].filter(i => windows[i].log === log);
  const driven = pool.windows.filter(window => window.log === log).length;
  const count = Math.min(Math.floor(driven / WINDOWS_IN_PART), Math.floor(own.length / FEWEST_FITTED), MOST_PARTS);
  if (index < 0 || count < 2) return undefined;
  const sum = (terms: number[]): number => terms.reduce((total, term) => total + term);
  const history = Array.from({length: count}).flatMap((_, k) => {
    const part = own.slice(Math.round((k * own.length) / count), Math.round(((k + 1) * own.length) / count));
    const slopes = part.map(i => blocks[i].gradient[index]);
    const curvatures = part.map(i => blocks[i].hessian[index * (space.names.length + 1)]);
    const [information, step] = [sum(curvatures), -sum(slopes) / sum(curvatures)];
    const scatter = Math.hypot(...slopes.map((slope, i) => slope + step * curvatures[i])) / information;
    const spread = Math.max(scatter, information ** -0.5);
    const value = valuesInLog(values, space.unknowns, log).mu_y0 * Math.exp(step);
    const [{from}, {to}] = [windows[part[0]], windows[part.at(-1)!]];
    return spread < WIDEST ? {from, to, value, stddev: spread * value} : [];
  });
  return history.length > 1 ? history : undefined;
}

export function gripChanges({name, grip = []}: FittedLog): Finding[] {
  const sorted = grip.toSorted((a, b) => a.value - b.value);
  if (sorted.length < 2) return [];
  const [low, high] = [sorted[0], sorted.at(-1)!];
  const least = Math.max(CHANGED.stddevs * Math.hypot(low.stddev, high.stddev), CHANGED.share * high.value);
  if (high.value - low.value < least) return [];
  const [first, second] = (low.from < high.from ? [low, high] : [high, low]).map(
    ({from, to, value, stddev}) => `${formatWithError(value, stddev)} from ${from.toFixed(0)} to ${to.toFixed(0)} s`,
  );
  return [
    {
      code: 'grip-changes',
      severity: 'warning',
      log: name,
      message: `The friction changes during this log: it is ${first}, and ${second}. The fit uses one value for the whole log.`,
      fix: 'Use --trim to fit only the part that is most like your race conditions.',
    },
  ];
}
