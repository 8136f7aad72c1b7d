import {roadWheelAngle, type SteeringCalibration} from '../domain/calibration.js';
import type {Series} from '../domain/series.js';
import {indexAtOrBefore} from '../signal/series.js';

/** A held signal's mean between two times. A change that falls inside a step then counts for its share of the step. */
export type HeldMean = (from: number, to: number) => number;

export function heldMean({time, value}: Series): HeldMean {
  return (from, to) => {
    let index = Math.max(indexAtOrBefore(time, from), 0);
    let mean = value[index];
    while (++index < time.length && time[index] < to) {
      mean += ((value[index] - value[index - 1]) * (to - time[index])) / (to - from);
    }
    return mean;
  };
}

/** The road-wheel angle that the servo is asked for. */
export function calibratedSteering(command: Series, calibration: SteeringCalibration): HeldMean {
  return heldMean({
    time: command.time.map(at => at + calibration.delay),
    value: command.value.map(value => roadWheelAngle(calibration, value)),
  });
}
