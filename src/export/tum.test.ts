import {beforeAll, describe, expect, it} from 'vitest';
import {driveCorner, fittedCar, numbersOf, relativeError} from '../../test/export-support.js';
import {Model} from '../model/model.js';
import {interpolate} from '../signal/series.js';
import {exportCar} from './export-car.js';

const lookUp = (rows, index) => speed =>
  interpolate({time: rows.map(row => row[0]), value: rows.map(row => row[index])}, speed);

describe('tum', () => {
  const car = fittedCar({
    values: {torque_stall: 2.5, omega_free: 200, drag_coeff: 0.05, v_max: 12},
    provisional: ['omega_free'],
  });
  const drag = speed => (0.05 * speed ** 2) / car.vehicle.mass;
  let files, ggv, machines;
  beforeAll(async () => {
    ({files} = exportCar('tum', car));
    [ggv, machines] = [...files.values()].map(numbersOf);
  });

  it('has the headers, reaches v_max and stays in the ranges that the optimiser accepts', () => {
    expect(files.get('ggv.csv')).toMatch(/^# v_mps,ax_max_mps2,ay_max_mps2\n/);
    expect(files.get('ax_max_machines.csv')).toMatch(/^# v_mps,ax_max_machines_mps2\n/);
    expect([ggv[0][0], ggv.at(-1)[0], machines[0][0], machines.at(-1)[0]]).toEqual([0, 12, 0, 12]);
    expect(ggv.every(([, ax, ay]) => ax > 5 && ax < 50 && ay > 5 && ay < 50)).toBe(true);
    expect(machines.every(([, ax]) => ax >= 0 && ax <= 20)).toBe(true);
  });

  it('names a provisional value only in the file that rests on it', () => {
    expect(files.get('ax_max_machines.csv')).toContain('vouches for: omega_free.');
    expect(files.get('ggv.csv')).toContain('no provisional value');
  });

  it('plans corners at the limit of the car', () => {
    const steers = Array.from({length: 12}, (_, i) => 0.12 + 0.02 * i);
    const hardest = Math.max(...steers.map(steer => 5 * driveCorner(car.vehicle, 5, steer).yawRate));
    expect(relativeError(lookUp(ggv, 2)(5), hardest)).toBeLessThan(0.01);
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
    const weak = fittedCar({values: {regen_current_max: 15}});
    const rows = numbersOf(exportCar('tum', weak, {vMax: 8}).files.get('ggv.csv'));
    expect(lookUp(rows, 1)(3)).toBeCloseTo((15 * 0.035) / 0.052 / 4.1 + 0.025 * 9.80665, 3);
  });

  it('refuses speeds at which the car spins', async () => {
    const loose = fittedCar({values: {c_alpha_f: 200, c_alpha_r: 60}});
    expect(() => exportCar('tum', loose)).toThrow(/--v-max/);
  });
});
