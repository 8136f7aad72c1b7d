// How far a car may miss a held-out log.
import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import {recordOf} from '../domain/records.js';
import {GRAVITY} from '../domain/vehicle.js';
import {VALIDATION_CHANNELS, type ValidationChannel, type ValidationScores} from './validation.js';

export const percentText = (fraction: number): string => `${Number((100 * fraction).toFixed(1))}%`;

export const THRESHOLDS: ValidationScores['thresholds'] = {
  yaw_rate: {
    limit: 0.15,
    reason:
      'At this limit the model explains nearly 98% of the variance of the yaw rate. A fit of a real car can reach that.',
  },
  ay: {
    limit: 0.25,
    reason: "An accelerometer also measures vibration, body roll and the floor's slope, which are not in the model.",
  },
  speed: {
    limit: 0.1,
    reason:
      'Lateral acceleration grows with the square of speed, so a 10% error in speed is a 20% error in lateral acceleration.',
  },
};

export type Limits = Partial<Record<ValidationChannel, number>>;

/** A car may miss a held-out log by this many times what it misses its own logs by, and this much more. */
const EXPECTED = {times: 2, more: 0.02};

/** The fixed limits, tightened to what the car's own fit leads one to expect, and to what the user asks. */
export function thresholdsFor({identification}: Car, asked: Limits = {}): ValidationScores['thresholds'] {
  // Circles and straights are easier to predict than the driving that a car is validated on.
  const varied = identification?.logs.filter(({manoeuvres}) =>
    manoeuvres.some(name => name === 'laps' || name === 'step-steer'),
  );
  return recordOf(VALIDATION_CHANNELS, channel => {
    const errors = varied?.flatMap(log => log.errors?.[channel] ?? []) ?? [];
    const own = Math.max(...errors);
    const tighter = [
      errors.length > 0 && {
        limit: Number((EXPECTED.times * own + EXPECTED.more).toFixed(3)),
        reason: `The error on the fitted logs is up to ${percentText(own)}. Noise cannot explain an error of much more than twice that.`,
      },
      asked[channel] !== undefined && {limit: asked[channel], reason: 'You set this limit.'},
    ].filter(one => one !== false);
    return [THRESHOLDS[channel], ...tighter].reduce((least, one) => (one.limit < least.limit ? one : least));
  });
}

/** The most that the tyres can corner with, in m/s², and whether that is more than a guess. */
export function gripOf(car: Car): {ay: number; isKnown: boolean} {
  const {tyre_front: front, tyre_rear: rear} = car.vehicle;
  const estimate = carEstimates(car).mu_y0;
  const error = estimate?.label === 'provisional' ? 0 : 2 * (estimate?.stddev ?? 0);
  const isKnown = !car.identification || (estimate !== undefined && estimate.label !== 'provisional');
  return {ay: GRAVITY * (Math.max(front.mu_y0, rear.mu_y0) + error) || Infinity, isKnown};
}
