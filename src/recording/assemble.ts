import type {Finding} from '../domain/finding.js';
import {MOVING, type Recording, sensorOf, type WheelSpeed} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series, Span} from '../domain/series.js';
import {extremes, relate, roughQuantiles} from '../signal/rough-statistics.js';
import {merged} from '../signal/spans.js';
import {blanked, CELL, either, secondsAbove, trackOnGrid} from './cells.js';
import type {Diagnosis} from './diagnosis.js';
import {fingerprintOf} from './fingerprint.js';
import {findSegments} from './manoeuvres/segments.js';
import type {ReadContext} from './read-options.js';
import type {Repaired} from './repair/repair.js';
import {kinematicYawRate} from './repair/steering.js';
import {NOMINAL, poseTrackOf, seriesOf, type Signals, type Track, type Wheels} from './signals.js';
import type {RawTopic} from './sources/collect-topics.js';

/** The least that counts as driving. */
const DRIVING = {speed: MOVING, seconds: 1};

/** A recording before its file is hashed, which only a fit needs. */
export type UndigestedRecording = Omit<Recording, 'sha256'>;

interface Assembly extends ReadContext {
  simulated: boolean;
  cuts: Span[];
  /** What the log has, for a refusal to quote. */
  contentsText: string;
  logged: Signals;
  /** Absent for a table. */
  topics?: RawTopic[];
}

/** What a log can lack, what to record, and the columns to name. */
const LACKS = {
  steer: {
    what: 'steering command',
    record:
      '/drive or /ackermann_cmd. If the command is in another topic, name it with --drive-topic TOPIC or TOPIC.FIELD',
    columns: 'steer=HEADER',
  },
  gyro: {what: 'pose and no gyro', record: 'the IMU', columns: 'yaw_rate=HEADER (or x, y and yaw)'},
  wheels: {what: 'wheel speed and no pose', record: '/sensors/core', columns: 'speed=HEADER (or x, y and yaw)'},
};

const quoted = ({code, message}: Finding): string => `[${code}] ${message}`;

/** A signal that is there and was turned down is the cause, and mending it the first remedy. */
function missing(signal: keyof typeof LACKS, assembly: Assembly): Refusal {
  const {name, options, diagnosis, contentsText, logged, topics} = assembly;
  const lack = LACKS[signal];
  // A pose would serve in place of either sensor.
  const orPose = signal !== 'steer';
  const rejected = {steer: undefined, gyro: logged.gyro, wheels: logged.wheels?.tracks[0]}[signal];
  const sources = [rejected, orPose ? logged.pose : undefined].flatMap(track => track?.source ?? []);
  const causes = diagnosis.findings.filter(
    ({code, message}) =>
      (orPose && /^(dead-reckoned|pose-unusable|scan-)/.test(code)) ||
      (/stuck|disagrees/.test(code) && sources.some(source => message.includes(source))),
  );
  const broken = causes.filter(({code}) => code !== 'dead-reckoned-odometry');
  const hasScans = topics?.some(({kind}) => kind === 'scan');
  const others = [
    ...(rejected ? [] : [lack.record]),
    ...(orPose ? [hasScans ? 'a localiser' : 'the laser scan or a localiser'] : []),
  ];
  const remedies = [
    ...new Set(broken.map(({fix}) => fix)),
    orPose && hasScans && options.scans === false && 'Leave out --no-scans, so that the laser scans can be used.',
    topics
      ? others.length > 0 && `${broken.length > 0 ? 'Or record' : 'Record'} ${others.join(', or ')}.`
      : `Name the column with --column ${lack.columns}, or under \`columns\` in the session.`,
  ];
  return new Refusal(
    causes.find(({code}) => code === 'dead-reckoned-odometry')?.code ?? 'signal-missing',
    [
      `${name} has no ${lack.what}${broken.length > 0 ? ' that can be used' : ''}.`,
      ...[...broken, ...causes.filter(cause => !broken.includes(cause))].map(quoted),
      contentsText,
    ].join(' '),
    remedies.filter(Boolean).join(' '),
  );
}

