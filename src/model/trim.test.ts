import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {stockVehicle} from '../../test/cars.js';
import {Model} from './model.js';
import {settledCorner} from '../../test/steady-state.js';
import {trimmedCorner} from './trim.js';

describe('trimmedCorner', () => {
  it('is the corner that the model settles into', () => {
    const cases = fc.record({
      layout: fc.constantFrom('4WD', '2WD_rear', '2WD_front'),
      differential: fc.constantFrom('open', 'spool', 'lsd'),
      speed: fc.double({min: 1, max: 5, noNaN: true}),
      steer: fc.double({min: 0.005, max: 0.05, noNaN: true}),
    });
    const property = fc.property(cases, ({speed, steer, ...drivetrain}) => {
      const model = new Model(stockVehicle({lsd_preload: 0.05}, drivetrain));
      const trimmed = trimmedCorner(model, speed, steer, trimmedCorner(model, speed, 0));
      expect(trimmed.yawRate / settledCorner(model, speed, steer).yawRate).toBeCloseTo(1, 3);
    });
    fc.assert(property, {seed: 1, numRuns: 20});
  });

  it("finds none past an oversteering car's critical speed", () => {
    const vehicle = stockVehicle({c_alpha_f: 200, c_alpha_r: 100, drag_coeff: 0, roll_resist: 0});
    const {mass, lf, lr} = vehicle;
    const critical = (lf + lr) / Math.sqrt(mass * (lf / 100 - lr / 200));
    expect(trimmedCorner(new Model(vehicle), 0.99 * critical, 0)).toBeDefined();
    expect(trimmedCorner(new Model(vehicle), 1.01 * critical, 0)).toBeUndefined();
  });
});
