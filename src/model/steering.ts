// The steering, from the logged command to the road wheels: delay, clip, play, map and servo. kernel/servo.ts is its twin.
import {valuesOfEstimates} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import {idealValue, type Values} from '../domain/parameters.js';
import {recordOf} from '../domain/records.js';
import type {Series} from '../domain/series.js';
import type {Vehicle} from '../domain/vehicle.js';
import {clamp} from '../signal/statistics.js';
import type {Input} from './state.js';

export const STEERING_NAMES = [
  'steer_gain',
  'steer_offset',
  'steer_asymmetry',
  'steer_curve',
  'steer_play',
  'steer_delay',
] as const;

/** What lies before the servo. The delay is negative where the logger stamps the command later than the motion. */
export interface Steering extends Record<(typeof STEERING_NAMES)[number], number> {
  /** The command beyond which the wheels turn no further. */
  commandMin: number;
  commandMax: number;
}

/** With no values, the command is taken as a road-wheel angle. */
export function steeringOf(values: Partial<Values> = {}, limits: Identification['command_limits'] = {}): Steering {
  const {min: commandMin = -Infinity, max: commandMax = Infinity} = limits;
  return {...recordOf(STEERING_NAMES, name => values[name] ?? idealValue(name)), commandMin, commandMax};
}

export function steeringCalibration(fit?: Pick<Identification, 'parameters' | 'command_limits'>): Steering {
  return steeringOf(valuesOfEstimates(fit?.parameters), fit?.command_limits);
}

/** δ = δ0 + u·(1 + δ2·u + δ3·u²), where u is the gain times the clipped command. */
export function roadWheelAngle(steering: Steering, command: number): number {
  const linear = steering.steer_gain * clamp(command, steering.commandMin, steering.commandMax);
  return steering.steer_offset + linear * (1 + linear * (steering.steer_asymmetry + linear * steering.steer_curve));
}

/**
 * Backlash: y ← clamp(y, u − b, u + b), from the middle of the play. `side` is dy/db: −1 after a push up, and 1 after one down.
 */
export function withPlay(command: Float64Array, play: number): {value: Float64Array; side: Float64Array} {
  const [value, side] = [new Float64Array(command.length), new Float64Array(command.length)];
  for (let i = 0, held = command[0], pushed = 0; i < command.length; i++) {
    if (Math.abs(command[i] - held) > play * (1 + 1e-9)) {
      pushed = Math.sign(held - command[i]);
      held = command[i] + pushed * play;
    }
    value[i] = held;
    side[i] = pushed;
  }
  return {value, side};
}

/** In the command's unit. */
export const commandPlay = ({steer_play, steer_gain}: Pick<Steering, 'steer_play' | 'steer_gain'>): number =>
  Math.abs(steer_play / steer_gain);

/** The angle that the servo is asked for, held from one sample to the next. */
export function askedAngle(steering: Steering, {time, value}: Series): Series {
  const clipped = value.map(command => clamp(command, steering.commandMin, steering.commandMax));
  return {
    time: time.map(at => at + steering.steer_delay),
    value: withPlay(clipped, commandPlay(steering)).value.map(command => roadWheelAngle(steering, command)),
  };
}

/** δ̈ = ωn²·(asked − δ) − 2·ζ·ωn·δ̇, and δ follows δ̇ up to the rate limit. The last two are their places in the state. */
export function deriveServo(
  vehicle: Vehicle,
  asked: Input,
  at: Float64Array,
  rate: Float64Array,
  angle: number,
  speed: number,
): void {
  const {steer_bandwidth: bandwidth, steer_damping: damping, steer_rate_max: fastest} = vehicle;
  rate[angle] = Math.min(Math.max(at[speed], -fastest), fastest);
  rate[speed] = bandwidth * bandwidth * (asked.steer - at[angle]) - 2 * damping * bandwidth * at[speed];
}
