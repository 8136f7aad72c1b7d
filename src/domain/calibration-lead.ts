// Slow driving shows the steering and not the tyres. A fit of it leads with what it did find.
import {formatEstimate} from './estimate.js';
import type {Identification} from './identification.js';

export interface CalibrationLead {
  /** The identified parts of the calibration, by name. */
  found: string[];
  summary: string;
  /** Lines of vesc.yaml, and what to do with them. */
  corrections: string[];
  howToApply: string;
  /** The run that would add most. */
  next?: string;
}

const CALIBRATION = ['steer_gain', 'steer_offset', 'steer_delay', 'erpm_gain', 'speed_scale'];

/** Undefined where the fit found both tyres, or not even the steering's gain. */
export function calibrationLead(
  {parameters, next}: Identification,
  corrections: () => string[],
): CalibrationLead | undefined {
  const isFound = (name: string): boolean => parameters[name]?.label === 'identified';
  if (!isFound('steer_gain') || (isFound('c_alpha_f') && isFound('c_alpha_r'))) return undefined;
  const offset = isFound('steer_offset')
    ? `, and a command of 0 steers ${formatEstimate(parameters.steer_offset)} rad`
    : '';
  return {
    found: CALIBRATION.filter(isFound),
    summary: `These logs calibrate the steering, but do not show both tyres. The wheels turn ${formatEstimate(parameters.steer_gain)} rad for each unit of the command${offset}.`,
    corrections: corrections(),
    howToApply: `To put these into your file: \`slipx-id export vesc CAR_DIR --base vesc.yaml --out corrected.yaml\``,
    next: next.find(({manoeuvre}) => manoeuvre)?.advice,
  };
}
