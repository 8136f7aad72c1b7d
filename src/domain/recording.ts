import type {Finding} from './finding.js';
import type {ManoeuvreName} from './manoeuvre.js';
import type {Path, Series, Span} from './series.js';

/** Metres from the middle of the rear axle. */
export interface Mount {
  x: number;
  y: number;
}

export interface LogIdentity {
  name: string;
  /** SlipX's digest of the file or bag directory. */
  sha256: string;
  /** Of the driving itself, so that a log is known again in another container. */
  fingerprint: string;
  /** The log says that it is simulated. */
  simulated: boolean;
}

/** What measured a pose. Each has its own mount and latency. */
export type PoseSensor = 'pose' | 'scan';

/** What a stretch of scans saw, in the frame of the path that was found from them. */
export interface ScanMap extends Span {
  x: number[];
  y: number[];
}

/** What sets a pose apart from a localiser's. */
export interface PoseNature {
  sensor?: PoseSensor;
  /** Only the position was measured. The yaw is the direction of travel, and says nothing of the sideslip. */
  positionOnly?: boolean;
  /** The middle of each step that was not measured along one direction, with that direction in the pose's frame. */
  blind?: Series;
  map?: ScanMap;
}

export const sensorOf = (pose: PoseNature | undefined): PoseSensor => pose?.sensor ?? 'pose';

/** An independent measure of where the car is: never dead reckoning. The yaw is unwrapped. */
export interface PoseTrack extends Path, PoseNature {
  /** Times at which the localiser jumped. No increment may span one. */
  jumps: number[];
}

/** Positive forwards. */
export type WheelSpeed =
  | {kind: 'erpm'; erpm: Series}
  /** rad/s, FL FR RL RR. */
  | {kind: 'encoders'; wheels: [Series, Series, Series, Series]}
  /** Nominally m/s, at a scale that the fit calibrates. */
  | {kind: 'speed'; speed: Series};

/** The VESC driver's settings that the log was driven with, where the log shows them. */
export interface DriverSettings {
  speed_to_erpm_gain?: number;
  steering_angle_to_servo_gain?: number;
  steering_angle_to_servo_offset?: number;
}

/** What a log shows of the driver. */
export interface LoggedDriver extends DriverSettings {
  /** The log has the servo and no command, so it was read through these servo settings, whatever the driver's were. */
  servo_map_assumed?: boolean;
  /** The command was worked back from the driver's odometry for this wheelbase, whatever the driver's was. */
  assumed_wheelbase?: number;
}

export interface Segment extends Span {
  manoeuvre: ManoeuvreName;
}

/** One log as clean signals: SI units, the car's axes, one clock that starts at 0, repairs made and reported. */
export interface Recording extends LogIdentity {
  duration: number;
  /** Held until the next sample, in the command's own unit, positive to the left. */
  steer: Series;
  /** Where the servo's clip stops the wheels, in the command's unit. `steer` is already clipped. */
  commandLimits?: {min?: number; max?: number};
  /** The command before that clip, where only the car's motion shows it. The fit then finds the limits itself. */
  unclippedSteer?: Series;
  /** Held set-points: m/s on a stock car, m/s² on a rig that is driven by acceleration. */
  speedCommand?: Series;
  accelCommand?: Series;
  wheelSpeed?: WheelSpeed;
  motorCurrent?: Series;
  packVoltage?: Series;
  /** The parked bias is taken off where the log has a parked stretch. Scale and latency are left to the fit. */
  yawRate?: Series;
  /** Specific force at the IMU, levelled by the parked stretch where there is one. */
  ax?: Series;
  ay?: Series;
  /** Seconds over which the parked IMU's noise is correlated, where it shows a low-pass filter. */
  imuSmoothing?: number;
  pose?: PoseTrack;
  /** From /tf_static or the session. `pose` is that of whichever sensor gave the pose. */
  mounts: {pose?: Mount; imu?: Mount};
  /** Stretches that say nothing of the car: an impact, being carried, unknown steering, the user's own cuts. */
  excluded: Span[];
  driver: LoggedDriver;
  /** The manoeuvres found in it, in time order. */
  segments: Segment[];
  findings: Finding[];
}

export function identityOf({name, sha256, fingerprint, simulated}: LogIdentity): LogIdentity {
  return {name, sha256, fingerprint, simulated};
}

/** A provenance file lists a log with no fingerprint. */
export type KnownLog = Pick<LogIdentity, 'name' | 'sha256'> & {fingerprint?: string};

/** A log is known by its bytes and by its driving, whatever its name or container. */
export function isSameLog(a: KnownLog, b: KnownLog): boolean {
  return a.sha256 === b.sha256 || (a.fingerprint !== undefined && a.fingerprint === b.fingerprint);
}

/** m/s. A car counts as moving from the first. Below the second its slip angles are mostly noise, and it is not scored. */
export const MOVING = 0.4;
export const SLOWEST_SCORED = 0.8;
