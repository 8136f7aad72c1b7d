// What a sensor does to a signal over time, before it reports it. Each filter changes a copy of the rollouts in place.
import type {ParameterName, Values} from '../domain/parameters.js';
import {Signal} from '../signal/signals.js';
import type {Rollouts, Stepping} from '../signal/trajectory.js';

/** The part of some rollouts that one sensor reads. */
export interface Extent extends Omit<Stepping, 'detailed'> {
  signals: readonly [Signal, Signal];
  lanes: number;
}

export interface Filter {
  /** Seconds. At 0 the filter does nothing. */
  time: ParameterName;
  apply(rollouts: Rollouts, extent: Omit<Extent, 'lanes'>, seconds: number, values: Values): void;
}

/** T·ẏ = x − y, solved exactly for an x that is linear between steps, and already settled on its first slope. */
export const lowPass = (time: ParameterName): Filter => ({
  time,
  apply({data, signals, width}, {signals: [low, high], steps, dt}, seconds) {
    const [decay, stride] = [Math.exp(-dt / seconds), signals * width];
    for (let first = low * width; first < (high + 1) * width; first++) {
      let before = data[first];
      let behind = ((data[first + stride] - before) * seconds) / dt;
      data[first] -= behind;
      for (let at = first + stride; at <= first + steps * stride; at += stride) {
        behind = decay * behind + ((1 - decay) * (data[at] - before) * seconds) / dt;
        before = data[at];
        data[at] -= behind;
      }
    }
  },
});

/** A constant-velocity Kalman filter in its steady state: the α-β filter with poles at (−1 ± i)/(√2·T). */
export const tracker = (time: ParameterName): Filter => ({
  time,
  apply({data, signals, width}, {signals: [low, high], steps, dt}, seconds) {
    const [angle, stride] = [dt / (Math.SQRT2 * seconds), signals * width];
    const radius = Math.exp(-angle);
    const [alpha, beta] = [1 - radius ** 2, 1 + radius ** 2 - 2 * radius * Math.cos(angle)];
    for (let first = low * width; first < (high + 1) * width; first++) {
      let step = data[first + stride] - data[first];
      for (let at = first + stride; at <= first + steps * stride; at += stride) {
        const miss = data[at] - data[at - stride] - step;
        data[at] -= (1 - alpha) * miss;
        step += beta * miss;
      }
    }
  },
});

/**
 * A pose that follows dead reckoning and is drawn to the truth. Dead reckoning misses the rear axle's sideways speed v,
 * so the pose's error e obeys ė = −e/T − v.
 */
export const odometryBlend = (time: ParameterName): Filter => ({
  time,
  apply({data, signals, width}, {steps, dt}, seconds, {lr = 0}) {
    const [decay, stride] = [Math.exp(-dt / seconds), signals * width];
    const [X, Y, YAW, COS, SIN] = [Signal.x, Signal.y, Signal.yaw, Signal.cosYaw, Signal.sinYaw].map(
      one => one * width,
    );
    for (let lane = 0; lane < width; lane++) {
      let [errorX, errorY] = [0, 0];
      for (let at = lane; at < lane + steps * stride; at += stride) {
        const next = at + stride;
        const turn = data[next + YAW] - data[at + YAW];
        const cos = (data[at + COS] + data[next + COS]) / 2;
        const sin = (data[at + SIN] + data[next + SIN]) / 2;
        const slip = (data[next + Y] - data[at + Y]) * cos - (data[next + X] - data[at + X]) * sin - lr * turn;
        const settled = (-slip * seconds) / dt;
        if (at === lane) {
          // In a steady turn at the rate r, e = −v·T / (1 + i·r·T).
          const lag = (turn * seconds) / dt;
          [errorX, errorY] = [lag, 1].map(part => (settled * part) / (1 + lag * lag));
        }
        data[at + X] += errorX;
        data[at + Y] += errorY;
        errorX = decay * errorX - (1 - decay) * settled * sin;
        errorY = decay * errorY + (1 - decay) * settled * cos;
      }
      data[lane + steps * stride + X] += errorX;
      data[lane + steps * stride + Y] += errorY;
    }
  },
});

let copy = new Float64Array();

/** The rollouts as a sensor with these filters sees them. The next call overwrites the result. */
export function filtered(rollouts: Rollouts, filters: readonly Filter[], extent: Extent, values: Values): Rollouts {
  const acting = filters.filter(({time}) => values[time] > 0);
  if (acting.length === 0) return rollouts;
  const {lanes, steps} = extent;
  const [low, high] = extent.signals;
  const {data, signals, width} = rollouts;
  if (copy.length < (steps + 1) * signals * lanes) copy = new Float64Array((steps + 1) * signals * lanes);
  for (let step = 0; step <= steps; step++)
    for (let row = step * signals + low; row <= step * signals + high; row++)
      for (let lane = 0; lane < lanes; lane++) copy[row * lanes + lane] = data[row * width + lane];
  const own = {data: copy, signals, width: lanes};
  for (const {time, apply} of acting) apply(own, extent, values[time], values);
  return own;
}
