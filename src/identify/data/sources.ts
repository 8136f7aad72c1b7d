// Where a rollout gets its drive force and its speed from. A log may offer several, and the best that covers a stretch is used.
import {type PoseTrack, type Recording, sensorOf} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import type {Layout} from '../../domain/vehicle.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import type {DriveSource} from '../../plants/car/inputs.js';
import {type WheelReadings, wheelReadings} from '../../sensors/wheels.js';
import {Grid} from '../../signal/grid.js';
import {typicalInterval} from '../../signal/rough-statistics.js';
import {hasAny} from '../../signal/series.js';
import {poseSteps} from '../../signal/trajectory.js';
import {addInto} from '../../solver/matrix.js';

export interface LogSignals extends WheelReadings {
  /** From the pose. */
  groundSpeed?: Series;
  /** From the pose: its origin's speed to the left. */
  sideSpeed?: Series;
  /** From the gyro, or else the pose. */
  yawRate: Series;
  /** From the pose, or else the gyro. */
  heading: Series;
  /** Best first. */
  sources: DriveSource[];
}

/** Stddevs of the smoothing, in seconds. */
export const POSE_SPEED_SMOOTHING = 0.08;
const SMOOTHING = {poseYawRate: 0.05, acceleration: 0.08};
/** A wheel speed that comes less often, in seconds, is too coarse to follow where there is a pose. */
const LONGEST_WHEEL_PERIOD = {erpm_gain: 0.07, wheel_radius: 0.07, speed_scale: 0.03};

function smoothSlope(series: Series, smoothing: number): Series {
  const grid = Grid.over(series);
  return {time: grid.time, value: grid.smoothSlope(grid.interpolated(series), smoothing)};
}

function integral({time, value}: Series): Series {
  let sum = 0;
  return {time, value: value.map((rate, i) => (sum += i && rate * (time[i] - time[i - 1])))};
}

/** The rate of a pose's steps. Where a step is not known, their sum goes on at the rate that it had. */
function rateOf(time: Float64Array, steps: Float64Array, smoothing: number): Series {
  const value = new Float64Array(time.length);
  for (let i = 1; i < time.length; i++) {
    const back = Math.max(0, i - 6);
    const rate = i > 1 ? (value[i - 1] - value[back]) / (time[i - 1] - time[back]) : 0;
    value[i] = value[i - 1] + (Number.isNaN(steps[i - 1]) ? rate * (time[i] - time[i - 1]) : steps[i - 1]);
  }
  return smoothSlope({time, value}, smoothing);
}

/** The ground speed is the centre line's. */
function poseRates({
  pose,
  mounts,
  yawRate,
}: Recording): Partial<Pick<LogSignals, 'groundSpeed' | 'sideSpeed' | 'yawRate'>> {
  if (!pose) return {yawRate};
  const [along, across, turn] = poseSteps(pose);
  const sideways = across.map((step, i) => (Number.isNaN(along[i]) ? NaN : step));
  return {
    groundSpeed: rateOf(pose.time, addInto(along, turn, mounts.pose?.y ?? 0), POSE_SPEED_SMOOTHING),
    sideSpeed: pose.positionOnly ? undefined : rateOf(pose.time, sideways, POSE_SPEED_SMOOTHING),
    yawRate: yawRate ?? rateOf(pose.time, turn, SMOOTHING.poseYawRate),
  };
}

/** The samples that follow a step which was measured in every direction. */
function fixedTimes({time, blind}: PoseTrack): Float64Array {
  return blind ? time.filter((at, i) => i > 0 && !hasAny(blind.time, time[i - 1], at)) : time;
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
  const {groundSpeed, sideSpeed, yawRate} = poseRates(recording);
  if (!yawRate) throw new Error(`${recording.name} has neither a gyro nor a pose`);

  const speeds: SpeedSource[] = [];
  const wheel = rolling ?? driven;
  const isQuick = wheel && (!pose || typicalInterval(wheel.series.time) <= LONGEST_WHEEL_PERIOD[wheel.scale]);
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
  const sources = speeds.flatMap(source => withDrives(source, recording));
  return {
    driven,
    rolling,
    groundSpeed,
    sideSpeed,
    yawRate,
    heading: pose ? {time: pose.time, value: pose.yaw} : integral(yawRate),
    sources,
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
