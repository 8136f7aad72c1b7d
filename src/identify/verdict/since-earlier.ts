// What has changed since the fit that this one builds on.
import {type Estimate, formatEstimate} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import {type FloorChange, LIMIT_NAMES, type LimitName, type Reached} from '../../domain/identification.js';
import {PARAMETERS} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import type {Case} from './estimates.js';

type Estimates = Record<string, Estimate>;

/** A change counts from this many of its stddevs. */
const CLEAR_CHANGE = 2;

/** What the earlier logs reached still counts. On a new floor their speed does, and of the rest the share of the grip that is proven to be left. */
export function reachedSoFar({earlier, changed, seen, failure}: Case, floor?: FloorChange): Reached | undefined {
  const {value = -1, stddev = 0} = floor?.grip_change ?? {};
  const left = changed.floor ? Math.min(1 + value - CLEAR_CHANGE * stddev, 1) : 1;
  const before = (name: LimitName): number => (name === 'speed' ? 1 : left) * (earlier?.reached?.[name] ?? 0);
  return failure
    ? undefined
    : recordOf(LIMIT_NAMES, name => Number(Math.max(seen.reached[name], before(name)).toPrecision(4)));
}

/** @param reachesLimit The new logs take a tyre to its limit. */
export function floorChange(
  {earlier, changed, seen, failure}: Case,
  {mu_y0: now}: Estimates,
  reachesLimit: boolean,
): FloorChange | undefined {
  const before = earlier?.parameters.mu_y0;
  if (!before || failure) return undefined;
  const reach = `they corner at up to ${seen.reached.cornering.toFixed(1)} m/s²`;
  if (!changed.floor) {
    if (before.label !== 'identified') return undefined;
    return {
      summary: reachesLimit
        ? `Grip is as before: the new logs reach the limit, and agree with the earlier friction of ${formatEstimate(before)}.`
        : `The new logs were too gentle to tell whether the grip has changed: ${reach}. The earlier friction is kept. If this is another floor, fit again with --surface NAME.`,
    };
  }
  if (now.label !== 'identified') {
    const why = reachesLimit ? 'slide too little' : 'were too gentle';
    return {
      summary: `The new logs ${why} to tell the grip of this floor: ${reach}. The earlier fit's grip and stiffness are not used. Drive circle-to-slip.`,
    };
  }
  if (before.label !== 'identified')
    return {
      summary: `The friction of this floor is ${formatEstimate(now)}. The earlier fit's grip and stiffness are not used.`,
    };
  const ratio = now.value / before.value;
  const change = {value: ratio - 1, stddev: ratio * Math.hypot(now.stddev / now.value, before.stddev / before.value)};
  const size = `${change.value < 0 ? 'down' : 'up'} ${Math.abs(100 * change.value).toFixed(0)}% ± ${Math.ceil(100 * change.stddev)}`;
  const told = Math.abs(change.value) > CLEAR_CHANGE * change.stddev ? size : `about the same (${size})`;
  return {
    summary: `Grip is ${told}: the friction is ${formatEstimate(now)}, and was ${formatEstimate(before)}.`,
    grip_change: change,
  };
}

export function changeFindings({earlier, changed}: Case, now: Estimates, floor?: FloorChange): Finding[] {
  const moved = PARAMETERS.filter(
    ({name, driver, group}) => driver && group === 'calibration' && name in now && earlier?.parameters[name],
  ).map(({name}) => `${name} is ${formatEstimate(now[name])} and was ${formatEstimate(earlier!.parameters[name])}`);
  const findings: (Finding | false | undefined)[] = [
    changed.floor && floor && {code: 'floor-changed', severity: 'warning', message: floor.summary},
    changed.driver && {
      code: 'driver-changed',
      severity: 'warning',
      message: `A command no longer does what it did in the earlier fit, so the calibration comes from the new logs alone: ${moved.join(', ')}.`,
      fix: 'That is right after a new vesc.yaml or a new trim. Otherwise, check the steering linkage.',
    },
  ];
  return findings.filter(finding => !!finding);
}
