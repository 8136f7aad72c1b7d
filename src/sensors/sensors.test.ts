import {describe, expect, it} from 'vitest';
import {emptyTrajectory, placementAt} from '../signal/trajectory.js';
import {FORWARD_ACCELEROMETER, LATERAL_ACCELEROMETER} from './accelerometer.js';
import {LOCALISER, unmounted} from './pose.js';
import {readAlong} from './sensor.js';
import {SENSORS} from './sensors.js';

const time = Float64Array.of(0, 1, 2);
const moving = signals => ({...emptyTrajectory(time, []), ...signals});
const read = (sensor, trajectory, values) => readAlong(sensor, trajectory, values).map(({value}) => value[1]);

describe('a mount', () => {
  it('feels the pull to the centre of a spin, and its speeding up', () => {
    const [spin, mount] = [moving({yawRate: Float64Array.of(1, 2, 3)}), {imu_x: 0.75, lr: 0.25}];
    expect(read(FORWARD_ACCELEROMETER, spin, mount)).toEqual([-2]);
    expect(read(LATERAL_ACCELEROMETER, spin, mount)).toEqual([0.5]);
  });

  it('turns with the body, and can be taken off again', () => {
    const body = moving({yaw: time.map(() => Math.PI / 2)});
    const [x, y, yaw] = readAlong(LOCALISER, body, {pose_x: 2, pose_y: 1, pose_yaw: 0.3}).map(({value}) => value);
    expect([x[0], y[0]]).toEqual([expect.closeTo(-1), expect.closeTo(2)]);
    const back = placementAt(unmounted({time, x, y, yaw}, {x: 2, y: 1, yaw: 0.3}), 0);
    expect(back).toEqual({x: expect.closeTo(0), y: expect.closeTo(0), yaw: expect.closeTo(Math.PI / 2)});
  });
});

it("lists every parameter that a sensor's equation reads, so that none is left out of a fit", () => {
  for (const sensor of SENSORS) {
    const asked = new Set();
    sensor.equation(new Proxy({}, {get: (_, name) => (asked.add(name), 1)}));
    expect(sensor.parameters).toEqual(expect.arrayContaining([...asked]));
  }
});
