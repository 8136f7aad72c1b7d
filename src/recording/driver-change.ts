// The driver sends servo = gain · command + offset. A new vesc.yaml changes what a command means, and not the servo.
import {significant} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import type {LoggedDriver, Recording} from '../domain/recording.js';
import {mapRecord} from '../domain/records.js';
import type {Series} from '../domain/series.js';
import {mapValues} from '../signal/series.js';

/** A log or a fit. */
export type DriverRecord = Pick<Recording, 'driver' | 'findings'>;

/** The command that does the same under other settings: scale · command + shift. */
export interface CommandChange {
  scale: number;
  shift: number;
}

/** In the command's unit, at a command of 1 and of 0. */
const SAME_WITHIN = {scale: 0.002, shift: 0.0005};

/** Where a positive command turned right, it is the command's negative that was read. */
function servoMap({driver, findings}: DriverRecord): {gain: number; offset: number} {
  const {steering_angle_to_servo_gain: gain = NaN, steering_angle_to_servo_offset: offset = NaN} = driver;
  return {gain: findings.some(({code}) => code === 'steering-sign') ? -gain : gain, offset};
}

export const showsServoMap = (driven: DriverRecord): boolean => !Number.isNaN(servoMap(driven).gain);

/** Undefined where the settings are the same, or either side does not show them. */
export function commandChange(from: DriverRecord, to: DriverRecord): CommandChange | undefined {
  const [before, after] = [servoMap(from), servoMap(to)];
  const [scale, shift] = [before.gain / after.gain, (before.offset - after.offset) / after.gain];
  const differs = Math.abs(scale - 1) > SAME_WITHIN.scale || Math.abs(shift) > SAME_WITHIN.shift;
  return scale > 0 && differs ? {scale, shift} : undefined;
}

export function changedLimits(
  limits: Recording['commandLimits'],
  {scale, shift}: CommandChange,
): Recording['commandLimits'] {
  return limits && mapRecord(limits, command => scale * command + shift);
}

export function servoSettingsOf({driver}: DriverRecord): Recording['driver'] {
  const {steering_angle_to_servo_gain, steering_angle_to_servo_offset, servo_map_assumed} = driver;
  return {steering_angle_to_servo_gain, steering_angle_to_servo_offset, servo_map_assumed};
}

export function driverChanged(what: string, from: DriverRecord, to: DriverRecord): Finding {
  const told = ({steering_angle_to_servo_gain: gain, steering_angle_to_servo_offset: offset}: LoggedDriver): string =>
    `gain ${significant(gain!, 5)} and offset ${significant(offset!, 4)}`;
  const message = `${what} used servo ${told(from.driver)}. Its commands were converted to ${told(to.driver)}.`;
  return {code: 'driver-changed', severity: 'info', message};
}

/** The log as if it had been driven with the servo settings of `reference`. */
export function inDriverOf<Log extends Recording>(reference: DriverRecord | undefined, log: Log): Log {
  const change = reference && commandChange(log, reference);
  if (!change) return log;
  const converted = (commands: Series): Series => mapValues(commands, command => change.scale * command + change.shift);
  return {
    ...log,
    steer: converted(log.steer),
    unclippedSteer: log.unclippedSteer && converted(log.unclippedSteer),
    commandLimits: changedLimits(log.commandLimits, change),
    driver: {...log.driver, ...servoSettingsOf(reference)},
    findings: [
      ...log.findings.filter(({code}) => code !== 'steering-sign'),
      ...reference.findings.filter(({code}) => code === 'steering-sign').slice(0, 1),
      driverChanged('This log', log, reference),
    ],
  };
}
