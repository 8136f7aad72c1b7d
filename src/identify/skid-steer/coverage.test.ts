import {expect, it} from 'vitest';
import {fitted, savedCsv, simulated, stddevsOff} from '../../../test/skid-steer-support.js';
import {mean, rms} from '../../signal/statistics.js';
import {seededRandom} from '../../simulate/random.js';

/** docs/method.md gives the figures for more. */
const ROBOTS = Number(process.env.SKID_STEER_ROBOTS ?? 6);
const SENSORS = [{}, {gyro: false}, {pose: false}];

function randomRobot(seed) {
  const {uniform, normal} = seededRandom(`robot ${seed}`);
  const between = (low, high) => low + (high - low) * uniform();
  const nominal = {wheel_radius: between(0.04, 0.17), wheel_separation: between(0.2, 0.6)};
  const [scale, lean] = [Math.exp(0.04 * normal()), Math.exp(0.015 * normal())];
  const robot = {
    track: nominal.wheel_separation * between(1, 2),
    left_scale: scale / lean,
    right_scale: scale * lean,
    time_constant: between(0.01, 0.2),
  };
  const gyroErrors = {scale: 1 + 0.02 * normal(), bias: 0.01 * normal()};
  return {nominal, robot, seed, gyroErrors, wheels: seed % 2 ? 2 : 4, ...SENSORS[seed % 3]};
}

it('gives error bars that hold over random simulated robots', {timeout: 20_000 * ROBOTS}, async () => {
  const scores = {};
  for (let seed = 0; seed < ROBOTS; seed++) {
    const simulation = simulated(randomRobot(seed));
    const fit = await fitted(savedCsv(simulation), simulation.setup.nominal);
    const sensors = ['both', 'pose', 'gyro'][seed % 3];
    const off = stddevsOff(fit, simulation.truth);
    expect(Object.keys(off)).toHaveLength(sensors === 'gyro' ? 3 : 5);
    for (const [name, z] of Object.entries(off))
      (scores[`${sensors} ${name}`] ??= []).push({
        z,
        error: (z * fit.parameters[name].stddev) / (name === 'lag' ? 1 : simulation.truth[name]),
      });
  }
  const all = Object.values(scores).flatMap(rows => rows.map(({z}) => z));
  const within = (zs, limit) => zs.filter(z => Math.abs(z) <= limit).length / zs.length;
  if (process.env.SKID_STEER_ROBOTS) {
    const row = rows => ({
      error: rms(rows.map(({error}) => error)),
      z: rms(rows.map(({z}) => z)),
      bias: mean(rows.map(({z}) => z)),
      within2: within(
        rows.map(({z}) => z),
        2,
      ),
    });
    console.table(Object.fromEntries(Object.entries(scores).map(([name, rows]) => [name, row(rows)])));
    console.log(`Of ${all.length} values, within 1, 2 and 3 stddevs: ${[1, 2, 3].map(limit => within(all, limit))}`);
    console.log(`The worst is ${Math.max(...all.map(Math.abs))} stddevs off.`);
  }
  expect(within(all, 3)).toBeGreaterThan(0.99);
  expect(within(all, 2)).toBeGreaterThan(0.9);
  // Bars that are far too wide would hold as well.
  expect(rms(all)).toBeGreaterThan(0.5);
});
