import {expect, test} from 'vitest';
import {chooseColumns} from './table-columns.js';

const COLUMNS = ['time', 'imu_a_x', 'imu_a_y', 'imu_a_z', 'imu1_a_y'].map(name => ({header: name, name}));
const headers = given => [...chooseColumns(COLUMNS, given, 'log.csv').values()].map(({header}) => header).sort();

test("a named accelerometer axis is not joined by another IMU's", () => {
  expect(headers({})).toEqual(['imu_a_x', 'imu_a_y', 'imu_a_z', 'time']);
  expect(headers({ay: 'imu1_a_y'})).toEqual(['imu1_a_y', 'time']);
});
