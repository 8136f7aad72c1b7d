import type {Values} from './parameters.js';
import {mapRecord} from './records.js';

interface Labelled<Name extends Label> {
  label: Name;
  value: number;
  unit: string;
}

/** What the data does show, where it shows one side only. */
export interface Bounds {
  at_least?: number;
  at_most?: number;
}

/** From the bench, or given in the session. A value that is taken as given has no stddev. */
export type Measured = Labelled<'measured'> & {stddev?: number};
export type Identified = Labelled<'identified'> & {stddev: number};
/** The best value that there is, which the data does not vouch for. `reason` says why, and what to drive or measure. */
export type Provisional = Labelled<'provisional'> & Bounds & {reason: string};

/** No value travels without its label. */
export type Estimate = Measured | Identified | Provisional;

export const isBound = (estimate: Estimate): estimate is Provisional =>
  estimate.label === 'provisional' && (estimate.at_least ?? estimate.at_most) !== undefined;

export function significant(value: number, digits = 3): string {
  return Number.isFinite(value) ? String(Number(value.toPrecision(digits))) : String(value);
}

/** "122.8 ± 6.1": two digits of the error bar, and no more of the value than those support. */
export function formatWithError(value: number, stddev: number): string {
  if (!(stddev > 0 && Number.isFinite(stddev))) return significant(value, 4);
  const decimals = 1 - Math.floor(Math.log10(stddev));
  const round = (number: number): string =>
    decimals >= 0
      ? number.toFixed(Math.min(decimals, 12))
      : String(Math.round(number / 10 ** -decimals) * 10 ** -decimals);
  return `${round(value)} ± ${round(stddev)}`;
}

/** The unit '1' is not written. */
export const withUnit = (amount: string | number, unit: string): string =>
  unit === '1' ? `${amount}` : `${amount} ${unit}`;

export const accelerationText = (value: number): string => `${value.toFixed(1)} m/s²`;

export function formatEstimate(estimate: Estimate): string {
  if (estimate.label !== 'provisional') return formatWithError(estimate.value, estimate.stddev ?? 0);
  if (estimate.at_least !== undefined) return `at least ${significant(estimate.at_least)}`;
  if (estimate.at_most !== undefined) return `at most ${significant(estimate.at_most)}`;
  return significant(estimate.value);
}

/** Weakest first. */
const LABELS = ['provisional', 'identified', 'measured'] as const;
export type Label = (typeof LABELS)[number];

export function weakestLabel(labels: readonly Label[]): Label {
  return LABELS.find(label => labels.includes(label)) ?? 'provisional';
}

/** Without their labels, for the model. */
export function valuesOfEstimates(estimates: Record<string, Estimate> = {}): Partial<Values> {
  return mapRecord(estimates, ({value}) => value);
}
