import {expect, it} from 'vitest';
import {evenSlope, evenTimes, gaussianSmooth} from './grid.js';

it('leaves a ramp as it is, at its ends and beside a hole', () => {
  const ramp = evenTimes(0, 3, 0.1).map((at, i) => (i === 12 || i === 13 ? NaN : 2 * at + 1));
  expect([...gaussianSmooth(ramp, 4)]).toEqual([...ramp].map(value => (value > 0 ? expect.closeTo(value, 9) : NaN)));
  expect([0, 5, 30].map(i => evenSlope(ramp, 0.1)[i].toFixed(9))).toEqual(Array(3).fill('2.000000000'));
});

it('damps a sine as a Gaussian does, with no lag', () => {
  const sine = evenTimes(0, 2, 0.01).map(at => Math.sin(20 * at));
  expect(gaussianSmooth(sine, 5)[100] / sine[100]).toBeCloseTo(Math.exp(-0.5), 2);
});
