import {expect, it} from 'vitest';
import {worstMoments} from './worst-moments.js';

const time = Array.from({length: 1000}, (_, row) => row / 50);
const bump = (at, centre, size) => size * Math.exp(-((at - centre) ** 2));

it('ranks lasting errors of either sign above one noisy sample, and names each once', () => {
  const residual = time.map(at => bump(at, 4, 1) + bump(at, 15, -2) + (at === 10 ? 5 : 0));
  expect(worstMoments(time, residual)).toEqual([
    {time: 15, residual: expect.closeTo(-2, 1)},
    {time: 4, residual: expect.closeTo(1, 1)},
    {time: expect.closeTo(10, 0), residual: expect.closeTo(5 / 15, 1)},
  ]);
});

it('finds none where nothing was compared', () => {
  expect(
    worstMoments(
      time,
      time.map(() => NaN),
    ),
  ).toEqual([]);
});
