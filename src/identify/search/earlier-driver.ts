// An earlier fit's steering calibration, restated for the driver's settings of today.
import {Matrix} from 'ml-matrix';
import {type Estimate, valuesOfEstimates} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {Identification} from '../../domain/identification.js';
import type {Values} from '../../domain/parameters.js';
import {mapRecord} from '../../domain/records.js';
import {roadWheelAngle, steeringOf} from '../../model/steering.js';
import {
  changedLimits,
  type CommandChange,
  commandChange,
  type DriverRecord,
  driverChanged,
  servoSettingsOf,
} from '../../recording/driver-change.js';

const DIFFERENCE = 1e-6;

/** The map δ₀ + u·(1 + δ₂·u + δ₃·u²), expanded about the old u at which the new command is 0. */
function restated(values: Partial<Values<string>>, {scale, shift}: CommandChange): Values<string> {
  const steering = steeringOf(values);
  const {steer_gain: gain, steer_asymmetry: second, steer_curve: third, steer_play: play} = steering;
  const centre = (-gain * shift) / scale;
  const slope = 1 + 2 * second * centre + 3 * third * centre ** 2;
  return {
    ...(values as Values<string>),
    steer_gain: (gain * slope) / scale,
    steer_offset: roadWheelAngle(steering, -shift / scale),
    steer_asymmetry: (second + 3 * third * centre) / slope ** 2,
    steer_curve: third / slope ** 3,
    steer_play: play * slope,
    clip_left: scale * (values.clip_left ?? NaN) + shift,
    clip_right: scale * (values.clip_right ?? NaN) - shift,
  };
}

export function inTodaysDriver(
  earlier?: Identification,
  today?: DriverRecord,
): {earlier?: Identification; findings: Finding[]} {
  const change = earlier && today && commandChange(earlier, today);
  if (!change) return {earlier, findings: []};
  const before: Partial<Values<string>> = valuesOfEstimates(earlier.parameters);
  const after = restated(before, change);
  const {names, matrix} = earlier.covariance;
  const columns = names.map(name => restated({...before, [name]: before[name]! + DIFFERENCE}, change));
  const slopes = new Matrix(names.map(name => columns.map(column => (column[name] - after[name]) / DIFFERENCE)));
  const moved = slopes.mmul(new Matrix(matrix)).mmul(slopes.transpose()).to2DArray();
  const parameters = mapRecord(earlier.parameters, (estimate, name): Estimate => {
    const i = names.indexOf(name);
    if (after[name] === estimate.value) return estimate;
    const stddev = estimate.label === 'identified' && i >= 0 ? {stddev: Math.sqrt(moved[i][i])} : {};
    return {...estimate, value: after[name], ...stddev};
  });
  return {
    earlier: {
      ...earlier,
      parameters,
      covariance: {names, matrix: moved},
      command_limits: changedLimits(earlier.command_limits, change),
      driver: {...earlier.driver, ...servoSettingsOf(today)},
    },
    findings: [driverChanged('The earlier fit', earlier, today)],
  };
}
