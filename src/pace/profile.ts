// The quickest speeds round a closed line, by a forward and a backward pass.
import {Refusal} from '../domain/refusal.js';
import {extremes} from '../signal/rough-statistics.js';
import {type Envelope, speedOn, turningRadius} from './envelope.js';
import {type RacingLine, placeText} from './line.js';

export interface Profile {
  speed: Float64Array;
  /** From each point to the next. */
  acceleration: Float64Array;
  seconds: number;
}

/**
 * The tyres share their grip as |ax| / ax_max + |ay| / ay_max ≤ 1. That is inside the friction ellipse, which leaves
 * room for the load that braking takes off the rear axle.
 */
export function speedProfile({steps, curvature}: Pick<RacingLine, 'steps' | 'curvature'>, envelope: Envelope): Profile {
  const {cornering, acceleration, braking, drag} = envelope;
  const count = steps.length;
  const speed = curvature.map(bend => speedOn(envelope, bend));
  const spare = (i: number, v: number): number => Math.max(1 - (v * v * Math.abs(curvature[i])) / cornering.grip(v), 0);
  const after = (v: number, gain: number, step: number): number => Math.sqrt(v * v + 2 * gain * step);
  const slowest = speed.indexOf(speed.reduce((a, b) => Math.min(a, b)));

  for (let n = 0; n < count; n++) {
    const [i, next] = [(slowest + n) % count, (slowest + n + 1) % count];
    const v = speed[i];
    const gain = Math.min(acceleration.tyres * spare(i, v), acceleration.motor(v)) - drag * v * v;
    speed[next] = Math.min(speed[next], after(v, Math.max(gain, 0), steps[i]));
  }
  for (let n = count; n > 0; n--) {
    const [i, before] = [(slowest + n) % count, (slowest + n - 1) % count];
    const entry = (at: number, v: number): number =>
      after(speed[i], braking * spare(at, v) + drag * v * v, steps[before]);
    const first = entry(i, speed[i]);
    speed[before] = Math.min(speed[before], first, entry(before, first));
  }
  const next = (i: number): number => speed[(i + 1) % count];
  return {
    speed,
    acceleration: steps.map((step, i) => (next(i) ** 2 - speed[i] ** 2) / (2 * step)),
    seconds: steps.reduce((sum, step, i) => sum + (2 * step) / (speed[i] + next(i)), 0),
  };
}

export function requireRadius(car: string, envelope: Envelope, radius: number, what: string): void {
  const tightest = turningRadius(envelope);
  if (radius >= tightest) return;
  throw new Refusal(
    'too-tight',
    `${what} is ${radius.toFixed(2)} m, but the smallest turning radius of ${car} is ${tightest.toFixed(2)} m.`,
    'Widen the corner. If the car can steer further than the fit found, give steer_max under fixed in the session.',
  );
}

export function requireTurnable(car: string, envelope: Envelope, line: RacingLine, name: string): void {
  const bends = line.curvature.map(Math.abs);
  const tightest = bends.indexOf(extremes(bends)[1]);
  requireRadius(car, envelope, 1 / bends[tightest], `The radius of ${name} at ${placeText(line, tightest)}`);
}