function requireDriving({motion, wheels, pose, duration}: Repaired, excluded: Span[], assembly: Assembly): void {
  const {name, cuts, logged, diagnosis} = assembly;
  const whole = {from: 0, to: duration};
  const speed = either(motion.groundSpeed, motion.speed);
  const forwards = blanked(speed, excluded).map(value => Math.max(value, 0));
  const seconds = secondsAbove(forwards, whole, DRIVING.speed);
  if (seconds >= DRIVING.seconds - CELL / 2) return;
  const top = (values: Float64Array): string => `${Math.max(extremes(values)[1], 0).toFixed(2)} m/s`;
  const seen = [
    pose && `${top(motion.groundSpeed)} in ${pose.source}`,
    wheels && `${top(motion.wheelSpeed)} in ${wheels.tracks[0].source}`,
  ];
  const faults = diagnosis.findings.filter(
    ({code, spans}) => spans && /stuck|gap|carried|impact|spin|reversing|scan-degenerate/.test(code),
  );
  const remedy =
    faults.length > 0
      ? [...faults.map(quoted), faults[0].fix].join(' ')
      : cuts.length > (logged.pauses?.length ?? 0)
        ? 'Check --trim and --exclude, which remove part of the log.'
        : 'Record while the car drives. If it did drive, check the unit of its speed and position.';
  throw new Refusal(
    // Without wheels, scans that fix no distance hide the driving.
    !wheels && faults.some(({code}) => code === 'scan-degenerate') ? 'scan-degenerate' : 'no-motion',
    `${name} has ${seconds.toFixed(1)} s of usable forward driving above ${DRIVING.speed} m/s, and at least ${DRIVING.seconds} s is needed. Its top speed is ${seen.filter(Boolean).join(' and ')}.`,
    remedy,
  );
}

/** m/s that no small car holds, and that one with a wheelbase of so many metres, by its turning, does not. */
const FULL_SIZE = {speed: 25, withWheelbase: {speed: 8, metres: 1.8}};

function requireSmallCar({motion, steering, yawRate}: Repaired, {name, options}: ReadContext): void {
  const speed = either(motion.groundSpeed, motion.speed);
  const [top] = roughQuantiles(speed, 0.9);
  const turning = either(trackOnGrid(yawRate, motion.cells), motion.poseYawRate);
  const steered = kinematicYawRate(steering?.steer, {...motion, speed}, options.steering?.gain);
  const {gain, agreement} = relate(steered, turning);
  const wheelbase = agreement > 0.8 ? NOMINAL.wheelbase / gain : 0;
  const isLong = wheelbase > FULL_SIZE.withWheelbase.metres;
  if (!(top > (isLong ? FULL_SIZE.withWheelbase.speed : FULL_SIZE.speed))) return;
  throw new Refusal(
    'not-a-small-car',
    `${name} drives at ${top.toFixed(0)} m/s${isLong ? ` and turns like a car with a wheelbase of ${wheelbase.toFixed(1)} m` : ''}. slipx-id is for cars of up to 15 kg, and its model is not valid for a full-size car.`,
    'If the car is small, state the unit of its speed in the header, as in `speed [km/h]`.',
  );
}

function wheelSpeedOf({kind, tracks}: Wheels): WheelSpeed {
  const [first, second, third, fourth] = tracks.map(track => seriesOf(track));
  if (kind === 'encoders') return {kind, wheels: [first, second, third, fourth]};
  return kind === 'erpm' ? {kind, erpm: first} : {kind, speed: first};
}

function reportAbsences({pose, yawRate, wheels}: Repaired, diagnosis: Diagnosis): void {
  if (!pose)
    diagnosis.inform('signal-missing', 'There is no pose, so nothing measures the true speed or the sideslip.');
  if (!yawRate) diagnosis.inform('signal-missing', 'There is no gyro, so the yaw rate comes only from the pose.');
  if (!wheels) diagnosis.inform('signal-missing', 'There is no wheel speed, so the speed comes only from the pose.');
}

/** Refuses signals that no fit can use. */
export function assemble(repaired: Repaired, assembly: Assembly): UndigestedRecording {
  const {steering, pose, wheels, yawRate, duration} = repaired;
  const {name, simulated, logged, options, diagnosis} = assembly;
  if (!steering) throw missing('steer', assembly);
  if (!pose && !yawRate) throw missing('gyro', assembly);
  if (!pose && !wheels) throw missing('wheels', assembly);
  const excluded = merged([...assembly.cuts, ...diagnosis.excluded]);
  requireDriving(repaired, excluded, assembly);
  requireSmallCar(repaired, assembly);
  reportAbsences(repaired, diagnosis);
  const optional = (track: Track | undefined): Series | undefined => track && seriesOf(track);
  const recording: UndigestedRecording = {
    name,
    simulated,
    fingerprint: fingerprintOf(logged),
    duration,
    steer: seriesOf(steering.steer),
    commandLimits: steering.limits,
    unclippedSteer: optional(steering.unclipped),
    speedCommand: optional(repaired.speedCommand),
    accelCommand: optional(repaired.accelCommand),
    wheelSpeed: wheels && wheelSpeedOf(wheels),
    motorCurrent: optional(repaired.motorCurrent),
    packVoltage: optional(repaired.packVoltage),
    yawRate: optional(yawRate),
    imuSmoothing: repaired.imuSmoothing,
    ax: optional(repaired.ax),
    ay: optional(repaired.ay),
    pose: pose && poseTrackOf(pose),
    mounts: {
      pose: options.mounts?.[sensorOf(pose)] ?? repaired.mounts.pose,
      imu: options.mounts?.imu ?? repaired.mounts.imu,
    },
    excluded,
    driver: repaired.driver,
    segments: [],
    findings: [],
  };
  return {...recording, segments: findSegments(recording)};
}
