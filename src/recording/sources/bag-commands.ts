import {MOVING} from '../../domain/recording.js';
import {extremes, relate, tabulate} from '../../signal/rough-statistics.js';
import {heldMean} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {NOMINAL, type Signals, type Track} from '../signals.js';
import type {Bag} from './bag.js';
import {isOriginal, nearBest, theBest, varies} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {COMMANDS, TWIST_COLUMN} from './message-kinds.js';
import {followedPublisher} from './publishers.js';
import {explains, steeredBy, type Witnesses} from './witnesses.js';

/** From the furthest from the motor controller to the nearest. */
const COMMAND_NAMES = [/teleop|joy|key/, /./, /(^|\/)(drive|cmd_vel)$/, /mux\/out(put)?$/, /(^|\/)ackermann_cmd$/];
const MEASURED_TWIST = /vicon|optitrack|vrpn|mocap|qualisys|gps|gnss|fix|truth|odom|estimat|measur/i;
const SAYS_STEERING = /steer|delta/i;
const SAYS_COMMAND = /cmd|command|ref|target|desired|setpoint/i;
/** The correlation with the turning that a bare number needs: with steering in its name, and without. */
const EXPLAINS = {named: 0.5, unnamed: 0.9};
/** A command with less than this share of a rival's messages only steps in now and then, as a safety stop does. */
const SELDOM = 0.05;
/** The share of messages in which a command is unchanged from the last. No measured signal repeats so exactly. */
const HELD = 0.1;

function nearnessToMotor({name}: RawTopic): number {
  if (COMMAND_NAMES[0].test(name)) return 0;
  return COMMAND_NAMES.findLastIndex(pattern => pattern.test(name)) + (/low_level/.test(name) ? 0.5 : 0);
}

function isHeld(values: ArrayLike<number>): boolean {
  let [held, known] = [0, 0];
  for (let i = 1; i < values.length; i++) {
    known += Number(!Number.isNaN(values[i] + values[i - 1]));
    held += Number(Math.abs(values[i] - values[i - 1]) <= 1e-6 * Math.abs(values[i]));
  }
  return held > HELD * known;
}

function firstColumn(topic: RawTopic, bag: Bag): Track | undefined {
  return bag.reader(topic)(topic.columns[0]);
}

/** How well the car's turning follows a topic, from 0 to 1. */
export function obedience(topic: RawTopic, bag: Bag, witnesses: Witnesses): number {
  const track = firstColumn(topic, bag);
  if (!track) return 0;
  const asRate = topic.kind === 'twist' ? explains(heldMean(track, witnesses.cells), witnesses) : 0;
  return Math.max(asRate, explains(steeredBy(track, witnesses), witnesses));
}

/** A number with no telling name must also beat what a yaw rate, or anything that rises with the speed, would show. */
export function isSteering(topic: RawTopic, bag: Bag, witnesses: Witnesses): boolean {
  const followed = obedience(topic, bag, witnesses);
  if (SAYS_STEERING.test(topic.name)) return followed > EXPLAINS.named || witnesses.turnings.length === 0;
  const track = followed > EXPLAINS.unnamed && varies(topic.columns[0]) && firstColumn(topic, bag);
  if (!track) return false;
  const rivals = [witnesses.speed, heldMean(track, witnesses.cells)].map(cause => explains(cause, witnesses));
  return rivals.every(rival => followed > rival);
}

/** The logarithm of the factor by which a command is off the unit that is expected of it. */
function unitError(topic: RawTopic, bag: Bag, witnesses: Witnesses): number {
  const track = firstColumn(topic, bag);
  const turning = witnesses.turnings.at(-1);
  if (!track || !turning) return 0;
  const gain = NOMINAL.wheelbase * relate(steeredBy(track, witnesses), turning).slope;
  return Math.abs(Math.log(Math.abs(gain / (bag.hints.steering?.gain ?? 1)))) || 0;
}

/**
 * The VESC's odometry turns at speed · tan(command) / wheelbase, so it gives the command back. One that takes its
 * turning from a gyro does not: its curvature never repeats, and it turns a little while parked.
 */
