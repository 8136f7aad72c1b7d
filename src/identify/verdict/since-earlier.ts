// What has changed since the fit that this one builds on.
import {accelerationText, type Estimate, formatEstimate, withUnit} from '../../domain/estimate.js';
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
  const reach = accelerationText(seen.reached.cornering);
  if (!changed.floor) {
    if (before.label !== 'identified') return undefined;
    return {
      summary: reachesLimit
        ? `Grip is as before: the new logs reach the friction limit, and agree with the earlier friction of ${formatEstimate(before)}.`
        : `The driving in the new logs is too gentle to show whether the grip has changed: the car corners at up to ${reach}. The earlier friction is kept. If this is another floor, fit again with --surface NAME.`,
    };
  }
  if (now.label !== 'identified') {
    const why = reachesLimit ? 'slides too little' : 'is driven too gently';
    return {
      summary: `The friction of this floor is not identified. The car ${why} in the new logs: it corners at up to ${reach}. The earlier fit's friction and stiffness are not used. Drive circle-to-slip.`,
    };
  }
  if (before.label !== 'identified')
    return {
      summary: `The friction of this floor is ${formatEstimate(now)}. The earlier fit's friction and stiffness are not used.`,
    };
  const ratio = now.value / before.value;
  const change = {value: ratio - 1, stddev: ratio * Math.hypot(now.stddev / now.value, before.stddev / before.value)};
  const size = `${change.value < 0 ? 'down' : 'up'} ${Math.abs(100 * change.value).toFixed(0)}% ± ${Math.ceil(100 * change.stddev)}%`;
  const told = Math.abs(change.value) > CLEAR_CHANGE * change.stddev ? size : `about the same (${size})`;
  return {
    summary: `Grip is ${told}: the friction is ${formatEstimate(now)}, and was ${formatEstimate(before)}.`,
    grip_change: change,
  };
}

export function changeFindings({earlier, changed}: Case, now: Estimates, floor?: FloorChange): Finding[] {
  const moved = PARAMETERS.filter(
    ({name, driver, group}) => driver && group === 'calibration' && name in now && earlier?.parameters[name],
  ).map(
    ({name, unit}) =>
      `${name} is ${withUnit(formatEstimate(now[name]), unit)} and was ${withUnit(formatEstimate(earlier!.parameters[name]), unit)}`,
  );
  const findings: (Finding | false | undefined)[] = [
    changed.floor && floor && {code: 'floor-changed', severity: 'warning', message: floor.summary},
    changed.driver && {
      code: 'driver-changed',
      severity: 'warning',
      message: `The car responds to commands differently than in the earlier fit, so only the new logs are used for the calibration: ${moved.join(', ')}.`,
      fix: 'This is expected if you changed vesc.yaml or the steering trim. Otherwise, check the steering linkage.',
    },
  ];
  return findings.filter(finding => !!finding);
}
