import fs from 'node:fs';
import {describe, expect, it} from 'vitest';
import {stockVehicle} from '../../test/cars.js';
import {describeWithShared, shared} from '../../test/support.js';
import {GRAVITY} from '../domain/vehicle.js';
import {withBallast} from './ballast.js';
import {Model} from './model.js';
import {settledCorner} from '../../test/steady-state.js';
import {stableStep} from './step-size.js';
import {TIERS} from './tiers.js';
import {lateralForce, tyreOf} from './tyre.js';

function run(model, start, input, seconds, dt = 0.001) {
  const state = model.start(start);
  for (let n = 0; n < Math.round(seconds / dt); n++) model.step(state, input, dt);
  return state;
}

describeWithShared("SlipX's recorded trajectories", () => {
  it('are all reproduced to 1e-9', () => {
    const {cases} = JSON.parse(fs.readFileSync(shared('slipx-format', 'trajectories.json'), 'utf8'));
    expect(cases.length).toBeGreaterThan(20);
    for (const {name, tier, integrator, dt, params, initial, inputs, expected} of cases) {
      const model = new Model(params, tier, integrator);
      const state = model.start(initial);
      let done = 0;
      for (const {step, ...sample} of expected) {
        for (; done < step; done++) {
          const [, steer, accel] = inputs.findLast(([from]) => from <= done * dt);
          model.step(state, {steer, accel}, dt);
        }
        for (const [key, wanted] of Object.entries(sample)) {
          const got = state[{yaw_rate: 'yawRate', pack_v: 'packVoltage'}[key] ?? key];
          const errors = Array.isArray(wanted) ? wanted.map((value, i) => got[i] - value) : [got - wanted];
          expect(Math.max(...errors.map(Math.abs)), `${name}, step ${step}, ${key}`).toBeLessThan(1e-9);
        }
      }
    }
  });
});

describe('closed forms', () => {
  it.each(['L1', 'L2'])('%s corners by the understeer gradient', tier => {
    const car = stockVehicle({c_alpha_f: 90, c_alpha_r: 200, roll_resist: 0, drag_coeff: 0});
    const wheelbase = car.lf + car.lr;
    const gradient = (car.mass / wheelbase) * (car.lr / car.c_alpha_f - car.lf / car.c_alpha_r);
    for (const speed of [1, 3, 6]) {
      const {yawRate} = settledCorner(new Model(car, tier), speed, 0.002);
      expect(yawRate / ((speed * 0.002) / (wheelbase + gradient * speed ** 2))).toBeCloseTo(1, 3);
    }
  });

  it.each(['L1', 'L2'])('%s coasts down along the tangent law', tier => {
    const car = stockVehicle({drag_coeff: 0.03, roll_resist: 0.02});
    const [rolling, drag] = [car.roll_resist * GRAVITY, car.drag_coeff / car.mass];
    const scale = Math.sqrt(rolling / drag);
    const wanted = scale * Math.tan(Math.atan(9 / scale) - 2 * Math.sqrt(rolling * drag));
    expect(run(new Model(car, tier), {vx: 9}, {steer: 0, accel: 0}, 2).vx).toBeCloseTo(wanted, 9);
  });

  it('builds a slip angle up over the relaxation length', () => {
    const car = stockVehicle({mass: 1e9, izz: 1e9, relax_length: 0.12, roll_resist: 0});
    const state = run(new Model(car), {vx: 4, vy: 0.1}, {steer: 0, accel: 0}, 0.03);
    expect(state.laggedSlip[2] / Math.atan2(0.1, 4)).toBeCloseTo(1 - Math.exp(-1), 6);
  });

  it('overshoots a steering step as a second-order servo does', () => {
    const car = stockVehicle({steer_bandwidth: 30, steer_damping: 0.6});
    const peakTime = Math.PI / (30 * 0.8);
    const state = run(new Model(car), {vx: 2}, {steer: 0.05, accel: 0}, peakTime, peakTime / 200);
    expect(state.steer / 0.05).toBeCloseTo(1 + Math.exp((-Math.PI * 0.6) / 0.8), 7);
  });

  it('drives L0 round the circle of its geometry', () => {
    const car = stockVehicle();
    const rearRadius = (car.lf + car.lr) / Math.tan(0.3);
    const {x, y} = run(new Model(car, 'L0'), {vx: 2}, {steer: 0.3, accel: 0.5}, 3);
    expect(Math.hypot(x + car.lr, y - rearRadius)).toBeCloseTo(Math.hypot(rearRadius, car.lr), 9);
  });

  it('gives a tyre its stiffness at the origin, its friction at the peak and less than double at double load', () => {
    const car = stockVehicle();
    const tyre = tyreOf(car, 'rear');
    const peak = Math.max(...Array.from({length: 5000}, (_, i) => lateralForce(tyre, -i * 1e-4)));
    expect(lateralForce(tyre, 1e-7) / 1e-7).toBeCloseTo(-car.c_alpha_r / 2, 6);
    expect(peak / ((car.mass * GRAVITY * car.lf) / (2 * (car.lf + car.lr)))).toBeCloseTo(car.tyre_rear.mu_y0, 6);
    expect(lateralForce(tyre, 0.1, 2 * tyre.load) / lateralForce(tyre, 0.1)).toBeCloseTo(2 ** 0.85, 12);
    expect(lateralForce(tyre, 0.1, 0)).toBeCloseTo(0, 12);
  });

  it('keeps the same tyres under ballast', () => {
    const car = stockVehicle({k_mu: 0.2, k_mu_rear: 0.1});
    for (const axle of ['front', 'rear']) {
      const [plain, loaded] = [car, withBallast(car, 0.8)].map(vehicle => tyreOf(vehicle, axle));
      expect(loaded.load / plain.load).toBeCloseTo(4.54 / 3.74, 12);
      expect(lateralForce(loaded, 0.08, 7)).toBeCloseTo(lateralForce(plain, 0.08, 7), 12);
    }
  });

  it('reports a launch whose demand the tyres cannot deliver', () => {
    const car = stockVehicle({mu_x0: 0.3, k_mu: 0, h_cog: 1e-9});
    const state = run(new Model(car), {}, {steer: 0, accel: 8}, 0.2);
    expect(state.driveDemanded).toBeCloseTo(8 * car.mass, 9);
    expect(state.driveDelivered).toBeCloseTo(0.3 * car.mass * GRAVITY, 6);
    expect(state.motorCurrent).toBeCloseTo((8 * car.mass * car.wheel_radius) / car.torque_per_amp, 9);
  });
});

