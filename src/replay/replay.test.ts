import fs from 'node:fs';
import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {stockVehicle} from '../../test/cars.js';
import {describeWithShared, shared} from '../../test/support.js';
import {steeringCalibration} from '../model/steering.js';
import {Model} from '../model/model.js';
import {settledCorner} from '../../test/steady-state.js';
import {TIERS} from '../model/tiers.js';
import {evenTimes} from '../signal/grid.js';
import {rms} from '../signal/statistics.js';
import {replay} from './replay.js';
import {traceFindings} from './trace-findings.js';

const car = stockVehicle({c_alpha_f: 110});

function drive({steer, speed, seconds = 4, tier = 'L2', vehicle = car, calibration = {}, from = 0}) {
  const time = evenTimes(from, from + seconds, 0.02);
  const series = value => ({time, value: time.map((at, row) => value(at - from, row))});
  const inputs = {steer: series(steer), speed: series(speed)};
  return replay(new Model(vehicle, tier), {...steeringCalibration(), ...calibration}, inputs);
}

const relativeError = (got, wanted) => rms(got.map((value, i) => value - wanted[i])) / rms(wanted);

describe('replay', () => {
  it("names a command in the wrong unit, even where the map's curve bends it back", () => {
    const calibration = {...steeringCalibration(), steer_curve: -0.25};
    const steer = {time: Float64Array.of(0, 1), value: Float64Array.of(0, -2)};
    const findings = traceFindings({reversing: [], spins: []}, new Model(car, 'L2'), calibration, steer);
    expect(findings).toMatchObject([{code: 'steering-range', message: expect.stringContaining('asks for 2 rad')}]);
  });

  it.each(TIERS)('%s starts mid-corner already settled', tier => {
    const {yawRate, x} = drive({tier, steer: () => 0.15, speed: () => 3.5, seconds: 1});
    const settled = settledCorner(new Model(car, tier), 3.5, 0.15).yawRate;
    expect(x[0]).toBe(0);
    expect(yawRate[0] / settled).toBeCloseTo(1, 2);
    expect(yawRate.at(-1) / settled).toBeCloseTo(1, 3);
  });

  it('makes no drive force of a dropout in the speed', () => {
    const corner = speed => drive({steer: () => 0.2, speed, seconds: 6}).yawRate;
    const dropout = at => 3 - 0.6 * Math.exp(-(((at - 3) / 0.06) ** 2));
    const [steady, dipped] = [corner(() => 3), corner(dropout)];
    // The speed itself is an input, so the yaw rate may fall with it by a fifth, and must never rise.
    expect(Math.max(...dipped) / Math.max(...steady)).toBeLessThan(1.03);
    expect(relativeError(dipped, steady)).toBeLessThan(0.025);
  });

  it('gives back a run of the core, accelerating hard out of a corner, from its speed alone', () => {
    const model = new Model(car);
    const state = model.start({vx: 2});
    const steer = at => 0.2 * Math.sin(2 * at);
    const [speed, yawRate] = [[2], [0]];
    for (let row = 0; row < 200; row++) {
      const input = {steer: steer(row * 0.02), accel: 0.7 + 4 * Math.sin(row * 0.06)};
      for (let n = 0; n < 20; n++) model.step(state, input);
      speed.push(state.vx);
      yawRate.push(state.yawRate);
    }
    expect(relativeError(drive({steer, speed: (_, row) => speed[row]}).yawRate, yawRate)).toBeLessThan(0.003);
  });

  it('keeps its grip on a noisy speed', () => {
    const noise = fc.sample(fc.noBias(fc.integer({min: -300, max: 300})), {seed: 4, numRuns: 401});
    const run = {steer: () => 0.25, seconds: 8};
    const noisy = drive({...run, speed: (_, row) => 3.6 + noise[row] / 1000});
    expect(relativeError(noisy.yawRate, drive({...run, speed: () => 3.6}).yawRate)).toBeLessThan(0.02);
  });

  it.each(TIERS)('%s stands still with its wheels turned, before a start and after a stop', tier => {
    const speed = at => Math.max(0, 2 - 2 * Math.abs(at - 2));
    const trace = drive({tier, steer: () => 0.3, speed});
    expect([trace.x[40], trace.y[40], trace.yaw[40], trace.yawRate[40]]).toEqual([0, 0, 0, 0]);
    expect([trace.x[200], trace.yaw[200]]).toEqual([trace.x[160], trace.yaw[160]]);
    expect(Math.max(...trace.vx.map((vx, row) => Math.abs(vx - speed(trace.time[row]))))).toBeLessThan(0.02);
    // Two metres along the arc that the wheels point round, less some understeer.
    expect(trace.yaw[200] / ((2 * Math.tan(0.3)) / (car.lf + car.lr))).toBeCloseTo(0.97, 1);
  });

  it.each([0.06, -0.06])('steers through the calibration, %s s late', delay => {
    const plain = drive({steer: (_, row) => (row >= 50 + delay / 0.02 ? 0.11 : 0.01), speed: () => 3});
    const calibration = {steer_gain: 0.5, steer_offset: 0.01, steer_delay: delay};
    const calibrated = drive({steer: (_, row) => (row >= 50 ? 0.2 : 0), speed: () => 3, calibration});
    expect(relativeError(calibrated.yawRate, plain.yawRate)).toBeLessThan(1e-9);
  });

  it('is the same on a clock that counts from 1970', () => {
    const run = {steer: at => 0.2 * Math.sin(3 * at), speed: at => 2 + at / 4};
    expect(relativeError(drive({...run, from: 1.8e9}).yawRate, drive(run).yawRate)).toBeLessThan(1e-4);
  });

  it('says when the model spun, and drives on as if it had not', () => {
    const run = {vehicle: stockVehicle({mu_y0_rear: 0.6}), speed: () => 4, seconds: 8};
    const trace = drive({...run, steer: at => (at > 1 && at < 3 ? 0.3 : 0.03)});
    expect(trace.spins[0]).toBeGreaterThan(1);
    expect(trace.regime.filter(regime => regime === 'spun')).toHaveLength(trace.spins.length);
    expect(trace.yawRate.at(-1)).toBeCloseTo(drive({...run, steer: () => 0.03}).yawRate.at(-1), 4);
  });

  it('leaves reversing blank, except at L0', () => {
    const run = {steer: () => 0.2, speed: at => Math.abs(at - 2) - 1.001};
    const trace = drive(run);
    expect(trace.reversing).toEqual([{from: expect.closeTo(1.16), to: expect.closeTo(2.84)}]);
    expect([trace.yawRate[100], trace.ay[100], trace.regime[100]]).toEqual([NaN, NaN, 'reversing']);
    expect(trace.yawRate[200]).toBeGreaterThan(0.5);
    expect(drive({...run, tier: 'L0'}).yawRate[75]).toBeCloseTo((-0.501 * Math.tan(0.2)) / (car.lf + car.lr), 6);
  });

  it('stays finite for any forward driving of a stiff or a soft car', () => {
    const levels = (min, max) => fc.array(fc.double({min, max, noNaN: true}), {minLength: 5, maxLength: 5});
    const cars = fc.constantFrom(
      stockVehicle({c_alpha_f: 900, c_alpha_r: 900, relax_length: 0.015, izz: 0.02}, {differential: 'spool'}),
      stockVehicle({c_alpha_r: 30, mu_y0: 0.3}, {layout: '2WD_rear'}),
    );
    const staysFinite = (vehicle, tier, steers, speeds) => {
      const step = values => at => values[Math.floor(at * 4)];
      const trace = drive({vehicle, tier, steer: step(steers), speed: step(speeds), seconds: 1.2});
      expect(Math.max(...trace.yawRate.map(Math.abs))).toBeLessThan(60);
    };
    const property = fc.property(cars, fc.constantFrom(...TIERS), levels(-1, 1), levels(0, 12), staysFinite);
    fc.assert(property, {seed: 7, numRuns: 30});
  });
});

describeWithShared("a run of SlipX's own core", () => {
  it('is predicted by the true car to 1.5% in yaw rate', () => {
    const read = name => fs.readFileSync(shared('proving-ground', 'stock', name), 'utf8');
    const truth = JSON.parse(read('truth.json'));
    const rows = read('unseen.csv').trim().split('\n').slice(1);
    const [time, steer, speed, yawRate] = [0, 1, 2, 3].map(i => Float64Array.from(rows, row => +row.split(',')[i]));
    // The truth leaves out the delay and three bench values. These are the session's, and the best delay.
    const vehicle = stockVehicle({...truth, h_cog: 0.0673, track_front: 0.2493, track_rear: 0.2479});
    const calibration = {
      ...steeringCalibration(),
      steer_gain: truth.steer_gain,
      steer_offset: truth.steer_offset,
      steer_delay: 0.027,
    };
    const trace = replay(new Model(vehicle), calibration, {steer: {time, value: steer}, speed: {time, value: speed}});
    // The file samples the command every 25 ms. Not knowing when it changed is worth about 1%.
    expect(relativeError(trace.yawRate, yawRate)).toBeLessThan(0.015);
  });
});
