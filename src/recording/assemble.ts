import type {LogIdentity, Recording, WheelSpeed} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series, Span} from '../domain/series.js';
import type {SignalHints} from '../domain/session.js';
import type {Diagnosis} from './diagnosis.js';
import {extremes} from './estimates.js';
import {blanked, CELL, either, secondsAbove} from './grid.js';
import {findSegments} from './manoeuvres/segments.js';
import type {Repaired} from './repair/repair.js';
import {seriesOf, type Track, type Wheels} from './signals.js';
import {merged} from './spans.js';

/** The least that counts as driving. */
const DRIVING = {speed: 0.5, seconds: 1};

/** A recording before its file is hashed, which only a fit needs. */
export type Reading = Omit<Recording, 'sha256'>;

export interface Assembly {
  identity: Omit<LogIdentity, 'sha256'>;
  hints: SignalHints;
  cuts: Span[];
  /** What the log has, for a refusal to quote. */
  contentsText: string;
  isTable: boolean;
}

function missing(
  what: string,
  remedies: {bag: string; table: string},
  {identity, contentsText, isTable}: Assembly,
  diagnosis: Diagnosis,
): Refusal {
  const rejected = diagnosis.findings.filter(({code}) => /dead-reckoned|stuck|disagrees/.test(code));
  return new Refusal(
    rejected.find(({code}) => code === 'dead-reckoned-odometry' && /pose/.test(what))?.code ?? 'signal-missing',
    [
      `${identity.name} has no ${what}. ${contentsText}`,
      ...rejected.map(({code, message}) => `[${code}] ${message}`),
    ].join(' '),
    isTable ? `Name the column with --column ${remedies.table}, or under \`columns\` in the session.` : remedies.bag,
  );
}

function requireDriving(
  {motion, wheels, pose, duration}: Repaired,
  excluded: Span[],
  {identity, cuts}: Assembly,
  diagnosis: Diagnosis,
): void {
  const whole = {from: 0, to: duration};
  const speed = either(motion.groundSpeed, motion.speed);
  const forwards = blanked(speed, excluded).map(value => Math.max(value, 0));
  const seconds = secondsAbove(forwards, whole, DRIVING.speed);
  if (seconds >= DRIVING.seconds - CELL / 2) return;
  const top = (values: Float64Array): string => `${Math.max(extremes(values)[1], 0).toFixed(2)} m/s`;
  const seen = [
    pose && `${top(motion.groundSpeed)} by ${pose.source}`,
    wheels && `${top(motion.wheelSpeed)} by ${wheels.tracks[0].source}`,
  ];
  const faults = diagnosis.findings.filter(
    ({code, spans}) => spans && /stuck|gap|carried|impact|spin|reversing/.test(code),
  );
  const remedy =
    faults.length > 0
      ? faults.map(({code, message}) => `[${code}] ${message}`).join(' ')
      : cuts.length > 0
        ? 'Check --trim and --exclude, which cut out some of it.'
        : 'Record while the car drives. If it did, check the unit of its speed and position.';
  throw new Refusal(
    'no-motion',
    `${identity.name} has ${seconds.toFixed(1)} s of usable forward driving above ${DRIVING.speed} m/s, and at least ${DRIVING.seconds} s is needed. Its top speed is ${seen.filter(Boolean).join(' and ')}.`,
    remedy,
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
  if (!yawRate) diagnosis.inform('signal-missing', 'There is no gyro, so the turning is taken from the pose alone.');
  if (!wheels)
    diagnosis.inform('signal-missing', 'There is no wheel speed, so the speed is taken from the pose alone.');
}

/** Refuses signals that no fit can use. */
export function assemble(repaired: Repaired, assembly: Assembly, diagnosis: Diagnosis): Reading {
  const {steering, pose, wheels, yawRate, duration} = repaired;
  if (!steering) {
    const bag = 'Record /drive or /ackermann_cmd, or name the command with --drive-topic.';
    throw missing('steering command', {bag, table: 'steer=HEADER'}, assembly, diagnosis);
  }
  if (!pose && !yawRate) {
    const bag = 'Record a localiser or motion capture, and the IMU.';
    throw missing(
      'pose and no gyro to show how the car turns',
      {bag, table: 'yaw_rate=HEADER (or x, y and yaw)'},
      assembly,
      diagnosis,
    );
  }
  if (!pose && !wheels) {
    const bag = 'Record /sensors/core or /odom, and a localiser.';
    throw missing(
      'wheel speed and no pose to show how fast the car goes',
      {bag, table: 'speed=HEADER (or x, y and yaw)'},
      assembly,
      diagnosis,
    );
  }
  const excluded = merged([...assembly.cuts, ...diagnosis.excluded]);
  requireDriving(repaired, excluded, assembly, diagnosis);
  reportAbsences(repaired, diagnosis);
  const optional = (track: Track | undefined): Series | undefined => track && seriesOf(track);
  const recording: Reading = {
    ...assembly.identity,
    duration,
    steer: seriesOf(steering.steer),
    commandLimits: steering.limits,
    speedCommand: optional(repaired.speedCommand),
    accelCommand: optional(repaired.accelCommand),
    wheelSpeed: wheels && wheelSpeedOf(wheels),
    motorCurrent: optional(repaired.motorCurrent),
    packVoltage: optional(repaired.packVoltage),
    yawRate: optional(yawRate),
    ax: optional(repaired.ax),
    ay: optional(repaired.ay),
    pose: pose && {
      time: pose.time,
      x: pose.columns[0],
      y: pose.columns[1],
      yaw: pose.columns[2],
      jumps: pose.jumps ?? [],
    },
    mounts: {
      pose: assembly.hints.mounts?.pose ?? repaired.mounts.pose,
      imu: assembly.hints.mounts?.imu ?? repaired.mounts.imu,
    },
    excluded,
    driver: repaired.driver,
    segments: [],
    findings: [],
  };
  return {...recording, segments: findSegments(recording)};
}
