// Where a rollout gets its drive force and its speed from. A log may offer several, and the best that covers a stretch is used.
import {parameter} from '../../domain/parameters.js';
import {type PoseSensor, type PoseTrack, type Recording, sensorOf} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import type {Layout} from '../../domain/vehicle.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {evenSlope, evenTimes, gaussianSmooth} from '../../signal/even-grid.js';
import {hasAny, interpolate, mapValues} from '../../signal/series.js';
import {median} from '../../signal/statistics.js';

/** The parameter that turns a wheel sensor's reading into m/s. */
export type WheelScale = 'erpm_gain' | 'wheel_radius' | 'speed_scale';

/** In nominal m/s: the reading over its scale's typical value. */
export interface WheelReading {
  series: Series;
  scale: WheelScale;
}

export interface DriveSource {
  drive: DriveKind;
  driveInput: Series;
  speed: SpeedKind;
  speedInput: Series;
  /** Absent for the pose, which is in metres already. */
  scale?: WheelScale;
  latency: 'wheel_latency' | `${PoseSensor}_latency`;
  /** Sample times that a stretch must have for this source to serve it. */
  needs: Float64Array[];
}

export interface LogSignals {
  driven?: WheelReading;
  rolling?: WheelReading;
  /** From the pose. */
  groundSpeed?: Series;
  /** From the pose: its origin's speed to the left. */
  sideSpeed?: Series;
  /** From the gyro, or else the pose. */
  yawRate: Series;
  /** Best first. */
  sources: DriveSource[];
}

export const GRID_STEP = 0.02;
/** Stddevs of the smoothing, in seconds. */
export const POSE_SPEED_SMOOTHING = 0.08;
const SMOOTHING = {poseYawRate: 0.05, acceleration: 0.08};
/** A wheel speed that comes less often, in seconds, is too coarse to follow where there is a pose. */
const LONGEST_WHEEL_PERIOD = {erpm_gain: 0.07, wheel_radius: 0.07, speed_scale: 0.03};

export function samplePeriod(time: Float64Array): number {
  return median(time.subarray(1, 2001).map((at, i) => at - time[i]));
}

export function metresPerReading(scale: WheelScale | undefined, values: Readonly<Record<string, number>>): number {
  if (!scale) return 1;
  const ratio = values[scale] / parameter(scale).typical;
  return scale === 'wheel_radius' ? ratio : 1 / ratio;
}

function smoothSlope(series: Series, smoothing: number): Series {
  const time = evenTimes(series.time[0], series.time[series.time.length - 1], GRID_STEP);
  const smooth = gaussianSmooth(
    time.map(at => interpolate(series, at)),
    smoothing / GRID_STEP,
  );
  return {time, value: evenSlope(smooth, GRID_STEP)};
}

/** The running sum of a pose's steps. Across a jump it goes on at the rate that it had. */
function accumulated({time, jumps}: PoseTrack, step: (index: number) => number): Series {
  const value = new Float64Array(time.length);
  let jump = 0;
  for (let i = 1; i < time.length; i++) {
    while (jump < jumps.length && jumps[jump] < time[i - 1]) jump++;
    const jumped = jump < jumps.length && jumps[jump] <= time[i];
    const back = Math.max(0, i - 6);
    const rate = i > 1 ? (value[i - 1] - value[back]) / (time[i - 1] - time[back]) : 0;
    value[i] = value[i - 1] + (jumped ? rate * (time[i] - time[i - 1]) : step(i));
  }
  return {time, value};
}

/** The pose's speed forwards and to the left. Forwards it is the centre line's. */
function poseSpeeds(track: PoseTrack, mountY: number): Pick<LogSignals, 'groundSpeed' | 'sideSpeed'> {
  const {x, y, yaw, jumps, blind} = track;
  const pose = {...track, jumps: [...jumps, ...(blind?.time ?? [])].sort((a, b) => a - b)};
  const towards = (i: number, turned: number): number => {
    const direction = (yaw[i] + yaw[i - 1]) / 2 + turned;
    return (x[i] - x[i - 1]) * Math.cos(direction) + (y[i] - y[i - 1]) * Math.sin(direction);
  };
  return {
    groundSpeed: smoothSlope(
      accumulated(pose, i => towards(i, 0) + mountY * (yaw[i] - yaw[i - 1])),
      POSE_SPEED_SMOOTHING,
    ),
    sideSpeed: track.positionOnly
      ? undefined
      : smoothSlope(
          accumulated(pose, i => towards(i, Math.PI / 2)),
          POSE_SPEED_SMOOTHING,
        ),
  };
}

