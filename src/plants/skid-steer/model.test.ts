import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {driveSkidSteer} from './model.js';

const ROBOT = {track: 0.6, left_scale: 0.9, right_scale: 1.1, time_constant: 0};
const steady = (left, right, step, count) => ({
  step,
  left: new Float64Array(count + 1).fill(left),
  right: new Float64Array(count + 1).fill(right),
});

describe('driveSkidSteer', () => {
  it('stays on the exact circle, whatever the step', () => {
    const speed = fc.integer({min: -20, max: 20}).map(tenths => tenths / 10);
    const property = fc.property(speed, speed, fc.constantFrom(0.01, 0.5, 3), (left, right, step) => {
      const [v, r] = [(0.9 * left + 1.1 * right) / 2, (1.1 * right - 0.9 * left) / 0.6];
      fc.pre(Math.abs(r) > 0.01);
      const {x, y, yaw} = driveSkidSteer(ROBOT, steady(left, right, step, 20));
      expect(yaw[20]).toBeCloseTo(r * 20 * step, 9);
      expect(x[20]).toBeCloseTo((v / r) * Math.sin(r * 20 * step), 9);
      expect(y[20]).toBeCloseTo((v / r) * (1 - Math.cos(r * 20 * step)), 9);
    });
    fc.assert(property, {seed: 1});
  });

  it('drives straight where the sides agree', () => {
    const {x, y} = driveSkidSteer({...ROBOT, left_scale: 1.1}, steady(2, 2, 0.1, 10));
    expect([x[10], y[10]]).toEqual([expect.closeTo(2.2, 12), 0]);
  });

  it('follows a ramp as a first-order lag does', () => {
    const ramp = Float64Array.from({length: 11}, (_, i) => 0.05 * i);
    const {vx} = driveSkidSteer({...ROBOT, time_constant: 0.2}, {step: 0.05, left: ramp, right: ramp});
    expect(vx[10]).toBeCloseTo(0.5 - 0.2 * (1 - Math.exp(-0.5 / 0.2)), 12);
  });
});
