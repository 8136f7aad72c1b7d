import type {Car} from '../domain/car.js';
import {type Mount, type PoseSensor, type Recording, sensorOf} from '../domain/recording.js';

/** Where a sensor sits, from the centre of gravity; its heading less the car's; the seconds by which its stamps are late. */
export interface Placement extends Mount {
  yaw: number;
  latency: number;
}

/** A reading is `scale` times the truth, plus `bias`. */
export interface Response {
  scale: number;
  bias: number;
}

export interface Sensors {
  pose: Placement;
  imu: Placement;
  gyro: Response;
  lateral: Response;
  wheelLatency: number;
  /** ERPM per m/s, where the fit or the log gives it. */
  erpmGain?: number;
  speedScale: number;
}

/** What the fit found. Without one, the sensors are taken at their word, and at the mounts that the log states. */
export function sensorsOf({identification, vehicle}: Car, recording: Recording): Sensors {
  const fitted = (name: string): number | undefined => identification?.parameters[name]?.value;
  const placement = (sensor: PoseSensor | 'imu', logged?: Mount): Placement => ({
    x: (fitted(`${sensor}_x`) ?? logged?.x ?? vehicle.lr) - vehicle.lr,
    y: fitted(`${sensor}_y`) ?? logged?.y ?? 0,
    yaw: fitted(`${sensor}_yaw`) ?? 0,
    latency: fitted(`${sensor}_latency`) ?? 0,
  });
  return {
    pose: placement(sensorOf(recording.pose), recording.mounts.pose),
    imu: placement('imu', recording.mounts.imu),
    gyro: {scale: fitted('gyro_scale') ?? 1, bias: fitted('gyro_bias') ?? 0},
    lateral: {scale: fitted('accel_scale_y') ?? 1, bias: fitted('accel_bias_y') ?? 0},
    wheelLatency: fitted('wheel_latency') ?? 0,
    erpmGain: fitted('erpm_gain') ?? recording.driver.speed_to_erpm_gain,
    speedScale: fitted('speed_scale') ?? 1,
  };
}
