// The part of the rule for `identified` that is the same for every model: the data must have moved the value.
import {significant, withUnit, type Bounds} from '../domain/estimate.js';

/** Why a value stays provisional, and what the data shows of it all the same. */
export type Shortfall = Bounds & {why: string};

export interface Posterior {
  value: number;
  /** '1' where it has none. */
  unit: string;
  /** Both in the value's own unit. */
  stddev: number;
  priorStddev: number;
  bounds: readonly [number, number];
  /** It cannot be zero, so its error bar can be judged against its size. */
  positive: boolean;
}

const WIDEST = {shareOfPrior: 0.5, shareOfValue: 0.3};
/** In stddevs. Nearer to a bound than this, the error bar would describe the bound rather than the car. */
const CLEARANCE = 1;
const PRESSED = 0.01;
/** In stddevs: how far past the estimate a one-sided bound is put. */
const BOUND_REACH = 3;

export function posteriorShortfall({
  value,
  unit,
  stddev,
  priorStddev,
  bounds,
  positive,
}: Posterior): Shortfall | undefined {
  const [lower, upper] = bounds;
  const isWide = !(stddev <= WIDEST.shareOfPrior * priorStddev) || (positive && stddev > WIDEST.shareOfValue * value);
  // A wide error bar reaches a bound without the data having pushed the value there.
  const reach = (isWide ? PRESSED : CLEARANCE) * stddev;
  const nearEnd = (end: string, bound: number): string =>
    `The fitted value is at or near the ${end} that the fit allows, ${withUnit(bound, unit)}.`;
  if (value - lower < reach)
    return {why: nearEnd('lowest', lower), at_most: Math.min(value + BOUND_REACH * stddev, upper)};
  if (upper - value < reach)
    return {why: nearEnd('highest', upper), at_least: Math.max(value - BOUND_REACH * stddev, lower)};
  if (!isWide) return undefined;
  const widest = Math.min(WIDEST.shareOfPrior * priorStddev, positive ? WIDEST.shareOfValue * value : Infinity);
  const bar = (width: number, digits: number): string =>
    `± ${positive ? `${significant((100 * width) / value, digits)}%` : withUnit(significant(width, digits), unit)}`;
  const digits = [2, 3].find(count => bar(stddev, count) !== bar(widest, count)) ?? 4;
  return {
    why: `Its error bar is too wide: ${bar(stddev, digits)}. An identified value needs ${bar(widest, digits)} or less.`,
  };
}
