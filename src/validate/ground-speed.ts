import type {Recording, WheelSpeed} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import type {Vehicle} from '../domain/vehicle.js';
import {interpolate} from '../signal/series.js';
import {median} from '../signal/statistics.js';
import {bridged, known, sampled, smoothed, usualInterval} from './grid.js';
import type {MeasuredPose} from './pose.js';
import type {Sensors} from './sensors.js';
import type {RunScore} from './validation.js';

/** A wheel speed that changes less often than this, in seconds, is too coarse to follow. */
const COARSE_INTERVAL = 0.06;
/** Filter widths in seconds: for a pose's speed alone, and for the slip that a pose takes off the wheels' speed. */
const POSE_WIDTH = 0.06;
const SLIP_WIDTH = 0.2;
/** A speed is carried across a hole of this many seconds. */
const LONGEST_BRIDGE = 0.4;
/** m/s. Only above it are the wheels compared with the pose. */
const CLEARLY_MOVING = 0.5;

export interface GroundSpeed {
  speed: Float64Array;
  from: RunScore['speed_from'];
}

/** Undriven wheels, where there are some, slip least. */
function wheelSeries(wheels: WheelSpeed, {layout}: Vehicle): Series[] {
  if (wheels.kind !== 'encoders') return [wheels.kind === 'erpm' ? wheels.erpm : wheels.speed];
  if (layout === '4WD') return wheels.wheels;
  return layout === '2WD_rear' ? wheels.wheels.slice(0, 2) : wheels.wheels.slice(2);
}

function isCoarse({time, value}: Series): boolean {
  const changes = time.filter((_, i) => value[i] !== value[i - 1]);
  return !(usualInterval(changes) <= COARSE_INTERVAL);
}

function readingPerSpeed({name, wheelSpeed}: Recording, vehicle: Vehicle, sensors: Sensors): number {
  if (wheelSpeed?.kind === 'encoders') return 1 / vehicle.wheel_radius;
  if (wheelSpeed?.kind === 'speed') return sensors.speedScale;
  if (sensors.erpmGain !== undefined) return sensors.erpmGain;
  throw new Refusal(
    'signal-missing',
    `${name} gives its speed as ERPM alone, and the car has no erpm_gain to turn that into m/s.`,
    "Record a localiser's pose or the VESC's /odom as well.",
  );
}

/** The wheels give the quick changes and the pose the slow ones, so neither slip nor pose noise gets through. */
function fused(time: Float64Array, reading: Float64Array, poseSpeed: Float64Array): Float64Array | undefined {
  const calm = smoothed(poseSpeed, SLIP_WIDTH);
  const gain = median(
    reading.map((value, i) => value / calm[i]).filter((ratio, i) => calm[i] > CLEARLY_MOVING && ratio > 0),
  );
  if (Number.isNaN(gain)) return undefined;
  const differences = reading.map((value, i) => value / gain - poseSpeed[i]);
  const slip = known(time, smoothed(differences, SLIP_WIDTH));
  const poseAlone = smoothed(poseSpeed, POSE_WIDTH);
  return reading.map((value, i) => (Number.isNaN(value) ? poseAlone[i] : value / gain - interpolate(slip, time[i])));
}

/** The forward speed over the ground, from the best that the log has. */
export function groundSpeed(
  recording: Recording,
  vehicle: Vehicle,
  sensors: Sensors,
  time: Float64Array,
  pose?: MeasuredPose,
): GroundSpeed {
  const wheels = recording.wheelSpeed ? wheelSeries(recording.wheelSpeed, vehicle) : [];
  const each = wheels.map(wheel => bridged(sampled(wheel, sensors.wheelLatency, time), LONGEST_BRIDGE));
  const reading = time.map((_, i) => each.reduce((sum, wheel) => sum + wheel[i], 0) / each.length);
  if (pose) {
    const poseSpeed = bridged(pose.forward, LONGEST_BRIDGE);
    const both = wheels.length > 0 && !wheels.some(isCoarse) ? fused(time, reading, poseSpeed) : undefined;
    if (both) return {speed: both, from: 'wheels and pose'};
    // Scans along a bare corridor give no speed at all.
    if (wheels.length === 0 || poseSpeed.some(speed => speed > CLEARLY_MOVING))
      return {speed: smoothed(poseSpeed, POSE_WIDTH), from: 'pose'};
  }
  if (wheels.length === 0) {
    throw new Refusal(
      'signal-missing',
      `${recording.name} has neither a wheel speed nor a pose, and a replay needs the car's speed.`,
      'Record one of the two.',
    );
  }
  const gain = readingPerSpeed(recording, vehicle, sensors);
  return {speed: reading.map(value => value / gain), from: 'wheels'};
}
