import fc from 'fast-check';
import {expect, it} from 'vitest';
import {stockVehicle} from '../../test/cars.js';
import {DIFFERENTIALS, GRAVITY, LAYOUTS} from '../domain/vehicle.js';
import {INTEGRATORS} from './integrator.js';
import {Model} from './model.js';
import {TIERS} from './tiers.js';

const between = (low, high) => fc.integer({min: 0, max: 1e6}).map(n => low + ((high - low) * n) / 1e6);
const vehicles = fc
  .tuple(
    fc.record({
      mass: between(2, 6),
      lf: between(0.12, 0.2),
      h_cog: between(0.03, 0.16),
      c_alpha_f: between(60, 300),
      c_alpha_r: between(60, 300),
      mu_y0: between(0.5, 1.4),
      mu_y0_rear: between(0.5, 1.4),
      k_mu: between(0, 0.4),
      relax_length: between(0.03, 0.2),
      lsd_preload: between(0, 0.3),
    }),
    fc.record({layout: fc.constantFrom(...LAYOUTS), differential: fc.constantFrom(...DIFFERENTIALS)}),
  )
  .map(([values, drivetrain]) => stockVehicle(values, drivetrain));
const inputs = fc.array(fc.record({steer: between(-0.5, 0.5), accel: between(-4, 12)}), {minLength: 3, maxLength: 3});
const tiers = fc.constantFrom(...TIERS);
const holds = (...parts) => fc.assert(fc.property(...parts), {seed: 20, numRuns: 40});

function drive(model, vx, schedule, watch = () => {}) {
  const state = model.start({vx});
  for (const input of schedule) {
    for (let n = 0; n < 200; n++) {
      model.step(state, input);
      watch(state);
    }
  }
  return state;
}

it('mirrors a mirrored run bit for bit', () => {
  holds(
    vehicles,
    tiers,
    fc.constantFrom(...INTEGRATORS),
    between(3, 7),
    inputs,
    (car, tier, integrator, vx, schedule) => {
      const model = new Model(car, tier, integrator);
      const left = drive(model, vx, schedule);
      const mirrored = schedule.map(({steer, accel}) => ({steer: -steer, accel}));
      const right = drive(model, vx, mirrored);
      // Adding 0 makes -0 and 0 one number.
      for (const key of ['x', 'vx', 'ax', 'soc']) expect(right[key] + 0).toBe(left[key] + 0);
      for (const key of ['y', 'yaw', 'vy', 'yawRate', 'ay', 'steer']) expect(0 - right[key]).toBe(left[key] + 0);
      for (const key of ['fz', 'omega']) expect([1, 0, 3, 2].map(i => right[key][i])).toEqual([...left[key]]);
    },
  );
});

it('carries the weight on its wheels, and keeps every tyre inside its ellipse', () => {
  holds(vehicles, between(3, 7), inputs, (car, vx, schedule) => {
    let [imbalance, lightest, usage] = [0, 0, 0];
    drive(new Model(car), vx, schedule, ({fx, fy, fz}) => {
      imbalance = Math.max(imbalance, Math.abs(fz[0] + fz[1] + fz[2] + fz[3] - car.mass * GRAVITY));
      lightest = Math.min(lightest, ...fz);
      fz.forEach((load, i) => {
        const {mu_x0, mu_y0, k_mu} = i < 2 ? car.tyre_front : car.tyre_rear;
        const standing = (car.mass * GRAVITY * (i < 2 ? car.lr : car.lf)) / (2 * (car.lf + car.lr));
        usage = Math.max(usage, Math.hypot(fx[i] / mu_x0, fy[i] / mu_y0) - standing * (load / standing) ** (1 - k_mu));
      });
    });
    expect(imbalance).toBeLessThan(1e-12);
    expect(lightest).toBe(0);
    expect(usage).toBeLessThan(1e-12);
  });
});

it('never coasts to more energy than it started with', () => {
  holds(vehicles, fc.constantFrom('L1', 'L2'), between(2, 7), inputs, (car, tier, vx, schedule) => {
    let most = 0;
    const coasting = schedule.map(({steer}) => ({steer, accel: 0}));
    drive(new Model(car, tier), vx, coasting, state => {
      most = Math.max(most, car.mass * (state.vx ** 2 + state.vy ** 2) + car.izz * state.yawRate ** 2);
    });
    expect(most).toBeLessThan(car.mass * vx ** 2);
  });
});

it('keeps nothing from one step to the next but the state', () => {
  holds(vehicles, tiers, between(3, 7), inputs, (car, tier, vx, schedule) => {
    const model = new Model(car, tier);
    const other = model.start({vx: 1, vy: 0.3});
    const interrupted = drive(model, vx, schedule, () => model.step(other, {steer: -0.3, accel: 5}, 0.002));
    expect(interrupted).toEqual(drive(new Model(car, tier), vx, schedule));
  });
});