describe('across tiers', () => {
  const car = stockVehicle({c_alpha_f: 120, roll_resist: 0});
  const yawRates = (speed, steer) => TIERS.map(tier => settledCorner(new Model(car, tier), speed, steer).yawRate);

  it('all agree at a walk', () => {
    const [l0, l1, l2] = yawRates(0.6, 0.05);
    expect(l1 / l0).toBeCloseTo(1, 1.7);
    expect(l2 / l1).toBeCloseTo(1, 2.5);
  });

  it('each loses more of the turn near the limit', () => {
    const [l0, l1, l2] = yawRates(4, 0.2);
    expect(l1).toBeLessThan(0.85 * l0);
    expect(l2).toBeLessThan(0.95 * l1);
  });

  it.each(TIERS)('the two integrators and the long step agree at %s', tier => {
    const drive = (integrator, dt) => run(new Model(car, tier, integrator), {vx: 3}, {steer: 0.1, accel: 1}, 1, dt);
    const fine = drive('rk4', 0.001);
    expect(drive('semi_implicit_euler', 0.0001).y).toBeCloseTo(fine.y, 2.5);
    expect(drive('rk4', 1 / Math.ceil(1 / stableStep(new Model(car, tier), 3))).y).toBeCloseTo(fine.y, 4);
  });

  it('reports NaN for what a tier cannot represent', () => {
    const absent = tier =>
      Object.entries(run(new Model(car, tier), {vx: 2}, {steer: 0.1, accel: 1}, 0.01))
        .filter(([, value]) => Number.isNaN(value[0] ?? value))
        .map(([key]) => key);
    expect(absent('L2')).toEqual([]);
    expect(absent('L1')).toEqual(expect.arrayContaining(['fz', 'omega', 'soc', 'packVoltage', 'steerRate']));
    expect(absent('L1')).not.toContain('slipFront');
    expect(absent('L0')).toEqual(expect.arrayContaining([...absent('L1'), 'slipFront', 'forceRear', 'driveDelivered']));
  });

  it('refuses L3, and a tier whose values the car leaves out', () => {
    const partial = {...car, c_kappa: NaN, lsd_preload: NaN, tyre_rear: {...car.tyre_rear, shape_c: NaN}};
    expect(() => new Model(car, 'L3')).toThrow(/no tier L3/);
    expect(() => new Model(car, 'L2', 'euler')).toThrow(/no integrator euler/);
    expect(() => new Model(partial, 'L2')).toThrow(/L2 needs c_kappa, shape_c, which.*tier L1/);
    expect(run(new Model(partial, 'L1'), {vx: 2}, {steer: 0.1, accel: 0}, 0.5).yawRate).toBeGreaterThan(0.4);
  });
});

describe('a settled corner', () => {
  it('holds the speed, and is the same from a neighbouring point', () => {
    const model = new Model(stockVehicle({c_alpha_f: 120}));
    const cold = settledCorner(model, 3, 0.2);
    expect(cold.vx).toBeCloseTo(3, 5);
    expect(cold.ay).toBeCloseTo(cold.vx * cold.yawRate, 4);
    expect(settledCorner(model, 3, 0.2, settledCorner(model, 2.9, 0.19)).yawRate).toBeCloseTo(cold.yawRate, 4);
  });

  it('does not exist for a car that spins, or beyond its top speed', () => {
    expect(settledCorner(new Model(stockVehicle({mu_y0_rear: 0.5})), 5, 0.2)).toBeUndefined();
    expect(settledCorner(new Model(stockVehicle({omega_free: 50})), 5, 0.01)).toBeUndefined();
  });
});
