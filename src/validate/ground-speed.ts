import type {Values} from '../domain/parameters.js';
import {MOVING, type Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import type {Layout} from '../domain/vehicle.js';
import {metresPerReading, wheelReadings} from '../sensors/wheels.js';
import type {Grid} from '../signal/grid.js';
import {typicalInterval} from '../signal/rough-statistics.js';
import {interpolate, knownSamples} from '../signal/series.js';
import {median} from '../signal/statistics.js';
import type {MeasuredPose} from './pose.js';
import type {RunScore} from './validation.js';

/** A wheel speed that changes less often than this, in seconds, is too coarse to follow. */
const COARSE_INTERVAL = 0.06;
/** Filter widths in seconds: for a pose's speed alone, and for the slip that a pose takes off the wheels' speed. */
const POSE_WIDTH = 0.06;
const SLIP_WIDTH = 0.2;
/** A speed is carried across a hole of this many seconds. */
const LONGEST_BRIDGE = 0.4;

function isCoarse({time, value}: Series): boolean {
  const changes = time.filter((_, i) => value[i] !== value[i - 1]);
  return !(typicalInterval(changes) <= COARSE_INTERVAL);
}

/** The wheels give the quick changes and the pose the slow ones, so neither slip nor pose noise gets through. */
function fused(grid: Grid, reading: Float64Array, poseSpeed: Float64Array): Float64Array | undefined {
  const {time} = grid;
  const calm = grid.smoothed(poseSpeed, SLIP_WIDTH);
  const gain = median(reading.map((value, i) => value / calm[i]).filter((ratio, i) => calm[i] > MOVING && ratio > 0));
  if (Number.isNaN(gain)) return undefined;
  const differences = reading.map((value, i) => value / gain - poseSpeed[i]);
  const slip = knownSamples(time, grid.smoothed(differences, SLIP_WIDTH));
  const poseAlone = grid.smoothed(poseSpeed, POSE_WIDTH);
  return reading.map((value, i) => (Number.isNaN(value) ? poseAlone[i] : value / gain - interpolate(slip, time[i])));
}

/** The forward speed over the ground, from the best that the log has. */
export function groundSpeed(
  recording: Recording,
  layout: Layout,
  sensors: Values,
  grid: Grid,
  pose?: MeasuredPose,
): {speed: Float64Array; from: RunScore['speed_from']} {
  // Undriven wheels, where there are some, slip least.
  const {driven, rolling: wheel = driven} = wheelReadings(recording, layout);
  const reading = wheel && grid.bridged(grid.sampled(wheel.series, sensors.wheel_latency), LONGEST_BRIDGE);
  if (pose) {
    const poseSpeed = grid.bridged(pose.forward, LONGEST_BRIDGE);
    const both = reading && !isCoarse(wheel.series) && fused(grid, reading, poseSpeed);
    if (both) return {speed: both, from: 'wheels and pose'};
    // Scans along a bare corridor give no speed at all.
    if (!reading || poseSpeed.some(speed => speed > MOVING))
      return {speed: grid.smoothed(poseSpeed, POSE_WIDTH), from: 'pose'};
  }
  if (!reading) {
    const problem = `${recording.name} has neither a wheel speed nor a pose, and a replay needs the car's speed.`;
    throw new Refusal('signal-missing', problem, 'Record one of the two.');
  }
  const scale = metresPerReading(wheel.scale, sensors);
  if (Number.isNaN(scale)) {
    const problem = `${recording.name} gives its speed only as ERPM, and the car has no erpm_gain to convert it to m/s.`;
    throw new Refusal('signal-missing', problem, "Record a localiser's pose or the VESC's /odom as well.");
  }
  return {speed: reading.map(value => scale * value), from: 'wheels'};
}
