// On a steady circle each filter's effect is its transfer function at the yaw rate.
import {expect, test} from 'vitest';
import {evenTimes} from '../signal/grid.js';
import {emptyTrajectory} from '../signal/trajectory.js';
import {LOCALISER} from './pose.js';
import {readAlong} from './sensor.js';

const [RATE, VX, VY, T] = [2, 3, -0.3, 0.2];
const time = evenTimes(0, 4, 0.002);
const times = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const over = (top, [c, d]) => times(top, [c, -d]).map(part => part / (c * c + d * d));
const turned = (point, at) => times(point, [Math.cos(RATE * at), Math.sin(RATE * at)]);
const start = over([VX, VY], [0, RATE]);
const circle = {
  ...emptyTrajectory(time, []),
  x: time.map(at => turned(start, at)[0]),
  y: time.map(at => turned(start, at)[1]),
  yaw: time.map(at => RATE * at),
};
const lag = RATE * T;

test.each([
  ['pose_filter', over(start, [1, lag])],
  ['pose_tracker', over(times(start, [1, Math.SQRT2 * lag]), [1 - lag ** 2, Math.SQRT2 * lag])],
  ['pose_blend', over([0, -VY * T], [1, lag]).map((error, axis) => start[axis] + error)],
])('%s', (name, expected) => {
  const read = readAlong(LOCALISER, circle, {[name]: T});
  turned(expected, time.at(-1)).forEach((wanted, axis) => expect(read[axis].value.at(-1)).toBeCloseTo(wanted, 2));
  expect(Math.hypot(read[0].value.at(-1) - circle.x.at(-1), read[1].value.at(-1) - circle.y.at(-1))).toBeGreaterThan(
    0.05,
  );
});
