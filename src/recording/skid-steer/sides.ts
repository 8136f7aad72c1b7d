// The wheels' signs, sides and unit, told from how the robot really moved.
import type {NominalGeometry} from '../../domain/skid-steer.js';
import type {Diagnosis} from '../diagnosis.js';
import {nearestUnit, relate, type Relation, tabulate} from '../../signal/rough-statistics.js';
import {type PoseMotion, trackOnGrid, wheelSpeedOnGrid} from '../cells.js';
import {scaled, type Track} from '../signals.js';
import type {Logged, Sides} from './logged.js';

/** On the grid, in m/s and rad/s. NaN where no sensor saw it. */
export type Movement = Pick<PoseMotion, 'forward' | 'yawRate'>;

/** How the wheels may have been logged. Swapped sides that both count backwards look like a pose that points backwards. */
const READINGS = [
  {left: 1, right: 1, swapped: false, fault: ''},
  {left: -1, right: 1, swapped: false, fault: 'The left wheels count backwards. Their sign was changed.'},
  {left: 1, right: -1, swapped: false, fault: 'The right wheels count backwards. Their sign was changed.'},
  {left: -1, right: -1, swapped: false, fault: 'All wheels count backwards. Their sign was changed.'},
  {
    left: 1,
    right: 1,
    swapped: true,
    fault: 'The wheels that are called left are on the right. The sides were swapped.',
  },
  {left: -1, right: -1, swapped: true, fault: 'backwards'},
];
type Reading = (typeof READINGS)[number];
/** Cosines between what the wheels say and what was measured. */
const AGREEMENT = {beyondDoubt: 0.9, needed: 0.7, clearlyBetter: 0.02};
/** m/s, as a root mean square: less movement decides nothing. */
const SOME_MOVEMENT = 0.02;

/** The mean of a side's wheels, in their own unit. */
export const sideOnGrid = (tracks: Track[], cells: number): Float64Array =>
  wheelSpeedOnGrid({kind: 'speed', tracks}, cells);

export function movementByWheels({left, right}: Sides, separation: number, cells: number): Movement {
  const [l, r] = [left, right].map(tracks => sideOnGrid(tracks, cells));
  return {forward: tabulate(cells, i => (l[i] + r[i]) / 2), yawRate: tabulate(cells, i => (r[i] - l[i]) / separation)};
}

function compare(sides: Sides, measured: Movement, separation: number): Relation {
  const joined = ({forward, yawRate}: Movement): Float64Array =>
    Float64Array.from([...forward, ...yawRate.map(rate => (rate * separation) / 2)]);
  return relate(joined(movementByWheels(sides, separation, measured.forward.length)), joined(measured));
}

/** Turns a wheel that counts against the first of its side. */
function inStep(tracks: Track[], cells: number, diagnosis: Diagnosis): Track[] {
  return tracks.map(track => {
    if (!(relate(trackOnGrid(tracks[0], cells), trackOnGrid(track, cells)).agreement < -AGREEMENT.needed)) return track;
    const message = `${track.source} has the opposite sign to ${tracks[0].source}. Its sign was changed.`;
    diagnosis.warn('wheel-speed-sign', message);
    return scaled(track, -1);
  });
}

function readAs({left, right}: Sides, reading: Reading): Sides {
  const [l, r] = [left.map(track => scaled(track, reading.left)), right.map(track => scaled(track, reading.right))];
  return reading.swapped ? {left: r, right: l} : {left: l, right: r};
}

/** A gyro's own sign is not yet known, so without a pose only a side that is mirrored can be told. */
function likeliestReading(sides: Sides, measured: Movement, separation: number, hasPose: boolean): Reading {
  const readings = hasPose ? READINGS : READINGS.slice(0, 3);
  const relations = readings.map(reading => compare(readAs(sides, reading), measured, separation));
  const scores = relations.map(({agreement}) => (hasPose ? agreement : Math.abs(agreement)));
  const best = Math.max(...scores);
  if (!(relations[0].rmsY > SOME_MOVEMENT) || scores[0] > AGREEMENT.beyondDoubt || best < AGREEMENT.needed)
    return READINGS[0];
  const tied = readings.filter((_, i) => scores[i] > best - AGREEMENT.clearlyBetter);
  return tied.find(reading => relations[readings.indexOf(reading)].agreement > 0) ?? tied[0];
}

/** Rim speeds in m/s, positive forwards. */
export function rimSpeeds(
  logged: Logged,
  measured: Movement,
  {wheel_radius: radius, wheel_separation: separation}: NominalGeometry,
  diagnosis: Diagnosis,
): Sides & {poseIsBackwards: boolean} {
  const cells = measured.forward.length;
  const stored = {left: inStep(logged.left, cells, diagnosis), right: inStep(logged.right, cells, diagnosis)};
  const reading = likeliestReading(stored, measured, separation, logged.pose !== undefined);
  const poseIsBackwards = reading.fault === 'backwards';
  if (reading.fault && !poseIsBackwards) diagnosis.warn('wheel-speed-sign', reading.fault);

  const units = [
    {name: 'rad/s', factor: radius},
    {name: 'm/s', factor: 1},
    {name: 'rpm', factor: (radius * Math.PI) / 30},
  ];
  const {gain, rmsY} = compare(readAs(stored, reading), measured, separation);
  const shown = rmsY > SOME_MOVEMENT && gain !== 0 ? nearestUnit(units, gain) : undefined;
  const unit = units.find(({name}) => name === logged.unit) ?? shown ?? units[0];
  if (!logged.unit) {
    const basis = shown ? 'which matches how the robot moved' : 'but nothing in the log confirms that';
    const message = `The wheel speeds have no unit. They were read as ${unit.name}, ${basis}.`;
    diagnosis[shown ? 'inform' : 'warn']('units', message);
  }
  const {left, right} = poseIsBackwards ? stored : readAs(stored, reading);
  const inMetres = (tracks: Track[]): Track[] => tracks.map(track => scaled(track, unit.factor));
  return {left: inMetres(left), right: inMetres(right), poseIsBackwards};
}
