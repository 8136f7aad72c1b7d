import type {Values} from '../../domain/vehicle-values.js';
import {DriveKind} from '../../model/batch/layout.js';

import {indexAtOrBefore} from '../../signal/series.js';
import type {Window} from '../data/window.js';

const MOTOR_LIMITS = ['torque_per_amp', 'current_max', 'regen_current_max', 'torque_stall', 'omega_free'];
/** Room for wheel slip and a sagging pack, and in seconds for the rollout's overrun. */
const MARGIN = {torque: 1.5, speed: 1.3, seconds: 0.4};

function isFarFromMotorLimits({source, start, to, topSpeed, ballastMass}: Window, values: Values): boolean {
  const {time, value} = source.driveInput;
  const commands = value.subarray(
    Math.max(0, indexAtOrBefore(time, start) - 1),
    indexAtOrBefore(time, to + MARGIN.seconds) + 2,
  );
  let hardest = 0;
  for (let i = 0; i < commands.length; i++) hardest = Math.max(hardest, Math.abs(commands[i]));
  const torque = MARGIN.torque * hardest * (values.mass + ballastMass) * values.wheel_radius;
  const curve = values.torque_stall * (1 - (MARGIN.speed * topSpeed) / (values.wheel_radius * values.omega_free));
  return (
    torque === 0 ||
    torque < Math.min(curve, values.torque_per_amp * Math.min(values.current_max, values.regen_current_max))
  );
}

/** Limits that a window never reaches change nothing in it, and need no rollout of their own. */
export function idleParameters(window: Window, values: Values): string[] {
  const isCommanded = window.source.drive === DriveKind.AccelCommand;
  return [
    ...(window.steady ? ['steer_rate_max'] : []),
    ...(isCommanded && isFarFromMotorLimits(window, values) ? MOTOR_LIMITS : []),
  ];
}
