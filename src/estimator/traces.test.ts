import {expect, it} from 'vitest';
import {channelTrace} from './traces.js';
import {observe} from './window.js';

// 2 m/s straight ahead. Scans come at uneven times, and for 1 s they cannot see motion along the heading.
const time = Float64Array.from({length: 200}, (_, i) => 0.025 * i + 0.01 * Math.sin(i));
const blindAt = time.filter(at => at > 1 && at < 2);
const pose = {
  sensor: 'scan',
  time,
  x: time.map(at => 2 * at),
  y: time.map(() => 0),
  yaw: time.map(() => 0),
  jumps: [],
  blind: {time: blindAt, value: blindAt.map(() => 0.3)},
};
const window = observe({pose, wheelSpeed: {kind: 'none'}}, {from: 0, to: 4.9}, () => 2);
const measured = channel => channelTrace(window, new Float64Array(window.time.length), channel).measured;

it('shows the true speed before and after scans that were blind in one direction', () => {
  expect(measured('scan_along').length).toBeLessThan(measured('scan_turn').length);
  for (const speed of measured('scan_along')) expect(speed).toBeCloseTo(2, 9);
});

it('shows no sideways speed where the scans were blind', () => {
  expect(new Set(measured('scan_across'))).toEqual(new Set([0, NaN]));
});
