// The wheel speed and the pose: each is the other's witness.
import type {Span} from '../../domain/series.js';
import type {Diagnosis} from '../diagnosis.js';
import {knownMean, nearestUnit, quantileOf, roughQuantiles} from '../estimates.js';
import {cellCount, commandOnGrid, during, either, MOVING, poseMotion, trackOnGrid, wheelSpeedOnGrid} from '../grid.js';
import {metresPerSecond, scaled, type Signals, type Track, type Wheels} from '../signals.js';
import {changeDuring, dropStuck, type Freeze, freezes, isActiveDuring, isMovingDuring, reportGaps} from './dropouts.js';
import {conventionalPose} from './pose-conventions.js';
import {withJumps} from './pose-jumps.js';
import {withoutSpikes} from './spikes.js';

/** A speed above this is ERPM or mm/s. */
const NOT_A_SPEED = 200;
const SPEED_UNITS = [
  {name: 'm/s', factor: 1},
  {name: 'km/h', factor: 1 / 3.6},
  {name: 'cm/s', factor: 0.01},
];
/** The fit calibrates a wheel speed that is within this ratio of the ground's. */
const CALIBRATED_RATIO = 1.5;
/** m/s. Nobody carries a car faster. */
const WALKING = 1.8;
const SPEED_CHANGE = 0.6;

function guessKind(wheels: Wheels, diagnosis: Diagnosis): Wheels {
  const [{source, columns}] = wheels.tracks;
  const [low, high] = roughQuantiles(columns[0], 0.05, 0.95);
  if (wheels.kind !== 'speed' || Math.max(-low, high) < NOT_A_SPEED) return wheels;
  diagnosis.warn('units', `The speed in ${source} reaches ${Math.max(-low, high).toFixed(0)}. It was read as ERPM.`);
  return {...wheels, kind: 'erpm'};
}

function mapTracks(wheels: Wheels, map: (track: Track) => Track | undefined): Wheels | undefined {
  const tracks = wheels.tracks.map(map);
  return tracks.every(track => track !== undefined) ? {...wheels, tracks} : undefined;
}

function withoutStuckWheels(
  wheels: Wheels,
  ground: Float64Array,
  command: Float64Array,
  diagnosis: Diagnosis,
): Wheels | undefined {
  const witness = either(ground, command);
  const isStuck = (freeze: Freeze): boolean => {
    if (freeze.value !== 0) {
      return (freeze.abrupt && isMovingDuring(witness, freeze)) || changeDuring(witness, freeze) > SPEED_CHANGE;
    }
    const isDriven = isActiveDuring(command, freeze, MOVING) && isActiveDuring(witness, freeze, MOVING);
    return isDriven || isActiveDuring(ground, freeze, WALKING) || (freeze.abrupt && endsAtSpeed(freeze));
  };
  // A carried car starts and ends at rest.
  const endsAtSpeed = ({from, to}: Span): boolean =>
    [from, to].some(time => knownMean(during(ground, {from: time, to: time})) > 2 * MOVING);
  return mapTracks(wheels, track =>
    dropStuck(track, 'wheel speed', freezes(track.time, track.columns).filter(isStuck), diagnosis),
  );
}

function atGroundScale(wheels: Wheels, ground: Float64Array, diagnosis: Diagnosis): Wheels {
  const speed = wheelSpeedOnGrid(wheels, ground.length);
  const ratio = quantileOf(ground.length, 0.5, i =>
    ground[i] > MOVING && speed[i] ? ground[i] / Math.abs(speed[i]) : NaN,
  );
  const isOff = Math.abs(Math.log(ratio)) > Math.log(CALIBRATED_RATIO);
  const [track] = wheels.tracks;
  if (wheels.kind !== 'speed' || !isOff) {
    diagnosis.learn('wheel_speed', {unit: {erpm: 'ERPM', encoders: 'rad/s', speed: 'm/s'}[wheels.kind]});
    return wheels;
  }
  const unit = nearestUnit(SPEED_UNITS, ratio);
  const isKnown = Math.abs(Math.log(ratio / unit.factor)) < 0.15;
  const action = isKnown ? `read as ${unit.name}` : 'scaled to match';
  diagnosis.warn(
    'units',
    `The speed in ${track.source} is ${(1 / ratio).toPrecision(3)} times the pose's. It was ${action}.`,
  );
  diagnosis.learn('wheel_speed', {unit: isKnown ? unit.name : `${ratio.toPrecision(3)} m/s`});
  return {...wheels, tracks: [scaled(track, isKnown ? unit.factor : ratio)]};
}

