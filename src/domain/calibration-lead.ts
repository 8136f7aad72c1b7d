// Slow driving shows the steering and not the tyres. A fit of it leads with what it did find.
import {formatEstimate} from './estimate.js';
import {isIdentified, type Identification} from './identification.js';
import type {ParameterName} from './parameters.js';

export interface CalibrationLead {
  /** The identified parts of the calibration, by name. */
  found: ParameterName[];
  summary: string;
  /** Lines of vesc.yaml, and what to do with them. */
  corrections: string[];
  howToApply: string;
  /** The run that would add most. */
  next?: string;
}

const CALIBRATION: ParameterName[] = ['steer_gain', 'steer_offset', 'steer_delay', 'erpm_gain', 'speed_scale'];

/** Undefined where the fit found both tyres, or nothing of the steering. */
export function calibrationLead(
  {parameters, next, logs}: Identification,
  corrections: () => string[],
): CalibrationLead | undefined {
  const isFound = (name: string): boolean => isIdentified({parameters}, name);
  const steering = [
    isFound('steer_gain') &&
      `The wheels turn ${formatEstimate(parameters.steer_gain)} rad for each unit of the command.`,
    isFound('steer_offset') &&
      `A command of 0 gives a road-wheel angle of ${formatEstimate(parameters.steer_offset)} rad.`,
  ].filter(Boolean);
  if (steering.length === 0 || (isFound('c_alpha_f') && isFound('c_alpha_r'))) return undefined;
  // A straight run shows the offset too, but it was driven for the motor.
  if (!logs.some(({manoeuvres}) => manoeuvres.some(name => name !== 'launch' && name !== 'coastdown')))
    return undefined;
  return {
    found: CALIBRATION.filter(isFound),
    summary: `These logs calibrate the steering, but are not enough to identify both cornering stiffnesses. ${steering.join(' ')}`,
    corrections: corrections(),
    howToApply: `To put these into your file: \`slipx-id export vesc CAR_DIR --base vesc.yaml --out corrected.yaml\``,
    next: next.find(({manoeuvre}) => manoeuvre)?.advice,
  };
}
