import type {SignalHints} from '../../domain/session.js';
import type {LogContents} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {extremes} from '../estimates.js';
import type {Signals} from '../signals.js';
import {bagPose} from './bag-pose.js';
import {bagWheels, odometryGain} from './bag-wheels.js';
import {Bag} from './bag.js';
import {chooseCar} from './choose-car.js';
import {isOriginal, namedTopics, theBest, varies} from './choose-topic.js';
import {onSharedClock} from './clocks.js';
import type {RawTopic} from './collect-topics.js';
import {requireUsableDuration} from './duration.js';
import {inOneEpoch} from './epochs.js';
import {hasNumbers} from './tidy-rows.js';
import {TransformTree} from './transforms.js';

/** From the furthest from the motor controller to the nearest. */
const COMMAND_NAMES = [/teleop|joy|key/, /./, /(^|\/)(drive|cmd_vel)$/, /mux\/out(put)?$/, /(^|\/)ackermann_cmd$/];
const MEASURED_TWIST = /vicon|optitrack|vrpn|mocap|qualisys|gps|gnss|fix|truth|odom|estimat|measur/i;

function nearnessToMotor({name}: RawTopic): number {
  if (COMMAND_NAMES[0].test(name)) return 0;
  return COMMAND_NAMES.findLastIndex(pattern => pattern.test(name)) + (/low_level/.test(name) ? 0.5 : 0);
}

function commands(bag: Bag, diagnosis: Diagnosis): Partial<Signals> {
  const hint = bag.hints.topics?.drive;
  const able = bag.ofKind('drive', 'twist', 'servo');
  const named = hint === undefined ? undefined : namedTopics(able, hint, 'drive', bag.name);
  const servos = (named?.[0].kind === 'servo' ? named : able).filter(({kind}) => kind === 'servo');
  // The driver's echo is clipped as the servo is; its input is not.
  const servoTopic = servos.find(({name}) => /servo_position_command$/.test(name)) ?? servos[0];
  const servo = servoTopic && bag.reader(servoTopic, diagnosis)(servoTopic.columns[0]);
  const topic = theBest(
    (named ?? able.filter(({name}) => !MEASURED_TWIST.test(name))).filter(({kind}) => kind !== 'servo'),
    [({columns}) => columns.some(varies), ({kind}) => kind === 'drive', nearnessToMotor, isOriginal],
    'drive',
    bag.name,
  );
  if (!topic) return {servo};
  const read = bag.reader(topic, diagnosis);
  const [turn, speed, acceleration] = topic.columns;
  if (topic.kind === 'twist') return {servo, turnCommand: read(turn), speedCommand: read(speed)};
  const setsSpeed = extremes(speed).some(value => Number.isFinite(value) && value !== 0);
  return {servo, steer: read(turn), ...(setsSpeed ? {speedCommand: read(speed)} : {accelCommand: read(acceleration)})};
}

function inertial(bag: Bag, tree: TransformTree, diagnosis: Diagnosis): Partial<Signals> {
  const hint = bag.hints.topics?.imu;
  const able = bag.ofKind('imu');
  const topic = theBest(
    hint === undefined ? able.filter(({name}) => !/truth/i.test(name)) : namedTopics(able, hint, 'imu', bag.name),
    [
      ({columns}) => Number(columns.slice(0, 3).some(varies)) * 2 + Number(columns.slice(3).some(varies)),
      ({type}) => !/Vesc/.test(type),
      // A filter's output sits beside its raw input, as /imu/data does beside /imu/data_raw.
      ({name}, rivals) => !rivals.some(rival => rival.name.replace(/[/_]raw$/, '') === name && rival.name !== name),
      ({name}) => /sensors\/imu/.test(name),
      isOriginal,
    ],
    'imu',
    bag.name,
  );
  if (!topic) return {};
  const read = bag.reader(topic, diagnosis);
  const [rates, forces] = [topic.columns.slice(0, 3), topic.columns.slice(3)];
  const present = [0, 1, 2].filter(axis => hasNumbers(forces[axis]));
  const axes = present.length === 3 ? present : present.filter(axis => axis < 2);
  const accel = axes.length > 0 ? read(...axes.map(axis => forces[axis])) : undefined;
  const mount = topic.frame ? tree.mountOf(topic.frame) : undefined;
  // Drivers put base_link in the header of an IMU that sits anywhere.
  const isPlaced = mount && (mount.x !== 0 || mount.y !== 0);
  return {
    gyro: rates.every(hasNumbers) ? read(...rates) : read(rates[2]),
    accel: accel && {...accel, axes: axes.map(axis => 'xyz'[axis]).join('')},
    mounts: isPlaced ? {imu: {x: mount.x, y: mount.y}} : {},
  };
}

/** Seconds. A latched message can carry a time from long before the recording. */
const LONGEST_LEAD = 3600;

export function bagSignals(
  name: string,
  {topics, contents}: {topics: RawTopic[]; contents: LogContents},
  hints: SignalHints,
  diagnosis: Diagnosis,
): Signals {
  const own = chooseCar(topics, hints, name);
  const streams = own.filter(({received}) => received.length > 1);
  if (streams.length === 0) return {duration: contents.end - contents.start || 0, mounts: {}};
  const [first] = extremes(streams.map(({received}) => extremes(received)[0]));
  const [timed, origin] = onSharedClock(
    inOneEpoch(own, diagnosis),
    first - contents.start < LONGEST_LEAD ? contents.start : first,
    diagnosis,
  );
  const [, last] = extremes(timed.map(({received}) => (received.length > 1 ? extremes(received)[1] : NaN)));
  const duration = requireUsableDuration(name, last - origin);
  const bag = new Bag(name, timed, hints, origin);
  const tree = new TransformTree(timed);
  const signals: Signals = {
    duration,
    mounts: {},
    ...commands(bag, diagnosis),
    ...bagWheels(bag, diagnosis),
    driver: odometryGain(bag),
    ...inertial(bag, tree, diagnosis),
  };
  const {pose, mount} = bagPose(bag, tree, signals, diagnosis);
  return {...signals, pose, mounts: {...signals.mounts, ...(mount && {pose: mount})}};
}
