import {beforeAll, describe, expect, it} from 'vitest';
import {driveCorner, fittedCar, numbersOf, relativeError, skidpadCar} from '../../test/export-support.js';
import {Model} from '../model/model.js';
import {interpolate} from '../signal/series.js';
import {exportCar} from './export-car.js';

const lookUp = (rows, index) => speed =>
  interpolate({time: rows.map(row => row[0]), value: rows.map(row => row[index])}, speed);
const tables = (car, options) => [...exportCar('tum', car, options).files.values()].map(numbersOf);

describe('tum', () => {
  const car = fittedCar({
    values: {torque_stall: 1, omega_free: 400, drag_coeff: 0.05, v_max: 8},
    provisional: ['omega_free'],
  });
  const drag = speed => (0.05 * speed ** 2) / car.vehicle.mass;
  let files, ggv, machines;
  beforeAll(async () => {
    ({files} = exportCar('tum', car, {bestGuess: true}));
    [ggv, machines] = [...files.values()].map(numbersOf);
  });

  it('has the headers, reaches v_max and stays in the ranges that the optimiser accepts', () => {
    expect(files.get('ggv.csv')).toMatch(/^# v_mps,ax_max_mps2,ay_max_mps2\n/);
    expect(files.get('ax_max_machines.csv')).toMatch(/^# v_mps,ax_max_machines_mps2\n/);
    expect([ggv[0][0], ggv.at(-1)[0], machines[0][0], machines.at(-1)[0]]).toEqual([0, 8, 0, 8]);
    expect(ggv.every(([, ax, ay]) => ax > 5 && ax < 50 && ay > 5 && ay < 50)).toBe(true);
    expect(machines.every(([, ax]) => ax >= 0 && ax <= 20)).toBe(true);
  });

  it('names a provisional value only in the file that rests on it', () => {
    expect(files.get('ax_max_machines.csv')).toContain('not measured or identified: omega_free.');
    expect(files.get('ggv.csv')).toContain('no provisional value');
  });

  it('plans corners at the limit of the car, less two stddevs of its friction', () => {
    const steers = Array.from({length: 12}, (_, i) => 0.12 + 0.02 * i);
    const hardest = Math.max(...steers.map(steer => 5 * driveCorner(car.vehicle, 5, steer).yawRate));
    expect(relativeError(lookUp(ggv, 2)(5), hardest)).toBeLessThan(0.01);
    expect(lookUp(tables(car)[0], 2)(5) / lookUp(ggv, 2)(5)).toBeCloseTo(0.98, 2);
  });

  it('plans a straight as the car drives it, once the optimiser has taken off the drag', () => {
    const model = new Model(car.vehicle);
    const state = model.start({vx: 1});
    let planned = 1;
    for (let n = 0; n < 1500; n++) {
      model.step(state, {steer: 0, accel: 99});
      planned += 0.001 * (Math.min(lookUp(ggv, 1)(planned), lookUp(machines, 1)(planned)) - drag(planned));
    }
    expect(relativeError(planned, state.vx)).toBeLessThan(0.01);
  });

  it('plans no harder braking than a weak brake gives', async () => {
    const [rows] = tables(fittedCar({values: {regen_current_max: 15}}), {vMax: 8, bestGuess: true});
    expect(lookUp(rows, 1)(3)).toBeCloseTo((15 * 0.035) / 0.052 / 4.1 + 0.025 * 9.80665, 1);
  });

  it('states no more than a skidpad reached, and says so first', () => {
    const [grip, motor] = tables(skidpadCar(), {margin: 0.5});
    expect([grip.at(-1), motor.at(-1)]).toEqual([
      [3, 1.5, 2],
      [3, 1],
    ]);
    expect(tables(skidpadCar(), {vMax: 9})[0].at(-1)).toEqual([9, 3, 4]);
    expect(exportCar('tum', skidpadCar()).files.get('ggv.csv').split('\n')[2]).toMatch(
      /^# Cornering is limited to 4.0 m/,
    );
  });

  it('gives no drive at speeds at which the car would spin', async () => {
    const [, rows] = tables(fittedCar({values: {c_alpha_f: 200, c_alpha_r: 60}}), {vMax: 8});
    expect([lookUp(rows, 1)(3) > 1, lookUp(rows, 1)(4.1)]).toEqual([true, 0]);
  });
});