/** 1 or -1 by the direction in which most of the distance is covered, and 0 for a car that stays put. */
function direction(speed: Float64Array, scale = 1): number {
  let net = 0;
  for (const value of speed) if (Math.abs(value * scale) > MOVING) net += Math.sign(value);
  return Math.abs(net) < 10 ? 0 : Math.sign(net);
}

/** The car is taken to drive mostly forwards, unless every signal says otherwise. */
function forwards(signals: Signals, cells: number, diagnosis: Diagnosis): Signals {
  const {pose, wheels, speedCommand} = signals;
  const wheelSigns =
    wheels?.tracks.map(track => direction(trackOnGrid(track, cells), metresPerSecond(wheels.kind))) ?? [];
  const poseSign = direction(poseMotion(pose, cells).forward);
  const commandSign = direction(commandOnGrid(speedCommand, cells));
  const wheelVote = Math.sign(wheelSigns.reduce((sum, sign) => sum + sign, 0));
  const votes = [poseSign, wheelVote, commandSign].filter(sign => sign !== 0);
  const wrong = votes.length > 1 && votes.every(sign => sign < 0) ? 1 : -1;
  const result = {...signals};
  if (wheels && wheelSigns.includes(wrong)) {
    const message = `The wheel speed in ${wheels.tracks[0].source} is negative when the car drives forwards. Its sign was changed.`;
    diagnosis.warn('wheel-speed-sign', message);
    result.wheels = {
      ...wheels,
      tracks: wheels.tracks.map((track, i) => scaled(track, wheelSigns[i] === wrong ? -1 : 1)),
    };
  }
  if (speedCommand && commandSign === wrong) {
    diagnosis.warn(
      'wheel-speed-sign',
      `The speed command in ${speedCommand.source} is negative for forwards. Its sign was changed.`,
    );
    result.speedCommand = scaled(speedCommand, -1);
  }
  if (pose && poseSign === wrong) {
    diagnosis.warn('pose-orientation', `The heading in ${pose.source} points backwards. It was turned round.`);
    const [x, y, yaw] = pose.columns;
    result.pose = {...pose, columns: [x, y, yaw.map(angle => angle + Math.PI)]};
  }
  return result;
}

/** Leaves the pose and the wheel speed in their proper units, forwards positive, and free of what is stuck or wild. */
export function repairTravel(signals: Signals, diagnosis: Diagnosis): Signals {
  const cells = cellCount(signals.duration);
  const command = commandOnGrid(signals.speedCommand, cells);
  let wheels =
    signals.wheels && mapTracks(guessKind(signals.wheels, diagnosis), track => withoutSpikes(track, diagnosis));
  const rolling = wheelSpeedOnGrid(wheels, cells);
  const driven = either(rolling, command);
  let {pose} = signals;
  if (pose) {
    reportGaps(pose, signals.duration, driven, diagnosis);
    const stuck = freezes(pose.time, pose.columns).filter(freeze => isMovingDuring(driven, freeze));
    pose = dropStuck(pose, 'pose', stuck, diagnosis);
  }
  if (pose) {
    const {time, columns} = pose;
    const parts = columns.flatMap(column => freezes(time, [column]));
    pose = dropStuck(
      pose,
      'pose',
      parts.filter(part => part.abrupt && isMovingDuring(driven, part)),
      diagnosis,
    );
  }
  pose &&= withJumps(conventionalPose(pose, rolling, diagnosis), driven, diagnosis);
  const ground = poseMotion(pose, cells).speed;
  if (wheels) {
    reportGaps(wheels.tracks[0], signals.duration, either(ground, driven), diagnosis);
    wheels = withoutStuckWheels(wheels, ground, command, diagnosis);
  }
  wheels &&= atGroundScale(wheels, ground, diagnosis);
  return forwards({...signals, pose, wheels}, cells, diagnosis);
}
