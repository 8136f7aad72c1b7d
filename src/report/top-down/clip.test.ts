import {expect, it} from 'vitest';
import {clipOf} from './clip.js';
import {trailPath} from './scene.js';

const still = [0, 0, 0];
const clip = (measured, seconds = 60) => clipOf({body: {length: 0.5, width: 0.3}, measured}, {mostSeconds: seconds});

it('turns the short way through a wrapped yaw', () => {
  const {measured} = clip({time: [0, 0.1], x: [0, 1], y: [0, 0], yaw: [Math.PI - 0.1, 0.1 - Math.PI]});
  expect(measured.heading).toEqual([174.3, 180, 185.7]);
});

it('draws no line across a jump', () => {
  const {measured} = clip({time: [0, 0.1, 0.2], x: [0, 9, 11], y: still, yaw: still, jumps: [0.07]});
  expect(trailPath(measured)).toBe('M0 0L0 0M9 0L10 0L11 0');
});

it('invents no position in a gap', () => {
  const time = [0, 0.1, 0.2, 0.3, 0.4, 3, 3.1];
  const {measured} = clip({time, x: time, y: time, yaw: time});
  expect([measured.x[6], measured.x[30], measured.x[61]]).toEqual([0.3, null, 3.05]);
});

it('says when it shows only the start, and has nothing for a track with no position', () => {
  expect(clip({time: [0, 5, 10], x: still, y: still, yaw: still}, 4).note).toBe(
    'Shown: 0.0 to 4.0 s, of 0.0 to 10.0 s.',
  );
  expect(clip({time: [0, 1, 2], x: [NaN, NaN, NaN], y: still, yaw: still})).toBeUndefined();
  expect(clip({time: [], x: [], y: [], yaw: []})).toBeUndefined();
});
