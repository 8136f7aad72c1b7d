import {beforeAll, describe, expect, test} from 'vitest';
import {codes, expectIdentified, expectProvisional, fit, simulatedCar} from '../../test/simulated-car.js';
import {rigOf} from '../simulate/rig.js';

describe('one manoeuvre at a time, on a simulated car', () => {
  const car = simulatedCar({mu_y0: 0.8, k_mu: 0.2, relax_length: 0.12, steer_bandwidth: 28, c_alpha_f: 120});
  let skidpad, first, atLimit;
  beforeAll(async () => {
    skidpad = await car.drive('skidpad');
    first = await fit(car.session, [skidpad]);
    atLimit = await fit(car.session, [await car.drive('circle-to-slip')], first);
  });

  test('a skidpad gives the stiffnesses, a bound on the grip, and no servo', () => {
    expectIdentified(first, car.truth, ['c_alpha_f', 'c_alpha_r', 'steer_gain', 'steer_offset', 'erpm_gain']);
    expectProvisional(first, ['mu_y0', 'k_mu', 'shape_c', 'relax_length', 'steer_bandwidth', 'roll_resist']);
    expect(first.parameters.mu_y0.at_least).toBeGreaterThan(0.3);
    expect(first.parameters.mu_y0.at_least).toBeLessThan(0.8);
    expect(first.parameters.mass).toMatchObject({label: 'measured', value: car.truth('mass')});
    expect(codes(first)).not.toContain('refined-model');
  });

  test('the same log counts once, in one fit or across two', async () => {
    for (const again of [await fit(car.session, [skidpad, skidpad]), await fit(car.session, [skidpad], first)]) {
      expect(codes(again)).toContain('duplicate-log');
      expect(again.logs).toHaveLength(1);
      expect(again.parameters.c_alpha_f.stddev / first.parameters.c_alpha_f.stddev).toBeCloseTo(1, 2);
    }
  });

  test('logs that no one car explains identify nothing', async () => {
    const {recording} = skidpad;
    const steer = {...recording.steer, value: recording.steer.value.map(angle => -angle)};
    const other = {recording: {...recording, steer, sha256: 'other', fingerprint: 'other'}};
    const result = await fit(car.session, [skidpad, other]);
    expect(codes(result)).toContain('poor-fit');
    expect(Object.values(result.parameters).filter(({label}) => label === 'identified')).toEqual([]);
  });

  test('a gentler log does not take back a bound', async () => {
    const launched = await fit(car.session, [await car.drive('launch')]);
    const next = await fit(car.session, [skidpad], launched);
    expect(launched.parameters.current_max.at_least).toBeGreaterThan(2 * first.parameters.current_max.at_least);
    expect(next.parameters.current_max.at_least).toBe(launched.parameters.current_max.at_least);
  });

  test('step-steer adds the servo, and narrows what was known', async () => {
    const next = await fit(car.session, [await car.drive('step-steer')], first);
    expectIdentified(next, car.truth, ['relax_length', 'steer_bandwidth', 'steer_damping', 'steer_delay', 'c_alpha_f']);
    expect(next.parameters.c_alpha_f.stddev).toBeLessThan(first.parameters.c_alpha_f.stddev);
    expect(codes(next)).not.toContain('floor-changed');
  });

  test('one load gives the friction, and only a second the load sensitivity', async () => {
    expectIdentified(atLimit, car.truth, ['mu_y0']);
    expectProvisional(atLimit, ['k_mu']);
    expectIdentified(await fit(car.session, [await car.drive('circle-to-slip', 1.2)], atLimit), car.truth, [
      'mu_y0',
      'k_mu',
    ]);
  });

  test('a coastdown adds the resistances, and keeps the tyres', async () => {
    const next = await fit(car.session, [await car.drive('coastdown')], atLimit);
    expectIdentified(next, car.truth, ['roll_resist', 'drag_coeff', 'mu_y0', 'c_alpha_r']);
  });

  test('on another floor the earlier grip is let go', async () => {
    const today = simulatedCar({
      mu_y0: 0.55,
      mu_x0: 0.6,
      k_mu: 0.2,
      relax_length: 0.12,
      steer_bandwidth: 28,
      c_alpha_f: 90,
      c_alpha_r: 135,
    });
    const next = await fit(today.session, [await today.drive('circle-to-slip')], atLimit);
    expect(codes(next)).toContain('floor-changed');
    expectIdentified(next, today.truth, ['mu_y0', 'c_alpha_f']);
  });
});

test('a rear-drive car that spins at the limit is still fitted', async () => {
  const car = simulatedCar({layout: '2WD_rear', mu_y0: 0.7, mu_x0: 0.65});
  const result = await fit(car.session, [await car.drive('skidpad'), await car.drive('circle-to-slip')]);
  expect(codes(result)).toContain('spin');
  expectIdentified(result, car.truth, ['c_alpha_f', 'c_alpha_r', 'steer_gain']);
});

