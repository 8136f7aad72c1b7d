import {expect, test} from 'vitest';
import {Diagnosis} from '../diagnosis.js';
import {withoutImpacts} from './impacts.js';

test('an impact names the sensor that shows it, and not one with an earlier glitch', () => {
  const time = Float64Array.from({length: 500}, (_, i) => i / 50);
  const track = (source, valueAt) => ({source, time, columns: [time.map((_, i) => valueAt(i))]});
  const forces = track('accel', i => (i === 300 || i === 301 ? 60 : 0));
  const yawRate = track('gyro', i => (i === 100 ? 5 : 0));
  const diagnosis = new Diagnosis();
  withoutImpacts(forces, yawRate, diagnosis);
  expect(diagnosis.findings.find(({code}) => code === 'impact').message).toMatch(
    /^accel shows an impact, at 5.8 to 7.0 s/,
  );
});