/** The samples that follow a step which was measured in every direction. */
function fixedTimes({time, blind}: PoseTrack): Float64Array {
  return blind ? time.filter((at, i) => i > 0 && !hasAny(blind.time, time[i - 1], at)) : time;
}

function encoderMean(wheels: readonly Series[]): WheelReading {
  const radius = parameter('wheel_radius').typical;
  const {time} = wheels[0];
  const sum = (at: number, i: number): number =>
    wheels.reduce((total, wheel) => total + (wheel.time[i] === at ? wheel.value[i] : interpolate(wheel, at)), 0);
  return {series: {time, value: time.map((at, i) => (radius * sum(at, i)) / wheels.length)}, scale: 'wheel_radius'};
}

function wheelReadings({wheelSpeed}: Recording, layout: Layout): Pick<LogSignals, 'driven' | 'rolling'> {
  if (!wheelSpeed) return {};
  if (wheelSpeed.kind === 'speed') return {driven: {series: wheelSpeed.speed, scale: 'speed_scale'}};
  if (wheelSpeed.kind === 'erpm') {
    const {typical} = parameter('erpm_gain');
    return {driven: {series: mapValues(wheelSpeed.erpm, erpm => erpm / typical), scale: 'erpm_gain'}};
  }
  if (layout === '4WD') return {driven: encoderMean(wheelSpeed.wheels)};
  const [front, rear] = [encoderMean(wheelSpeed.wheels.slice(0, 2)), encoderMean(wheelSpeed.wheels.slice(2))];
  return layout === '2WD_rear' ? {driven: rear, rolling: front} : {driven: front, rolling: rear};
}

type SpeedSource = Omit<DriveSource, 'drive' | 'driveInput'>;

function withDrives(source: SpeedSource, {accelCommand, motorCurrent}: Recording): DriveSource[] {
  if (accelCommand) return [{...source, drive: DriveKind.AccelCommand, driveInput: accelCommand}];
  const bySpeed = {
    ...source,
    drive: DriveKind.SpeedChange,
    driveInput: smoothSlope(source.speedInput, SMOOTHING.acceleration),
  };
  // The current's latency is counted from the wheel speed's.
  if (!motorCurrent || source.speed === SpeedKind.Ground) return [bySpeed];
  return [
    {...source, drive: DriveKind.MotorCurrent, driveInput: motorCurrent, needs: [...source.needs, motorCurrent.time]},
    bySpeed,
  ];
}

export function logSignals(recording: Recording, layout: Layout): LogSignals {
  const {pose} = recording;
  const {driven, rolling} = wheelReadings(recording, layout);
  const {groundSpeed, sideSpeed} = pose ? poseSpeeds(pose, recording.mounts.pose?.y ?? 0) : {};
  const poseYawRate = (track: PoseTrack): Series =>
    smoothSlope(
      accumulated(track, i => track.yaw[i] - track.yaw[i - 1]),
      SMOOTHING.poseYawRate,
    );
  const yawRate = recording.yawRate ?? (pose && poseYawRate(pose));
  if (!yawRate) throw new Error(`${recording.name} has neither a gyro nor a pose`);

  const speeds: SpeedSource[] = [];
  const wheel = rolling ?? driven;
  const isQuick = wheel && (!pose || samplePeriod(wheel.series.time) <= LONGEST_WHEEL_PERIOD[wheel.scale]);
  if (wheel && (isQuick || pose?.blind?.time.length)) {
    const speed = rolling ? SpeedKind.RollingWheels : SpeedKind.DrivenWheels;
    speeds.push({
      speed,
      speedInput: wheel.series,
      scale: wheel.scale,
      latency: 'wheel_latency',
      needs: [wheel.series.time],
    });
  }
  if (pose && groundSpeed && fixedTimes(pose).length > 1)
    speeds.push({
      speed: SpeedKind.Ground,
      speedInput: groundSpeed,
      latency: `${sensorOf(pose)}_latency`,
      needs: [fixedTimes(pose)],
    });
  // A slow wheel speed serves only where the scans do not give one.
  if (!isQuick) speeds.reverse();
  return {
    driven,
    rolling,
    groundSpeed,
    sideSpeed,
    yawRate,
    sources: speeds.flatMap(source => withDrives(source, recording)),
  };
}

/** Whether the pose measured the speed around a time. Elsewhere `groundSpeed` only runs on as it was. */
export function knowsGroundSpeed({time, jumps, blind}: PoseTrack, at: number): boolean {
  const [from, to] = [at - 3 * POSE_SPEED_SMOOTHING, at + 3 * POSE_SPEED_SMOOTHING];
  return (
    !blind ||
    (hasAny(time, from, at) && hasAny(time, at, to) && !hasAny(jumps, from, to) && !hasAny(blind.time, from, to))
  );
}
