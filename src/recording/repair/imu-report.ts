import type {Diagnosis} from '../diagnosis.js';
import type {Signals} from '../signals.js';
import type {HorizontalAxes} from './accelerometer.js';
import type {Vertical} from './gravity.js';
import {axisText, cross} from './vectors.js';

/** Says how the IMU was found to lie, and warns where that is not how a sound one can. `caveat` ends that warning. */
export function reportAxes(
  {gyro, accel}: Pick<Signals, 'gyro' | 'accel'>,
  {gravity, up, gyroAxis}: Omit<Vertical, 'isKnown'>,
  found: HorizontalAxes | undefined,
  diagnosis: Diagnosis,
  caveat = '',
): void {
  const names = accel?.axes.length === 1 ? accel.axes : 'xyz';
  const [forward, left] = [found?.forward, found?.left].map(axis => axis && axisText(axis, names));
  const [turns, above] = [gyro && axisText(gyroAxis, gyroAxis.length === 1 ? 'z' : 'xyz'), gravity && axisText(up)];
  const inWords = (axes: Record<string, string | undefined>, joint: string): string =>
    Object.entries(axes)
      .flatMap(([what, axis]) => (axis ? [what + joint + axis] : []))
      .join(', ');
  const forceAxes = {forward, left, up: above};
  diagnosis.learn('accelerometer', {axes: inWords(forceAxes, ' ') || undefined});
  diagnosis.learn('gyro', {axes: turns && `up ${turns}`});
  if (accel && !(found && (accel.axes.length === 1 || (forward && left)))) {
    const lost = found ? (forward ? 'sideways' : 'forward') : 'horizontal';
    const message = `The driving does not show which way the accelerometer in ${accel.source} points. Its ${lost} acceleration was not used.`;
    diagnosis.warn('imu-axes-unknown', message);
  }
  const isUpright = [turns, above].every(axis => axis === undefined || axis === '+z');
  if (isUpright && (forward ?? '+x') === '+x' && (left ?? '+y') === '+y') return;
  const text = inWords({...forceAxes, 'a left turn': turns === above ? undefined : turns}, ' is its ');
  const source = [...new Set([accel?.source, gyro?.source])].filter(Boolean).join(', ');
  // A board that lies flat, turned any way round, is how the stock car is built.
  const isOnlyTurned = isUpright && found?.forward && found.left && cross(found.forward, found.left)[2] > 0;
  const message = `${source} is not aligned with the ${diagnosis.subject}'s axes: ${text}. Its readings were rotated to match.${caveat}`;
  diagnosis[isOnlyTurned ? 'inform' : 'warn']('imu-orientation', message);
}
