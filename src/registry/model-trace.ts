import {mapRecord} from '../domain/records.js';
import {steeringCalibration} from '../model/steering.js';
import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import {GRAVITY, type Tier} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import {availableTiers} from '../model/tiers.js';
import {replay} from '../replay/replay.js';

/** What our model does with one car on fixed drives: by drive and signal, a value each half second. */
export type ModelTrace = Record<string, number[]>;

const SPEED = 3;
const HALF_SECOND_STEPS = 500;
/** Well short of a spin, after which a last-digit difference between machines would grow without bound. */
const SHARE_OF_GRIP = 0.5;
/** Each half second's steering and acceleration, as shares of that grip. */
const SCHEDULE = [
  [0, 0.5],
  [1, 0],
  [1, 0.2],
  [-1, 0],
  [-0.5, -0.4],
  [0, 0],
] as const;
const DIGITS = 10;
/** Machines differ in the last digits of sin and pow, some six orders of magnitude below this. */
const SAME_WITHIN = 1e-7;

function limitsOf({vehicle: {lf, lr, mu_clip}}: Car): {steer: number; accel: number} {
  const accel = SHARE_OF_GRIP * mu_clip * GRAVITY;
  return {steer: (accel * (lf + lr)) / SPEED ** 2, accel};
}

/** By acceleration commands. The steering eases as the speed rises, to keep its share of the grip. */
function freeDrive(car: Car, tier: Tier): ModelTrace {
  const model = new Model(car.vehicle, tier);
  const state = model.start({vx: SPEED});
  const limits = limitsOf(car);
  const rows = SCHEDULE.map(([steer, accel]) => {
    const input = {steer: steer * limits.steer * (SPEED / state.vx) ** 2, accel: accel * limits.accel};
    for (let step = 0; step < HALF_SECOND_STEPS; step++) model.step(state, input);
    return {vx: state.vx, yaw_rate: state.yawRate, y: state.y};
  });
  return Object.fromEntries(
    (['vx', 'yaw_rate', 'y'] as const).map(signal => [`${tier} ${signal}`, rows.map(row => row[signal])]),
  );
}

/** Flat out and then hard on the brakes, which reaches the limits of the motor, the pack and the tyres. */
function launch({vehicle}: Car, tier: Tier): ModelTrace {
  const model = new Model(vehicle, tier);
  const state = model.start({vx: SPEED});
  const speeds = [vehicle.accel_max, vehicle.accel_max, -vehicle.decel_max].map(accel => {
    for (let step = 0; step < HALF_SECOND_STEPS; step++) model.step(state, {steer: 0, accel});
    return state.vx;
  });
  return {'launch vx': speeds};
}

/** As a validation drives it: through the steering calibration, following a speed. */
function replayedDrive(car: Car, tier: Tier): ModelTrace {
  const calibration = steeringCalibration(car.identification);
  const time = Float64Array.from(SCHEDULE, (_, i) => i / 2);
  // Only roughly undone, or a change of the gain would not show.
  const roughGain = 2 ** Math.ceil(Math.log2(Math.abs(calibration.steer_gain)));
  const command = Float64Array.from(SCHEDULE, ([steer]) => (steer * limitsOf(car).steer) / roughGain);
  const speed = time.map(seconds => SPEED - 0.2 * seconds);
  const trace = replay(new Model(car.vehicle, tier), calibration, {
    steer: {time, value: command},
    speed: {time, value: speed},
  });
  return {'replay yaw_rate': [...trace.yawRate], 'replay y': [...trace.y]};
}

export function modelTrace(car: Car): ModelTrace {
  const tiers = availableTiers(car.vehicle);
  const highest = tiers[tiers.length - 1];
  const drives = [...tiers.map(tier => freeDrive(car, tier)), launch(car, highest), replayedDrive(car, highest)];
  const whole: ModelTrace = Object.assign({}, ...drives);
  return mapRecord(whole, values => values.map(value => Number(value.toPrecision(DIGITS))));
}

/** The first place where the model no longer does what was recorded, in words. */
export function traceDifference(recorded: ModelTrace, now: ModelTrace): string | undefined {
  for (const [name, values] of Object.entries(now)) {
    const before = recorded[name] ?? [];
    const at = values.findIndex((value, i) => !(Math.abs(value - before[i]) <= SAME_WITHIN * (1 + Math.abs(value))));
    if (at >= 0) return `${name} is ${significant(values[at], 8)} and was ${significant(before[at], 8)}`;
  }
  return undefined;
}
