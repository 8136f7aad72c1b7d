// What each sensor would read, given the model's motion at the centre of gravity.
import type {PoseSensor} from '../../domain/recording.js';
import type {Values} from '../../domain/vehicle-values.js';
import {Signal} from '../../model/batch/layout.js';
import {poseIncrement, type PoseMean} from '../data/bins.js';
import {metresPerReading} from '../data/sources.js';
import type {SensorName, SensorRows} from '../data/window.js';
import type {Means, SignalRange} from './projection.js';

export interface SensorModel {
  range: SignalRange;
  latency: string;
  /** The parameters that `read` uses. */
  uses: readonly string[];
  /** Writes the sensor's rows. */
  read(rows: SensorRows, means: Means, lane: number, values: Values, readings: Float64Array): void;
}

function readGyro(
  {first}: SensorRows,
  {data, bins, width}: Means,
  lane: number,
  values: Values,
  readings: Float64Array,
): void {
  const {gyro_scale: scale, gyro_bias: bias} = values;
  for (let bin = 0; bin < bins; bin++) readings[first + bin] = scale * data[bin * width + lane] + bias;
}

function accelerometer(axis: 'x' | 'y'): SensorModel {
  const [scaleName, biasName] = [`accel_scale_${axis}`, `accel_bias_${axis}`];
  return {
    range: {first: Signal.YawRate, count: 4},
    latency: 'imu_latency',
    uses: ['lr', 'imu_x', 'imu_y', 'imu_yaw', scaleName, biasName],
    read({first}, {data, bins, width}, lane, values, readings) {
      const [ahead, left] = [values.imu_x - values.lr, values.imu_y];
      const direction = values.imu_yaw + (axis === 'x' ? 0 : Math.PI / 2);
      const [cos, sin, bias] = [
        values[scaleName] * Math.cos(direction),
        values[scaleName] * Math.sin(direction),
        values[biasName],
      ];
      for (let bin = 0, at = lane; bin < bins; bin++, at += 4 * width) {
        const centripetal = data[at] * data[at];
        const yawAccel = data[at + width];
        const forward = data[at + 2 * width] - yawAccel * left - centripetal * ahead;
        const sideways = data[at + 3 * width] + yawAccel * ahead - centripetal * left;
        readings[first + bin] = forward * cos + sideways * sin + bias;
      }
    },
  };
}

function wheelSensor(signal: Signal): SensorModel {
  return {
    range: {first: signal, count: 1},
    latency: 'wheel_latency',
    uses: ['erpm_gain', 'wheel_radius', 'speed_scale'],
    read({first, scale}, {data, bins, width}, lane, values, readings) {
      const perMetre = 1 / metresPerReading(scale, values);
      for (let bin = 0; bin < bins; bin++) readings[first + bin] = perMetre * data[bin * width + lane];
    },
  };
}

function poseSensor(sensor: PoseSensor): SensorModel {
  const [xName, yName, yawName] = [`${sensor}_x`, `${sensor}_y`, `${sensor}_yaw`];
  return {
    range: {first: Signal.X, count: 5},
    latency: `${sensor}_latency`,
    uses: ['lr', xName, yName, yawName],
    read({increments = []}, {data, width}, lane, values, readings) {
      const [ahead, left] = [values[xName] - values.lr, values[yName]];
      const [cosTurn, sinTurn] = [Math.cos(values[yawName]), Math.sin(values[yawName])];
      const mounted = (bin: number): PoseMean => {
        const at = bin * 5 * width + lane;
        const cos = data[at + 3 * width];
        const sin = data[at + 4 * width];
        return {
          x: data[at] + ahead * cos - left * sin,
          y: data[at + width] + ahead * sin + left * cos,
          yaw: data[at + 2 * width],
          cos: cos * cosTurn - sin * sinTurn,
          sin: sin * cosTurn + cos * sinTurn,
        };
      };
      for (const increment of increments) {
        const parts = poseIncrement(mounted, increment);
        for (let k = 0; k < parts.length; k++) if (increment.rows[k] >= 0) readings[increment.rows[k]] = parts[k];
      }
    },
  };
}

export const SENSOR_MODELS: Record<SensorName, SensorModel> = {
  yaw_rate: {
    range: {first: Signal.YawRate, count: 1},
    latency: 'imu_latency',
    uses: ['gyro_scale', 'gyro_bias'],
    read: readGyro,
  },
  ax: accelerometer('x'),
  ay: accelerometer('y'),
  wheel_speed: wheelSensor(Signal.WheelSpeed),
  rolling_speed: wheelSensor(Signal.RollingSpeed),
  pose: poseSensor('pose'),
  scan: poseSensor('scan'),
};