function fromOdometry(bag: Bag, diagnosis: Diagnosis): Track | undefined {
  for (const topic of bag.ofKind('odometry')) {
    const [speed, , rate] = topic.columns.slice(TWIST_COLUMN);
    const curvature = tabulate(speed.length, i => (Math.abs(speed[i]) > MOVING / 4 ? rate[i] / speed[i] : NaN));
    const parked = rate.filter((_, i) => speed[i] === 0);
    const isExact =
      isHeld(curvature.map(value => value || NaN)) ||
      (parked.length > 10 && parked.every(value => value === 0) && bag.ofKind('joints').length === 0);
    if (!varies(rate) || !isExact) continue;
    let angle = Math.atan(NOMINAL.wheelbase * (curvature.find(Number.isFinite) ?? 0));
    const angles = curvature.map(value => (angle = Number.isNaN(value) ? angle : Math.atan(NOMINAL.wheelbase * value)));
    diagnosis.warn(
      'steering-source',
      `The log has no steering command, so it was calculated from the dead-reckoned yaw rate in ${topic.name}, for a wheelbase of ${NOMINAL.wheelbase} m. If the driver is set to another wheelbase, steer_gain is wrong by the ratio of the two.`,
    );
    return bag.reader(topic, diagnosis)(angles);
  }
  return undefined;
}

/** @param witnesses Worked out only where there is a choice to make. */
export function bagCommands(bag: Bag, witnesses: () => Witnesses, diagnosis: Diagnosis): Partial<Signals> {
  const able = bag.ofKind(...COMMANDS);
  const named = bag.named('drive', able);
  const servos = (named?.[0].kind === 'servo' ? named : able).filter(({kind}) => kind === 'servo');
  // The driver's echo is clipped as the servo is; its input is not.
  const servoTopic = servos.find(({name}) => /servo_position_command$/.test(name)) ?? servos[0];
  const servo = servoTopic && bag.reader(servoTopic, diagnosis)(servoTopic.columns[0]);

  const isCommand = ({kind, name, columns}: RawTopic): boolean =>
    !MEASURED_TWIST.test(name) &&
    (kind === 'drive' || (kind === 'twist' && (SAYS_COMMAND.test(name) || columns.some(isHeld))));
  const typed = able.filter(isCommand);
  const steers = typed.some(({columns}) => varies(columns[0]));
  const isBare = ({kind}: RawTopic): boolean => kind === 'number';
  const maySteer = (topic: RawTopic): boolean =>
    (!servo || SAYS_STEERING.test(topic.name)) && isSteering(topic, bag, witnesses());
  const bare = named || steers ? [] : able.filter(isBare).filter(maySteer);
  const candidates = named?.filter(({kind}) => kind !== 'servo') ?? [...typed, ...bare];
  const chosen = theBest('drive', bag.name, candidates, [
    ({columns}) => columns.some(varies),
    nearBest(topic => obedience(topic, bag, witnesses())),
    nearBest(({received}) => received.length, SELDOM),
    ({kind}) => kind === 'drive',
    topic => isBare(topic) && SAYS_STEERING.test(topic.name),
    topic => isBare(topic) && SAYS_COMMAND.test(topic.name),
    nearnessToMotor,
    isOriginal,
    topic => isBare(topic) && -unitError(topic, bag, witnesses()),
  ]);
  if (!chosen) {
    const steer = servo ? undefined : fromOdometry(bag, diagnosis);
    return steer ? {steer, driver: {assumed_wheelbase: NOMINAL.wheelbase}} : {servo};
  }
  if (bare.includes(chosen)) {
    const tell = SAYS_STEERING.test(chosen.name) ? 'inform' : 'warn';
    diagnosis[tell]('steering-source', `${chosen.name} holds only a number. It was used as the steering command.`);
  }

  const topic = followedPublisher(chosen, bag, witnesses, diagnosis);
  const read = bag.reader(topic, diagnosis);
  const [turn, speed = [], acceleration = []] = topic.columns;
  if (topic.kind === 'twist') return {servo, turnCommand: read(turn), speedCommand: read(speed)};
  const setsSpeed = extremes(speed).some(value => Number.isFinite(value) && value !== 0);
  return {servo, steer: read(turn), ...(setsSpeed ? {speedCommand: read(speed)} : {accelCommand: read(acceleration)})};
}