test('a gyro that is 6% off is reported, and one scale is fitted for all logs', async () => {
  const car = simulatedCar({}, {'gyro.scale': 1.06});
  const result = await fit(car.session, [await car.drive('skidpad'), await car.drive('coastdown')]);
  expect(codes(result)).toContain('gyro-scale');
  expect(result.parameters.gyro_scale.value).toBeCloseTo(1.06, 2);
  expectIdentified(result, car.truth, ['c_alpha_f', 'c_alpha_r', 'steer_gain']);
});

describe('the motor of a simulated car', () => {
  test('a plateau well inside the grip is the current limit', async () => {
    const car = simulatedCar({current_max: 30});
    expectIdentified(await fit(car.session, [await car.drive('launch')]), car.truth, [
      'current_max',
      'c_kappa',
      'torque_per_amp',
    ]);
  });

  test('a plateau with spinning wheels is grip, and only bounds the current limit', async () => {
    const car = simulatedCar({mu_x0: 0.6, mu_y0: 0.6});
    const result = await fit(car.session, [await car.drive('launch')]);
    expectIdentified(result, car.truth, ['mu_x0']);
    expectProvisional(result, ['current_max', 'regen_current_max', 'torque_stall', 'omega_free']);
    expect(result.parameters.current_max.at_least).toBeLessThan(car.truth('current_max'));
  });

  test('a motor that runs out of voltage shows its torque curve', async () => {
    const car = simulatedCar({torque_stall: 2.2, omega_free: 70});
    // Asked for a stock car's top speed, which it cannot reach.
    expectIdentified(await fit(car.session, [await car.drive('launch', 0, rigOf())]), car.truth, [
      'torque_stall',
      'omega_free',
    ]);
  });
});

describe('the structure of a simulated car', () => {
  test.each([
    ['open', undefined, 'differential'],
    ['open', 'spool', 'drivetrain-disagrees'],
  ])('the logs show its %s differential, where the session says %s', async (differential, given, code) => {
    const car = simulatedCar({differential});
    const result = await fit({...car.session, differential: given}, [await car.drive('laps')]);
    expect(result.drivetrain).toMatchObject({differential, basis: 'preferred'});
    expect(codes(result)).toContain(code);
    expect(codes(result)).not.toContain('refined-model');
    expectIdentified(result, car.truth, ['c_alpha_f', 'c_alpha_r']);
  });

  test('a straight line prefers neither', async () => {
    const car = simulatedCar({steer_offset: 0});
    const result = await fit({...car.session, differential: undefined}, [await car.drive('coastdown')]);
    expect(result.drivetrain).toMatchObject({differential: 'open', basis: 'assumed'});
    expectProvisional(result, ['c_alpha_f', 'c_alpha_r', 'steer_gain']);
  });

  test('a curved and lopsided steering map is found', async () => {
    const car = simulatedCar({steer_asymmetry: 0.3, steer_curve: -1.2});
    const result = await fit(car.session, [await car.drive('skidpad'), await car.drive('laps')]);
    expectIdentified(result, car.truth, ['steer_asymmetry', 'steer_curve', 'steer_gain', 'c_alpha_f']);
  });
});

describe("a log's own values", () => {
  const car = simulatedCar();
  let skidpad;
  beforeAll(async () => (skidpad = await car.drive('skidpad')));
  const beside = async (truth, sensors) =>
    fit(car.session, [skidpad, await simulatedCar(truth, sensors).drive('laps')]);
  const ownNames = ({logs}) => logs.flatMap(({own}) => Object.keys(own));
  /** Either log may be the one that has a value of its own. */
  function difference({logs, parameters}, name) {
    const [first, second] = logs.map(({own}) => (own[name] ?? parameters[name]).value);
    return second - first;
  }

  test('are none where the logs agree', async () => {
    expect(ownNames(await beside())).toEqual([]);
  });

  test.each([
    ['steer_offset', {steer_offset: 0.026}, {}, 0.03],
    ['pose_latency', {}, {'pose.delay': 0.13}, 0.08],
    ['pose_x', {}, {'pose.x': 0.1}, -0.17],
  ])('take up a change of %s, which then leaves the tyres alone', async (name, truth, sensors, change) => {
    const both = await beside(truth, sensors);
    expect(ownNames(both)).toEqual([name]);
    expect(Math.abs(difference(both, name) / change - 1)).toBeLessThan(0.1);
    expect(codes(both)).toContain('log-differs');
    expect(codes(both)).not.toContain('refined-model');
    expectIdentified(both, car.truth, ['c_alpha_f', 'c_alpha_r', 'steer_gain']);
  });
});

test('behind a slow IMU filter, neither the servo nor the relaxation length is identified', async () => {
  const car = simulatedCar({relax_length: 0.16, steer_bandwidth: 42}, {'imu.low_pass': 5});
  const {parameters} = await fit(car.session, [await car.drive('step-steer')]);
  for (const name of ['relax_length', 'steer_bandwidth'])
    expect(parameters[name], name).toMatchObject({label: 'provisional', reason: expect.stringMatching(/low-pass/)});
});
