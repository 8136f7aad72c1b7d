import type {DriverSettings} from '../../domain/recording.js';
import {Refusal} from '../../domain/refusal.js';
import {wrapAngle} from '../../signal/planar.js';
import {relate, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {sumOf} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {NOMINAL, scaled, seriesOf, type Signals, type Track, type Wheels} from '../signals.js';
import type {Bag} from './bag.js';
import {isOriginal, theBest, varies} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {TWIST_COLUMN} from './message-kinds.js';
import {planarColumns} from './transforms.js';

const CORNERS = ['FL', 'FR', 'RL', 'RR'] as const;
const CORNER_PATTERNS = {
  FL: /front.*left|left.*front|(^|[^a-z])(fl|lf)([^a-z]|$)/i,
  FR: /front.*right|right.*front|(^|[^a-z])(fr|rf)([^a-z]|$)/i,
  RL: /(rear|back).*left|left.*(rear|back)|(^|[^a-z])(rl|lr|bl)([^a-z]|$)/i,
  RR: /(rear|back).*right|right.*(rear|back)|(^|[^a-z])(rr|br)([^a-z]|$)/i,
};
const NOT_A_WHEEL = /steer|hinge|suspension|shock|kingpin/i;

/** The wheels among a JointState's joints, in the order FL FR RL RR. */
function wheelJoints(bag: Bag, topicName: string): RawTopic[] {
  const joints = bag.ofKind('joints').filter(({name}) => name === topicName);
  const given = bag.hints.topics?.wheel_names;
  return CORNERS.flatMap(corner => {
    if (given) return joints.find(({joint}) => joint === given[corner]) ?? [];
    return joints.find(({joint = ''}) => CORNER_PATTERNS[corner].test(joint) && !NOT_A_WHEEL.test(joint)) ?? [];
  });
}

export function jointSpeed(joint: RawTopic, bag: Bag, diagnosis: Diagnosis): Track | undefined {
  const [velocity, position] = joint.columns;
  const read = bag.reader(joint, diagnosis);
  if (varies(velocity) || !varies(position)) return read(velocity);
  const angles = read(position);
  if (!angles || angles.time.length < 2) return undefined;
  const {time, value: angle} = seriesOf(angles);
  const isWrapped = angle.every(value => Math.abs(value) <= 2 * Math.PI);
  // A wheel can go more than half a turn between messages, so each step is taken nearest to the one before.
  let speed = 0;
  const speeds = tabulate(time.length - 1, i => {
    const [step, seconds] = [angle[i + 1] - angle[i], time[i + 1] - time[i]];
    const expected = step === 0 ? 0 : speed * seconds;
    return (speed = (isWrapped ? expected + wrapAngle(step - expected) : step) / seconds);
  });
  return {...angles, time: tabulate(speeds.length, i => (time[i] + time[i + 1]) / 2), columns: [speeds]};
}

function encoders(bag: Bag, topicName: string, diagnosis: Diagnosis): Wheels | undefined {
  const joints = wheelJoints(bag, topicName);
  const given = bag.hints.topics?.wheel_names;
  if (joints.length === 0 || (given && joints.length < CORNERS.length)) {
    const present = bag.ofKind('joints').flatMap(({name, joint}) => (name === topicName ? [joint] : []));
    throw new Refusal(
      'signal-missing',
      `${topicName} in ${bag.name} has the joints ${present.join(', ')}, ` +
        (given ? `not all of ${Object.values(given).join(', ')}.` : 'and their names do not say which wheel is which.'),
      "Name the FL, FR, RL and RR joints under the session's topics.wheel_names.",
    );
  }
  const tracks = joints.flatMap(joint => jointSpeed(joint, bag, diagnosis) ?? []);
  if (tracks.length === CORNERS.length) return {kind: 'encoders', tracks};
  const last = tracks.at(-1);
  if (!last) return undefined;
  const message = `${topicName} has ${tracks.length} of the four wheels. One of them was used as the car's speed.`;
  diagnosis.warn('signal-missing', message);
  return {kind: 'speed', tracks: [scaled(last, NOMINAL.wheelRadius)]};
}

/** The share of its forward speed above which a twist's sideways speed shows that no wheel measured it. */
const SIDEWAYS = 0.002;

/** A twist in the car's axes or the room's, whichever puts more of it forwards. */
function twistOf(topic: RawTopic): {forward: number[]; sidewaysShare: number} {
  const [vx, vy] = topic.columns.slice(TWIST_COLUMN);
  const shareOf = (forward: number[], left: number[]): number =>
    relate(left, left).rmsX / relate(forward, forward).rmsX || 0;
  const asGiven = {forward: vx, sidewaysShare: shareOf(vx, vy)};
  if (asGiven.sidewaysShare < SIDEWAYS) return asGiven;
  const yaw = Array.from(planarColumns(topic)[2]);
  const forward = yaw.map((angle, i) => vx[i] * Math.cos(angle) + vy[i] * Math.sin(angle));
  const left = yaw.map((angle, i) => vy[i] * Math.cos(angle) - vx[i] * Math.sin(angle));
  const turned = {forward, sidewaysShare: shareOf(forward, left)};
  return turned.sidewaysShare < asGiven.sidewaysShare ? turned : asGiven;
}

function speedColumn(topic: RawTopic): number[] {
  const {kind, columns} = topic;
  if (kind === 'odometry') return twistOf(topic).forward;
  return kind === 'joints' && !varies(columns[0]) ? columns[1] : columns[0];
}

/** Joints that are worked out for display keep a front and a rear wheel in one exact ratio. Four encoders never do. */
function areMeasured(joints: readonly RawTopic[]): boolean {
  if (joints.length < CORNERS.length) return false;
  const [front, , rear] = joints.map(speedColumn);
  const ratios = front.map((value, i) => (value && rear[i] ? value / rear[i] : NaN));
  const [low, high] = roughQuantiles(ratios, 0.1, 0.9);
  return high - low > 1e-6 * Math.abs(high);
}

function chooseWheels(bag: Bag): RawTopic | undefined {
  const names = bag.hints.topics?.wheel_names;
  const able = bag.ofKind('joints', 'vesc', 'odometry');
  // A twist that slips sideways is the pose's own rate of change, and says nothing of the wheels.
  const isOwn = (topic: RawTopic): boolean =>
    !/truth|(^|\/)opp/i.test(topic.name) &&
    (topic.kind !== 'odometry' || /odom/.test(topic.frame) || twistOf(topic).sidewaysShare < SIDEWAYS);
  const isAnonymous = ({name}: RawTopic): boolean => !names && wheelJoints(bag, name).length === 0;
  const candidates =
    bag.named('wheels', [...able, ...bag.ofKind('number')]) ??
    able.filter(topic => (topic.kind === 'joints' ? !isAnonymous(topic) : isOwn(topic)));
  const oneForEachTopic = candidates.filter(
    topic => topic === (wheelJoints(bag, topic.name).at(-1) ?? candidates.find(({name}) => name === topic.name)),
  );
  // A localiser that leaves its twist empty has no speed to offer.
  const withSpeed = oneForEachTopic.filter(topic => topic.kind !== 'odometry' || varies(speedColumn(topic)));
  return theBest('wheels', bag.name, withSpeed, [
    topic => varies(speedColumn(topic)),
    ({kind, name}) => kind === 'joints' && areMeasured(wheelJoints(bag, name)),
    ({kind}) => kind === 'vesc',
    ({kind, name}) => kind === 'joints' && wheelJoints(bag, name).length === CORNERS.length,
    ({frame}) => /odom/.test(frame),
    ({name}) => /(^|\/)odom$/.test(name),
    ({name}) => -name.split('/').length,
    isOriginal,
  ]);
}

/** Four encoders, else the motor controller's ERPM, else an odometry's speed. */
export function bagWheels(bag: Bag, diagnosis: Diagnosis): Pick<Signals, 'wheels' | 'motorCurrent' | 'packVoltage'> {
  const topic = chooseWheels(bag);
  const controllers = bag.ofKind('vesc');
  const vesc = topic?.kind === 'vesc' ? topic : controllers.length === 1 ? controllers[0] : undefined;
  const readVesc = vesc && bag.reader(vesc, diagnosis);
  const electrical = readVesc && {motorCurrent: readVesc(vesc.columns[1]), packVoltage: readVesc(vesc.columns[2])};
  if (!topic) return {...electrical};
  if (vesc && topic !== vesc && !varies(vesc.columns[0]) && varies(speedColumn(topic))) {
    diagnosis.warn('sensor-stuck', `The ERPM in ${vesc.name} never changes. The speed in ${topic.name} was used.`);
  }
  if (topic.kind === 'joints') return {...electrical, wheels: encoders(bag, topic.name, diagnosis)};
  const track = (topic === vesc && readVesc ? readVesc : bag.reader(topic, diagnosis))(speedColumn(topic));
  return {
    ...electrical,
    wheels: track && {kind: topic.kind === 'vesc' || /erpm/i.test(topic.name) ? 'erpm' : 'speed', tracks: [track]},
  };
}

/** The driver divides the ERPM by its gain to make the odometry's speed, so their ratio is exact where it is that. */
export function odometryGain(bag: Bag): DriverSettings {
  const [vesc, ...others] = bag.ofKind('vesc');
  if (!vesc || others.length > 0) return {};
  // Versions of the driver differ in the odometry's sign, so the gain's is that of the ERPM against the command.
  const net = (values: number[] = []): number => sumOf(values, value => value || 0);
  const sign = net(vesc.columns[0]) * (net(bag.ofKind('drive').flatMap(({columns}) => columns[1])) || 1) < 0 ? -1 : 1;
  for (const odometry of bag.ofKind('odometry')) {
    const ratios = odometry.columns[TWIST_COLUMN].map((speed, i) =>
      Math.abs(speed) > 0.5
        ? Math.abs(vesc.columns[0][indexAtOrBefore(vesc.received, odometry.received[i])] / speed)
        : NaN,
    );
    const [low, middle, high] = roughQuantiles(ratios, 0.3, 0.5, 0.7);
    if (high - low < 1e-4 * middle) return {speed_to_erpm_gain: sign * Number(middle.toPrecision(6))};
  }
  return {};
}
