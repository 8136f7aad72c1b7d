import type {ReadOptions} from '../read-options.js';
import type {Signals, Track} from '../signals.js';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];
export type Sides = Record<Side, Track[]>;

export interface SkidSteerReadOptions extends ReadOptions, Partial<Record<Side, readonly string[]>> {}

/** A robot's signals in the log's own units and signs, with one or more wheels on each side. */
export interface Logged extends Pick<Signals, 'duration' | 'gyro' | 'pose' | 'pauses'>, Sides {
  simulated: boolean;
  /** Of the wheel speeds, where the log states it. */
  unit?: 'rad/s' | 'm/s';
}

const SIDE_WORDS = {
  left: /left|(^|[^a-z])(l|[frbm]l|l[frbm]|[vw]l|omegal)([^a-z]|$)/i,
  right: /right|(^|[^a-z])(r|[frbm]r|r[fbm]|[vw]r|omegar)([^a-z]|$)/i,
};
const NOT_A_WHEEL_SPEED =
  /steer|hinge|suspension|rocker|bogie|caster|flipper|arm|gripper|finger|cmd|command|target|setpoint|truth|pwm|duty|current|effort|torque|pos|angle|tick|count|dist|range|temp/i;
const AXLE = /front|rear|back|mid|cent|\d+|(?<![a-z])([frbm][lr]|[lr][frbm])(?![a-z])/i;
const A_WHEEL = /wheel|speed|vel|omega|rpm|track/i;

/** The names that stand for a side's wheels. Where some say that they are wheels, the others are not. */
export function namesOnSide(names: readonly string[], side: Side): string[] {
  const other = side === 'left' ? 'right' : 'left';
  const isSpelt = (name: string, word: Side): boolean => name.toLowerCase().includes(word);
  const sided = names.filter(
    name =>
      SIDE_WORDS[side].test(name) && !isSpelt(name, other) && !NOT_A_WHEEL_SPEED.test(name.replace(/skid.?steer/i, '')),
  );
  const plainest = [sided.filter(name => A_WHEEL.test(name)), sided.filter(name => name.length > 1), sided];
  return plainest.find(found => found.length > 0) ?? [];
}

/** Two names on one axle are one wheel, logged twice or in two units. */
export function areSeparateWheels(names: readonly string[]): boolean {
  const axles = names.map(name => AXLE.exec(name)?.[0]);
  return names.length === 1 || (!axles.includes(undefined) && new Set(axles).size === names.length);
}
