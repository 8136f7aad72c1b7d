import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {unitsNamed} from '../../logs/csv/units.js';
import {nearestUnit, quantileOf, roughQuantiles} from '../../signal/rough-statistics.js';
import {cellAt, either, wheelSpeedOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {mapTracks, scaled, type Track, type Wheels} from '../signals.js';
import {changeDuring, dropStuck, type Freeze, freezes, isActiveDuring, isMovingDuring} from './dropouts.js';

const UNIT_NAMES = {erpm: 'ERPM', encoders: 'rad/s', speed: 'm/s'};
const SPEED_UNITS = unitsNamed('m/s', 'km/h', 'cm/s', 'mm/s');
/** A speed that reads more than this for each m/s, or that reaches it where there is no pose, is ERPM. */
export const LIKE_ERPM = 1500;
/** The fit calibrates a wheel speed that is within this ratio of the ground's. */
const CALIBRATED_RATIO = 1.5;
const UNIT_TOLERANCE = 0.15;
/** m/s. Nobody carries a car faster. */
const WALKING = 1.8;
const SPEED_CHANGE = 0.6;

export function withoutStuckWheels(
  wheels: Wheels,
  ground: Float64Array,
  command: Float64Array,
  diagnosis: Diagnosis,
): Wheels | undefined {
  const witness = either(ground, command);
  const isStuck = (freeze: Freeze, {time}: Track): boolean => {
    if (freeze.from === time[0] && freeze.to === time.at(-1) && freeze.value === 0)
      return isActiveDuring(witness, freeze, MOVING);
    if (freeze.value !== 0) {
      return (freeze.abrupt && isMovingDuring(witness, freeze)) || changeDuring(witness, freeze) > SPEED_CHANGE;
    }
    const isDriven = isActiveDuring(command, freeze, MOVING) && isActiveDuring(witness, freeze, MOVING);
    return isDriven || isActiveDuring(ground, freeze, WALKING) || (freeze.abrupt && endsAtSpeed(freeze));
  };
  // A carried car starts and ends at rest.
  const endsAtSpeed = ({from, to}: Span): boolean => [from, to].some(time => ground[cellAt(time)] > 2 * MOVING);
  return mapTracks(wheels, track => {
    const stuck = freezes(track).filter(freeze => isStuck(freeze, track));
    return dropStuck(track, 'wheel speed', stuck, diagnosis);
  });
}

/** Checks the unit of a signal that is only said to be a speed against the pose's. */
export function inKnownUnit(wheels: Wheels, ground: Float64Array, diagnosis: Diagnosis): Wheels {
  diagnosis.learn('wheel_speed', {unit: UNIT_NAMES[wheels.kind]});
  if (wheels.kind !== 'speed') return wheels;
  const [track] = wheels.tracks;
  const speed = wheelSpeedOnGrid(wheels, ground.length).map(Math.abs);
  const ratio = quantileOf(ground.length, 0.5, i => (ground[i] > MOVING && speed[i] > 0 ? speed[i] / ground[i] : NaN));
  const [top] = roughQuantiles(speed, 0.95);
  const report = (seen: string, unit: string): void => {
    diagnosis.warn('units', `The speed in ${track.source} ${seen}. It was read as ${unit}.`);
    diagnosis.learn('wheel_speed', {unit});
  };
  if ((ratio || top) > LIKE_ERPM) {
    report(`reaches ${top.toFixed(0)}`, UNIT_NAMES.erpm);
    return {...wheels, kind: 'erpm'};
  }
  if (!(Math.abs(Math.log(ratio)) > Math.log(CALIBRATED_RATIO))) return wheels;
  const nearest = nearestUnit(SPEED_UNITS, 1 / ratio);
  const isKnown = Math.abs(Math.log(ratio * nearest.factor)) < UNIT_TOLERANCE;
  const {name, factor} = isKnown ? nearest : {name: `units of ${(1 / ratio).toPrecision(3)} m/s`, factor: 1 / ratio};
  report(`is ${Number(ratio.toPrecision(3))} times the pose's`, name);
  return {...wheels, tracks: [scaled(track, factor)]};
}
