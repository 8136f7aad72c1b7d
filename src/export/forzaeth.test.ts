import {describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {driveCorner, fittedCar, relativeError, skidpadCar} from '../../test/export-support.js';
import {exportCar} from './export-car.js';

const pacejka = ([B, C, D, E], slip) => D * Math.sin(C * Math.atan(B * slip - E * (B * slip - Math.atan(B * slip))));

/** The race stack's single track at a constant speed, with the steering wound on: its settled yaw rate. */
function raceStack({C_Pf, C_Pr, mu, m, I_z, l_f, l_r, l_wb}, vx, steer) {
  let [vy, r] = [0, 0];
  const dt = 0.001;
  for (let time = 0; time < 6; time += dt) {
    const slipFront = steer * Math.min(time / 2, 1) - Math.atan((vy + r * l_f) / vx);
    const front = mu * ((m * 9.81 * l_r) / l_wb) * pacejka(C_Pf, slipFront);
    const rear = mu * ((m * 9.81 * l_f) / l_wb) * pacejka(C_Pr, -Math.atan((vy - r * l_r) / vx));
    [vy, r] = [vy + ((front + rear) / m - vx * r) * dt, r + ((l_f * front - l_r * rear) / I_z) * dt];
  }
  return r;
}

async function model(car, options) {
  const [[name, text]] = exportCar('forzaeth', car, {bestGuess: true, ...options}).files;
  return {name, ...parse(text, {version: '1.1'})};
}

describe('forzaeth', () => {
  it('corners like the car up to its limit, also at other speeds', async () => {
    const car = fittedCar({values: {k_mu: 0.3}});
    const file = await model(car);
    // prettier-ignore
    for (const [speed, steer] of [[4, 0.03], [4, 0.12], [4, 0.2], [4, 0.25], [2, 0.15], [6, 0.05], [6, 0.12]]) {
      const ours = driveCorner(car.vehicle, speed, steer).yawRate;
      expect(relativeError(raceStack(file, speed, steer), ours)).toBeLessThan(0.02);
    }
    // Load transfer costs this car grip, and a tyre's own friction would overstate it.
    expect(file.C_Pf[2]).toBeLessThan(0.98 * 0.8);
  });

  it('corners like a car with a spool at the speed that it is matched at', async () => {
    const car = fittedCar({layout: '2WD_rear', differential: 'spool'});
    const file = await model(car, {speed: 5});
    for (const steer of [0.03, 0.08, 0.14]) {
      expect(relativeError(raceStack(file, 5, steer), driveCorner(car.vehicle, 5, steer).yawRate)).toBeLessThan(0.03);
    }
  });

  it('has the keys that the loaders of its MPC take, and no others', () => {
    const {files, values} = exportCar('forzaeth', fittedCar({provisional: ['torque_per_amp']}), {surface: 'hall-2'});
    const [tyres, car] = ['pacejka/hall-2/default.yaml', 'car_model.yaml'].map(name =>
      parse(files.get(name), {version: '1.1'}),
    );
    expect(Object.values(tyres)).toEqual([...values.C_Pf, ...values.C_Pr, 1, 'hall-2']);
    expect(Object.keys(tyres).join(' ')).toBe('Bf Cf Df Ef Br Cr Dr Er friction_coeff floor');
    expect(Object.keys(car).join(' ')).toBe(
      'm Iz lf lr wheelbase h_cg a_max a_min v_max v_min C_0d C_d C_acc C_dec C_R C_0v C_v tau_steer max_steering_angle max_steering_velocity racecar_version',
    );
    expect(car).toMatchObject({m: 4.1, wheelbase: 0.33, C_v: 4880, C_d: expect.closeTo(-1.2135 / 1.1, 4), C_acc: NaN});
    expect(() => exportCar('forzaeth', fittedCar(), {surface: '../x'})).toThrow(
      /cannot be used as a folder name for the floor/,
    );
  });

  it('corners like the car up to what a skidpad reached, and no harder', async () => {
    const car = skidpadCar();
    const file = await model(car, {bestGuess: false});
    expect(9.81 * Math.max(file.C_Pf[2], file.C_Pr[2])).toBeLessThan(4.005);
    for (const steer of [0.02, 0.06, 0.1])
      expect(relativeError(raceStack(file, 4, steer), driveCorner(car.vehicle, 4, steer).yawRate)).toBeLessThan(0.03);
  });

  it('has a name that the stack can split at its one underscore', async () => {
    expect(await model(fittedCar({name: '../Zürich_car 2'}))).toMatchObject({
      name: 'Zurich-car-2_pacejka.txt',
      model_name: 'Zurich-car-2',
      tire_model: 'pacejka',
      mu: 1,
    });
    await expect(model(fittedCar(), {name: 'a_b'})).rejects.toThrow(/such as a-b/);
  });

  it('refuses a speed that the car cannot hold', async () => {
    await expect(model(fittedCar(), {speed: 35})).rejects.toThrow(/lower --speed/);
  });
});
