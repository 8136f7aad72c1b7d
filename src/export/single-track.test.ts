import {describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {driveCorner, fittedCar, relativeError} from '../../test/export-support.js';
import {Model} from '../model/model.js';
import {exportCar} from './export-car.js';

const read = async (target, car, options) => {
  const {files, notes} = exportCar(target, car, options);
  const [text] = files.values();
  return {text, notes: notes.join(' '), params: parse(text, {version: '1.1'})};
};

/** CommonRoad's single-track model at a constant speed, which both tools run: the yaw rate after a step of steering. */
function commonRoad({mu, C_Sf, C_Sr, lf, lr, m, I}, v, steer, seconds, dt = 1e-4) {
  const [front, rear] = [C_Sf * 9.81 * lr, C_Sr * 9.81 * lf].map(term => (mu * term) / (lf + lr));
  let [r, beta] = [0, 0];
  for (let n = 0; n < Math.round(seconds / dt); n++) {
    const turning = lf * front * steer + (lr * rear - lf * front) * beta - ((lf * lf * front + lr * lr * rear) * r) / v;
    const slipping = front * steer - (rear + front) * beta + ((rear * lr - front * lf) * r) / v;
    [r, beta] = [r + (m / I) * turning * dt, beta + (slipping / v - r) * dt];
  }
  return r;
}

const asGym = p => ({
  ...{mu: p.friction_coeff, C_Sf: p.C_S_front, C_Sr: p.C_S_rear},
  ...{lf: p.l_cg2front, lr: p.l_cg2rear, m: p.mass, I: p.moment_inertia},
});

describe.each([
  ['f1tenth_gym', params => params],
  ['f1tenth_simulator', asGym],
])('%s', (target, toGym) => {
  const car = fittedCar();

  it('corners like the double-track model below half of the grip', async () => {
    const params = toGym((await read(target, car)).params);
    for (const [speed, steer] of [
      [2, 0.1],
      [4, 0.05],
      [7, 0.02],
    ]) {
      const ours = driveCorner(car.vehicle, speed, steer).yawRate;
      expect(relativeError(commonRoad(params, speed, steer, 2), ours)).toBeLessThan(0.025);
    }
  });

  it('turns in like the bicycle model', async () => {
    const model = new Model({...car.vehicle, drag_coeff: 0, roll_resist: 0}, 'L1');
    const state = model.start({vx: 5});
    for (let n = 0; n < 40; n++) model.step(state, {steer: 0.02, accel: 0});
    const theirs = commonRoad(toGym((await read(target, car)).params), 5, 0.02, 0.04);
    expect(relativeError(theirs, state.yawRate)).toBeLessThan(0.002);
  });

  it('says by how much it misses a car with a spool', async () => {
    const spool = fittedCar({layout: '2WD_rear', differential: 'spool'});
    const {params, notes} = await read(target, spool, {bestGuess: true});
    const [, cornering, percent] = /and ([\d.]+) m\/s² it turns ([\d.]+)% more/.exec(notes).map(Number);
    const yawRate = cornering / 4;
    let steer = 0.1;
    for (let i = 0; i < 3; i++) steer *= yawRate / driveCorner(spool.vehicle, 4, steer).yawRate;
    expect(percent).toBeGreaterThan(15);
    expect(100 * (commonRoad(toGym(params), 4, steer, 2) / yawRate - 1)).toBeCloseTo(percent, 0);
  });
});

describe('f1tenth_gym', () => {
  it("gives back the gym's own stiffnesses for the gym's own car", async () => {
    const values = {mass: 3.74, lf: 0.15875, lr: 0.17145, mu_y0: 1.0489, c_alpha_f: 94.274, c_alpha_r: 100.949};
    const {params} = await read('f1tenth_gym', fittedCar({values}), {bestGuess: true});
    expect(params.C_Sf).toBeCloseTo(4.718, 3);
    expect(params.C_Sr).toBeCloseTo(5.4562, 3);
    expect(Object.keys(params).join(' ')).toBe(
      'mu C_Sf C_Sr lf lr h m I s_min s_max sv_min sv_max v_switch a_max v_min v_max width length timestep',
    );
  });

  it('launches like the car', async () => {
    const car = fittedCar({values: {torque_stall: 1, omega_free: 200}});
    const {a_max, v_switch, v_max} = (await read('f1tenth_gym', car, {bestGuess: true})).params;
    const model = new Model(car.vehicle);
    const state = model.start();
    let theirs = 0;
    while (state.vx < 0.8 * v_max) {
      model.step(state, {steer: 0, accel: 99}, 0.002);
      theirs += 0.002 * a_max * Math.min(1, v_switch / theirs);
    }
    expect(relativeError(theirs, state.vx)).toBeLessThan(0.01);
    for (let n = 0; n < 5000; n++) model.step(state, {steer: 0, accel: 99}, 0.002);
    expect(relativeError(v_max, state.vx)).toBeLessThan(0.01);
  });

  it.each([120, 900])(
    'has a timestep at which it follows 0.01 rad, and tyres of %i N/rad are stable at 0.5 m/s',
    async stiffness => {
      const {params} = await read(
        'f1tenth_gym',
        fittedCar({values: {c_alpha_f: stiffness, c_alpha_r: 1.4 * stiffness}}),
      );
      expect(params.sv_max * params.timestep).toBeLessThanOrEqual(0.005);
      expect(commonRoad(params, 0.5, 0.1, 1, params.timestep)).toBeCloseTo((0.5 * 0.1) / 0.33, 2);
      expect(Math.abs(commonRoad(params, 0.5, 0.1, 1, 0.01)) < 1).toBe(false);
    },
  );

  it("stops the steering where the servo's clip does, as a road-wheel angle", async () => {
    const {params} = await read('f1tenth_gym', fittedCar({command_limits: {min: -0.26, max: 0.31}}));
    expect([params.s_min, params.s_max]).toEqual([-0.306, 0.321]);
  });

  it('takes the stated limits of a car with no motor, and says so', async () => {
    const {params, notes} = await read('f1tenth_gym', fittedCar({values: {torque_stall: NaN}}));
    expect([params.a_max, params.v_max]).toEqual([10, 20]);
    expect(notes).toContain('gives no torque_stall');
  });

  it('refuses a car that lacks what the gym needs', async () => {
    await expect(read('f1tenth_gym', fittedCar({values: {steer_rate_max: NaN}}))).rejects.toThrow(/steer_rate_max/);
  });
});
