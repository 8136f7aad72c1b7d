import {Signal} from '../signal/signals.js';
import {lowPass} from './filters.js';
import {observeSeries, type Sensor} from './sensor.js';

export const GYRO: Sensor<'yaw_rate'> = {
  channels: {yaw_rate: {title: 'Yaw rate', unit: 'rad/s', noiseFloor: 0.002}},
  binWidth: 0.04,
  latency: 'imu_latency',
  filters: [lowPass('imu_filter')],
  parameters: ['gyro_scale', 'gyro_bias'],
  signals: [Signal.yawRate, Signal.yawRate],
  outputs: 1,
  equation:
    ({gyro_scale: scale, gyro_bias: bias}) =>
    (at, into, first) => {
      into[first] = scale * at[Signal.yawRate] + bias;
    },
  observe: ({yawRate}, binning) => observeSeries(yawRate, binning),
};
