// What an exported model costs: its error on the held-out logs, beside that of the fitted model.
import type {Car} from '../domain/car.js';
import type {Vehicle} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import {askedAngle} from '../model/steering.js';
import {availableTiers} from '../model/tiers.js';
import {replay} from '../replay/replay.js';
import {speedProfile} from '../replay/speed-profile.js';
import {heldAt, interpolate} from '../signal/series.js';
import {clamp} from '../signal/statistics.js';
import {type HeldOutLog, type YawRateModel, yawRateErrors} from '../validate/score-run.js';
import {percentText} from '../validate/thresholds.js';
import {TARGET_GRAVITY} from './target.js';

export interface ExportScore {
  log: string;
  /** The yaw rate's error as `validate` measures it: of the exported model, and of the car's own. */
  exported: number;
  fitted: number;
}

/** Seconds, and the m/s below which a single track rolls where its wheels point. */
const STEP = 0.0005;
const SLOWEST = 0.5;

export const ownModel =
  (vehicle: Vehicle): YawRateModel =>
  (steering, inputs, time) =>
    replay(new Model(vehicle, availableTiers(vehicle).at(-1)), steering, inputs, time).yawRate;

/** An axle's force over its load, at a slip angle that is positive with the force. */
export type AxleCurve = (slip: number) => number;

/** The single track of the gym and of the race stack, at a prescribed speed. Its wheels turn at up to `steerRate`. */
export function singleTrackModel(
  {mass, izz, lf, lr, h_cog}: Vehicle,
  front: AxleCurve,
  rear: AxleCurve,
  steerRate = Infinity,
): YawRateModel {
  return (steering, inputs, time) => {
    const [asked, {speed, acceleration}] = [askedAngle(steering, inputs.steer), speedProfile(inputs.speed)];
    let [now, steer, vy, yawRate] = [time[0], 0, 0, 0];
    return time.map(until => {
      for (; now < until; now += STEP) {
        const [vx, shift] = [interpolate(speed, now), interpolate(acceleration, now) * h_cog];
        steer += clamp(heldAt(asked, now) - steer, -steerRate * STEP, steerRate * STEP);
        // A model that has spun is set straight, as in a replay.
        if (vx < SLOWEST || Math.abs(vy) > vx) {
          [vy, yawRate] = [0, vx < SLOWEST ? (vx * Math.tan(steer)) / (lf + lr) : 0];
          continue;
        }
        const ahead = ((TARGET_GRAVITY * lr - shift) / (lf + lr)) * front(steer - Math.atan((vy + lf * yawRate) / vx));
        const behind = ((TARGET_GRAVITY * lf + shift) / (lf + lr)) * rear(-Math.atan((vy - lr * yawRate) / vx));
        vy += (ahead + behind - vx * yawRate) * STEP;
        yawRate += ((mass * (lf * ahead - lr * behind)) / izz) * STEP;
      }
      return yawRate;
    });
  };
}

export function scoreExport(car: Car, model: YawRateModel, log: HeldOutLog): ExportScore {
  const [exported, fitted] = yawRateErrors(car, log, [model, ownModel(car.vehicle)]);
  return {log: log.name, exported, fitted};
}

export function scoreNote(scores: readonly ExportScore[]): string {
  if (scores.length === 0)
    return 'This model is not scored. To see its error, give --held-out a log that was not used in the fit.';
  const each = scores.map(
    ({log, exported, fitted}) => `${percentText(exported)} on ${log} (the fitted model: ${percentText(fitted)})`,
  );
  return `On held-out logs, this model's yaw rate error is ${each.join(', and ')}.`;
}
