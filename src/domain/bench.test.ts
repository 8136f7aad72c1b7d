import {expect, test} from 'vitest';
import {benchFromReadings, requireWholeTests} from './bench.js';

// A car of 4 kg whose centre of gravity is 0.12 m ahead of the rear axle and 0.03 m above the axles.
const level = {wheelbase: 0.3, front_axle: 1.6, rear_axle: 2.4, wheel_diameter: 0.1};

/** The front weight with the rear raised, from moments about the rear wheels with the body rotated. */
function tiltedFrontWeight(height) {
  const [sin, cos] = [height / 0.3, Math.sqrt(1 - (height / 0.3) ** 2)];
  return (4 * (0.12 * cos + 0.03 * sin)) / (0.3 * cos);
}

test('axle weights give the mass and the centre of gravity', () => {
  const {mass, lf, lr} = benchFromReadings(level, {scale: 0.01, ruler: 0});
  expect([mass.value, lf.value, lr.value]).toEqual([4, expect.closeTo(0.18, 9), expect.closeTo(0.12, 9)]);
  expect(mass.stddev).toBeCloseTo(0.01 * Math.SQRT2, 7);
  expect(lf.stddev).toBeCloseTo((0.3 * 0.01 * Math.hypot(1.6, 2.4)) / 16, 7);
});

test('the tilt test gives the height, less surely from a small tilt', () => {
  const [small, large] = [0.03, 0.15].map(
    tilt_height => benchFromReadings({...level, tilt_height, tilt_front_axle: tiltedFrontWeight(tilt_height)}).h_cog,
  );
  expect([small.value, large.value]).toEqual([expect.closeTo(0.08, 9), expect.closeTo(0.08, 9)]);
  expect(small.stddev).toBeGreaterThan(3 * large.stddev);
});

test('a dumbbell that hangs by its ends swings as a simple pendulum', () => {
  const period = 2 * Math.PI * Math.sqrt(1 / 9.80665);
  const readings = {mass: 4, string_length: 1, string_spacing: 0.3, swings: 20, swing_time: 20 * period};
  const {izz} = benchFromReadings(readings);
  expect(izz.value).toBeCloseTo(4 * 0.15 ** 2, 9);
  expect(izz.stddev / izz.value).toBeCloseTo(Math.hypot(0.02 / 4, 0.002, 0.004 / 0.3, 0.6 / (20 * period), 0.03), 6);
});

test.each([
  [{...level, mass: 3}, /add up to 4 kg, but the mass is 3/],
  [{...level, tilt_height: 0.3}, /must be less than the wheelbase/],
  [{...level, tilt_height: 0.15, tilt_front_axle: 1}, /give h_cog = -/],
  [{...level, tilt_height: 0.15}, /h_cog cannot be calculated from only --tilt-height\./],
  [{wheelbase: 0.3, mass: 4}, /lf cannot be calculated from only --wheelbase\./],
  [{izz: 0.05, swings: 20}, /Both --izz and --swings/],
])('%o is refused', (readings, message) => {
  expect(() => requireWholeTests(readings, benchFromReadings(readings))).toThrow(message);
});

test('a track that is a little wider than the body is told with enough digits to show it', () => {
  expect(() => benchFromReadings({track_front: 0.3004, width: 0.3})).toThrow(
    '0.3004 m is more than the width of 0.3 m',
  );
  expect(() => benchFromReadings({track_front: 0.31234, width: 0.3})).toThrow('0.312 m is more');
});
