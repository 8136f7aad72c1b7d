import {recordOf} from '../domain/records.js';
import {Signal} from '../signal/signals.js';
import {lowPass} from './filters.js';
import {mountOf, observeSeries, type Sensor} from './sensor.js';

/** One axis. With a lever arm d, the specific force is a + ṙ × d − r²·d, which is then turned into the IMU's axes. */
function accelerometer<Axis extends 'x' | 'y'>(axis: Axis, title: string, binWidth: number): Sensor<`a${Axis}`> {
  const [scaleName, biasName] = [`accel_scale_${axis}`, `accel_bias_${axis}`] as const;
  return {
    channels: recordOf([`a${axis}`], () => ({title, unit: 'm/s²', noiseFloor: 0.01})),
    binWidth,
    latency: 'imu_latency',
    filters: [lowPass('imu_filter')],
    parameters: ['lr', 'imu_x', 'imu_y', 'imu_yaw', scaleName, biasName],
    signals: [Signal.yawRate, Signal.ay],
    outputs: 1,
    equation(values) {
      const {x, y, yaw} = mountOf(values, 'imu');
      const [scale, bias]: number[] = [values[scaleName], values[biasName]];
      const [cos, sin] = [scale * Math.cos(yaw), scale * Math.sin(yaw)];
      return (at, into, first) => {
        const centripetal = at[Signal.yawRate] * at[Signal.yawRate];
        const forward = at[Signal.ax] - at[Signal.yawAccel] * y - centripetal * x;
        const left = at[Signal.ay] + at[Signal.yawAccel] * x - centripetal * y;
        into[first] = (axis === 'x' ? forward * cos + left * sin : left * cos - forward * sin) + bias;
      };
    },
    observe: (log, binning) => observeSeries(log[`a${axis}`], binning),
  };
}

export const FORWARD_ACCELEROMETER = accelerometer('x', 'Forward acceleration', 0.12);
export const LATERAL_ACCELEROMETER = accelerometer('y', 'Lateral acceleration', 0.06);
