import {MOVING} from '../../domain/recording.js';
import {extremes, quantileOf, relate, roughMedian} from '../../signal/rough-statistics.js';
import {trackOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import type {Signals, Track} from '../signals.js';
import {changeDuring, dropStuck, type Freeze, freezes, isActiveDuring, isMovingDuring, reportGaps} from './dropouts.js';
import {withoutSpikes} from './spikes.js';
import {withSignChanged} from './travel.js';

/** m/s². A car does not gain speed like this without current. */
const PULLING = 0.5;
const ACCELERATION_CHANGE = 2;

function repairCurrent(logged: Track, duration: number, motion: CoarseMotion, diagnosis: Diagnosis): Track | undefined {
  reportGaps(logged, duration, motion.speed, diagnosis);
  const track = withoutSpikes(logged, diagnosis, 3);
  const {acceleration} = motion;
  const gaining = acceleration.map((value, i) => Math.max(value * Math.sign(motion.speed[i]), 0));
  const limits = extremes(track.columns[0]);
  // Zero is coasting, and a plateau at either end is the controller's limit.
  const isStuck = (freeze: Freeze): boolean => {
    if (freeze.value === 0) return isActiveDuring(gaining, freeze, PULLING);
    if (limits.includes(freeze.value) && limits[0] !== limits[1]) return false;
    return (
      (freeze.abrupt && isMovingDuring(motion.speed, freeze)) ||
      changeDuring(acceleration, freeze) > ACCELERATION_CHANGE
    );
  };
  const current = dropStuck(track, 'motor current', freezes(track).filter(isStuck), diagnosis);
  if (!current) return undefined;
  diagnosis.learn('motor_current', {unit: 'A'});
  const {correlation, spreadX} = relate(acceleration, trackOnGrid(current, motion.cells));
  return correlation < -0.5 && spreadX > 0.2 ? withSignChanged(current, 'motor current', diagnosis) : current;
}

/** A command whose speed and acceleration are both zero throughout only says that the car coasts if it does slow. */
function soundAccelCommand(
  command: Track,
  {acceleration, speed}: CoarseMotion,
  diagnosis: Diagnosis,
): Track | undefined {
  if (extremes(command.columns[0]).some(value => value !== 0)) return command;
  const gaining = quantileOf(speed.length, 0.8, i => (speed[i] > MOVING ? acceleration[i] : NaN));
  if (!(gaining >= 0)) return command;
  const message = `${command.source} commands no speed and no acceleration, but the car drives. Only its steering was used.`;
  diagnosis.warn('sensor-stuck', message);
  return undefined;
}

export function repairElectrical(signals: Signals, motion: CoarseMotion, diagnosis: Diagnosis): Signals {
  const {accelCommand, motorCurrent, packVoltage, duration} = signals;
  const hasVoltage = packVoltage && roughMedian(packVoltage.columns[0]) > 0;
  if (hasVoltage) diagnosis.learn('pack_voltage', {unit: 'V'});
  return {
    ...signals,
    accelCommand: accelCommand && soundAccelCommand(accelCommand, motion, diagnosis),
    motorCurrent: motorCurrent && repairCurrent(motorCurrent, duration, motion, diagnosis),
    packVoltage: hasVoltage ? withoutSpikes(packVoltage, diagnosis) : undefined,
  };
}
