import {MOVING} from '../../domain/recording.js';
import {Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import {DEGREE} from '../../signal/planar.js';
import {knownMean, relate, roughMedian, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {heldAt} from '../../signal/series.js';
import {lengthOf, padded} from '../../signal/spans.js';
import {cellAt, commandOnGrid, during, either, poseMotion, secondsAbove, spansWhere, trackOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import type {ReadContext} from '../read-options.js';
import {NOMINAL, scaled, seriesOf, type Signals, type Track} from '../signals.js';
import {clipped, LARGEST_COMMAND, limitsFromMotion, whileMoving} from './clip.js';
import {freezes, silences} from './dropouts.js';
import {liveliestRate} from './gyro.js';
import {everRepeats} from './held-samples.js';
import {fromServoAlone, type SteeringCommand, throughServo} from './servo.js';
import {withoutSpikes} from './spikes.js';

/** rad/s, as a root mean square over the log. */
export const SOME_TURNING = 0.1;
/** 1/m. Understeer and noise change a path's curvature by less than this, unless it is already tight. */
const CURVATURE_CHANGE = 0.3;
/** Seconds for the car to answer a command. */
const RESPONSE = 0.6;
/** Radians of sideslip that only a tyre past its limit has, and for how long. */
const SLIDE = {angle: 0.2, seconds: 0.3};
/** Amps and hertz. */
const COASTING_CURRENT = 1;
const STREAMED_RATE = 10;

/** The yaw rate of a car that does not slip, for a command in radians. */
export function kinematicYawRate(steer: Track | undefined, {speed, cells}: CoarseMotion, gain = 1): Float64Array {
  const command = commandOnGrid(steer, cells);
  return tabulate(cells, i => (speed[i] * gain * command[i]) / NOMINAL.wheelbase);
}

/** A Twist's angular.z is a yaw rate by its definition, but many cars put the steering angle there. */
function fromTwist(turn: Track, signals: Signals, follows: (command: Track) => number, diagnosis: Diagnosis): Track {
  const speed = signals.speedCommand && seriesOf(signals.speedCommand);
  let angle = 0;
  const angles = tabulate(turn.time.length, i => {
    const forward = speed ? heldAt(speed, turn.time[i]) : 0;
    if (Math.abs(forward) > 0.05) angle = Math.atan((NOMINAL.wheelbase * turn.columns[0][i]) / forward);
    return angle;
  });
  const converted = {...turn, columns: [angles]};
  const [low, high] = roughQuantiles(turn.columns[0], 0.01, 0.99);
  const isAngle = Math.max(-low, high) <= 1 && 1 - follows(turn) < 0.7 * (1 - follows(converted));
  const reading = isAngle
    ? "matches the car's motion as a steering angle, so it was read as one"
    : `was read as a yaw rate, and converted to a steering angle for a ${NOMINAL.wheelbase} m wheelbase`;
  diagnosis.inform('steering-source', `angular.z of ${turn.source} ${reading}.`);
  return isAngle ? turn : converted;
}

function inRadians(steer: Track, {speed}: CoarseMotion, {name, diagnosis}: ReadContext): Track {
  const driving = whileMoving(steer, speed);
  const [low, high] = roughQuantiles(driving.length > 0 ? driving : steer.columns[0], 0.01, 0.99);
  const size = Math.max(-low, high);
  if (size <= LARGEST_COMMAND.radians) return steer;
  if (size > LARGEST_COMMAND.degrees) {
    throw new Refusal(
      'units',
      `The steering in ${steer.source} of ${name} runs from ${low.toFixed(0)} to ${high.toFixed(0)}, but it must be an angle within ±0.6 rad.`,
      'Log it with 0 for straight ahead, and set steering.gain in the session to the angle in rad for one unit of the command.',
    );
  }
  diagnosis.warn('units', `The steering in ${steer.source} reaches ${size.toFixed(1)}. It was read as degrees.`);
  diagnosis.learn('steering', {unit: 'deg'});
  return scaled(steer, DEGREE);
}

/** The command nearest the servo. Its sign is checked later, once the gyro is understood. */
export function chooseSteering(
  signals: Signals,
  motion: CoarseMotion,
  context: ReadContext,
): SteeringCommand | undefined {
  const {options, diagnosis} = context;
  const gain = options.steering?.gain;
  const turning = signals.pose ? motion.poseYawRate : liveliestRate(signals, motion.cells);
  const follows = (command: Track): number => Math.abs(relate(kinematicYawRate(command, motion), turning).correlation);
  const servo = signals.servo && withoutSpikes(signals.servo, diagnosis, 2);
  diagnosis.learn('steering', {unit: gain === undefined ? 'rad' : `about ${gain} rad`});
  const logged = signals.steer ?? (signals.turnCommand && fromTwist(signals.turnCommand, signals, follows, diagnosis));
  if (!logged) return servo && fromServoAlone(servo, 'The log has no drive command', diagnosis);
  const sound = withoutSpikes(logged, diagnosis, 3);
  const limits = gain === undefined ? limitsFromMotion(sound, motion.speed, turning) : undefined;
  const steer = limits || gain !== undefined ? sound : inRadians(sound, motion, context);
  const steering = servo ? throughServo(steer, servo, follows, diagnosis) : {steer, driver: {}};
  if (!limits || steering.steer !== steer) return steering;
  const ends = Object.values(limits).map(limit => limit.toFixed(2));
  const message = `${steer.source} asks for more than the wheels can turn. The car's motion shows that they stop near ${ends.join(' and ')} rad, so the command was limited to that.`;
  diagnosis.warn('steering-clipped', message);
  const unclipped = clipped(steer, {min: -LARGEST_COMMAND.radians / 2, max: LARGEST_COMMAND.radians / 2});
  return {...steering, steer: clipped(steer, limits), limits, unclipped};
}

export function positiveToTheLeft(
  steering: SteeringCommand,
  motion: CoarseMotion,
  yawRate: Float64Array,
  diagnosis: Diagnosis,
): SteeringCommand {
  const {steer, limits} = steering;
  const {agreement, rmsY} = relate(kinematicYawRate(steer, motion), yawRate);
  if (!(agreement < -0.5 && rmsY > SOME_TURNING)) return steering;
  diagnosis.warn('steering-sign', `The car turns right when ${steer.source} is positive. Its sign was changed.`);
  const mirrored = limits && {
    ...(limits.max !== undefined && {min: -limits.max}),
    ...(limits.min !== undefined && {max: -limits.min}),
  };
  return {
    ...steering,
    steer: scaled(steer, -1),
    unclipped: steering.unclipped && scaled(steering.unclipped, -1),
    limits: mirrored,
  };
}

function isCoasting(span: Span, speed: Float64Array, current: Float64Array): boolean {
  const amps = roughMedian(during(current, span).map(Math.abs));
  if (!Number.isNaN(amps)) return amps < COASTING_CURRENT;
  const cells = during(speed, span);
  const third = Math.ceil(cells.length / 3);
  const lost = knownMean(cells.subarray(0, third)) - knownMean(cells.subarray(-third));
  return lost > 0.05 * lengthOf(span) && cells.every(value => !(value > cells[0] + 0.15));
}

/** Excludes the driving in which the steering is not known: the command is silent, or the car does not obey it. */
export function excludeUnknownSteering(
  steer: Track,
  signals: Signals,
  motion: CoarseMotion,
  yawRate: Float64Array,
  diagnosis: Diagnosis,
): void {
  const {cells, speed} = motion;
  const current = trackOnGrid(signals.motorCurrent, cells);
  // A command that is only sent when it changes says nothing by its silence.
  const isStreamed = steer.time.length > STREAMED_RATE * signals.duration || everRepeats(steer);
  const quiet = silences(steer, signals.duration);
  const dropouts = quiet.filter(
    span =>
      secondsAbove(speed, span, MOVING) > 0.2 &&
      (span.to <= steer.time[0] || (isStreamed && !isCoasting(span, speed, current))),
  );
  diagnosis.exclude('gap', `${steer.source} has no data while the car drives`, dropouts);
  const ground = either(motion.groundSpeed, speed);
  const curvature = tabulate(cells, i => (ground[i] > 2 * MOVING ? yawRate[i] / ground[i] : NaN));
  const held = [...freezes(steer), ...quiet.filter(span => !dropouts.includes(span))];
  const disobeyed = held.flatMap(span => {
    const [first, last] = [cellAt(span.from + RESPONSE), cellAt(span.to - RESPONSE / 2)];
    const known = curvature.subarray(first, Math.max(first, last)).filter(value => !Number.isNaN(value));
    const start = heldAt(seriesOf(steer), span.from) === 0 ? 0 : roughMedian(known.subarray(0, 10));
    const departs = (k: number): boolean =>
      Math.abs(curvature[first + k] - start) > Math.max(CURVATURE_CHANGE, 0.85 * Math.abs(start));
    const offset = span.from + RESPONSE;
    return spansWhere(last - first, departs, RESPONSE).map(({from, to}) => ({from: from + offset, to: to + offset}));
  });
  // A car that slides does not go where it is steered either, and then it travels to the outside of its heading.
  const {sideways, speed: travel} = poseMotion(signals.pose, cells);
  const sideslip = sideways.map((left, i) =>
    travel[i] > 2 * MOVING ? Math.max((-Math.sign(yawRate[i]) * left) / travel[i], 0) : 0,
  );
  const all = padded(disobeyed, RESPONSE);
  const slides = all.filter(span => secondsAbove(sideslip, span, SLIDE.angle) > SLIDE.seconds);
  const stuck = all.filter(span => !slides.includes(span));
  diagnosis.exclude('spin', 'The car slides out of its turn', slides);
  const seen = `The car's turning radius changes while ${steer.source} stays the same (the command is stuck, something else steers the car, or the car spun)`;
  diagnosis.exclude('sensor-stuck', seen, stuck);
}
