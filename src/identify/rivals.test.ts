// Simulated cars that tempt a fit to a confident wrong answer.
import {expect, test} from 'vitest';
import {codes, expectIdentified, fit, simulatedCar} from '../../test/simulated-car.js';
import {emptySession} from '../domain/session.js';
import {rigOf} from '../simulate/rig.js';
import {withoutImpossibleBench} from './search/bench-check.js';

test('play in the steering and a sloping floor are found, and leave the tyres alone', async () => {
  const car = simulatedCar({steer_play: 0.012}, {'floor.slope_x': 0.03, 'floor.slope_y': -0.02});
  const result = await fit(car.session, [await car.drive('laps')]);
  expectIdentified(result, car.truth, ['steer_play', 'steer_gain', 'c_alpha_f', 'c_alpha_r']);
  expectIdentified(result, name => ({slope_x: 0.03, slope_y: -0.02})[name], ['slope_x', 'slope_y']);
  expect(result.covariance.names).not.toContain('slope_x');
});

test.each([
  ['ramp', {'drive.ramp': 4}, 'current_max', /Ramp eRPMs/],
  ['cap', {'drive.speed_max': 3}, 'omega_free', /speed_max/],
])('a %s in the controller is only a bound on the motor', async (_, settings, name, advice) => {
  const car = simulatedCar({}, settings);
  const {parameters} = await fit(car.session, [await car.drive('launch', 0, rigOf())]);
  expect(parameters[name]).toMatchObject({label: 'provisional', reason: expect.stringMatching(advice)});
  expect(parameters[name].at_least).toBeLessThan(car.truth(name));
});

test.each(['speed', 'open-loop'])('a motor that only just spins the wheels, under %s control', async control => {
  const car = simulatedCar({torque_stall: 2.5, omega_free: 150}, {'drive.control': control});
  expectIdentified(await fit(car.session, [await car.drive('launch')]), car.truth, ['mu_x0', 'c_kappa']);
});

test('a rate limit is identified where it slows the steps, and not where it clips only their tops', async () => {
  const [slow, quick] = [4, 6.6].map(steer_rate_max => simulatedCar({steer_rate_max}));
  expectIdentified(await fit(slow.session, [await slow.drive('step-steer')]), slow.truth, ['steer_rate_max']);
  const {steer_rate_max: limit} = (await fit(quick.session, [await quick.drive('step-steer')])).parameters;
  expect(limit).toMatchObject({label: 'provisional', reason: expect.stringMatching(/too short a time/)});
  expect(limit.at_least).toBeLessThan(6.6);
});

test('a launch that the motor limits, seen through a slow IMU, only bounds the grip', async () => {
  const car = simulatedCar({mu_x0: 1.21, mu_y0: 1.1, spin_mass: 0.19}, {'imu.low_pass': 5});
  const {mu_x0: grip} = (await fit(car.session, [await car.drive('launch')])).parameters;
  expect(grip).toMatchObject({label: 'provisional', reason: expect.stringMatching(/no clear wheel spin/)});
  expect(grip.at_least).toBeLessThan(1.21);
});

test('a spin is left out, and the rest of the driving gives the car', async () => {
  const chassis = {layout: '2WD_rear', differential: 'spool', mass: 3.9, lf: 0.15, lr: 0.17, h_cog: 0.08};
  const tyres = {c_alpha_f: 120, c_alpha_r: 200, c_kappa: 140, mu_y0: 0.84, mu_x0: 0.8, relax_length: 0.15};
  const car = simulatedCar({...chassis, ...tyres}, {'pose.tracker': 0.12, 'imu.low_pass': 10});
  const result = await fit(car.session, [await car.drive('step-steer'), await car.drive('ramp-steer')]);
  expect(result.findings).toContainEqual(
    expect.objectContaining({code: 'spin', message: expect.stringMatching(/cannot follow the car at 1\d/)}),
  );
  expectIdentified(result, car.truth, ['c_alpha_f', 'c_alpha_r', 'relax_length', 'steer_bandwidth']);
});

test('a slippery floor is found from a launch and a skidpad, and is called unusual', async () => {
  const car = simulatedCar({mu_y0: 0.3, mu_x0: 0.32});
  const result = await fit(car.session, [await car.drive('launch'), await car.drive('skidpad')]);
  expectIdentified(result, car.truth, ['mu_x0']);
  expect(codes(result)).toContain('unusual-value');
});

test.each([
  [0.9, 0.7],
  [0.7, 0.9],
])('of logs on floors with a friction of %f and then %f, the car gets the later', async (...grips) => {
  const [earlier, later] = grips.map(mu_y0 => simulatedCar({mu_y0}));
  const result = await fit(later.session, [await earlier.drive('circle-to-slip'), await later.drive('circle-to-slip')]);
  expect(result.parameters.mu_y0.value).toBeCloseTo(grips[1], 1);
  expect(codes(result)).toContain('logs-disagree');
});

test('a long log shows that its grip fell', async () => {
  const [dry, dusty] = [0.9, 0.85].map(mu_y0 => simulatedCar({mu_y0}, {'manoeuvre.repeats': 2}));
  const [first, second] = [await dry.drive('circle-to-slip'), await dusty.drive('circle-to-slip')];
  const {duration} = first.recording;
  const joined = (a, b) => {
    if (!a.time) return {...a, erpm: joined(a.erpm, b.erpm)};
    const after = key => (key === 'time' ? b.time.map(at => at + duration + 1) : b[key]);
    return {
      ...a,
      ...Object.fromEntries(
        ['time', 'value', 'x', 'y', 'yaw']
          .filter(key => a[key])
          .map(key => [key, Float64Array.from([...a[key], ...after(key)])]),
      ),
    };
  };
  const signals = ['steer', 'speedCommand', 'wheelSpeed', 'motorCurrent', 'packVoltage', 'yawRate', 'ax', 'ay', 'pose'];
  const recording = {
    ...first.recording,
    ...Object.fromEntries(signals.map(name => [name, joined(first.recording[name], second.recording[name])])),
    duration: duration + 1 + second.recording.duration,
  };
  const result = await fit(dry.session, [{recording}]);
  const {grip} = result.logs[0];
  expect(grip.at(-1).value / grip[0].value).toBeCloseTo(0.85 / 0.9, 1);
  expect(codes(result)).toContain('grip-changes');
});

test.each([
  [{wheel_radius: 0.104}, /diameter/, {}],
  [{mass: 8.2}, /pounds/, {mass: 8.2}],
  [{izz: 0.55}, /kg·m²/, {}],
])('the bench value %o is doubted', (bench, hint, kept) => {
  const {session, findings} = withoutImpossibleBench({...emptySession(), car: {bench}});
  expect(findings).toMatchObject([{code: 'bench-disagrees', message: expect.stringMatching(hint)}]);
  expect(session.car.bench).toEqual(kept);
});

test('a small car and a heavy one are not doubted', () => {
  for (const bench of [
    {mass: 1.58, lf: 0.08, lr: 0.093, wheel_radius: 0.025, izz: 0.005},
    {mass: 5.5, wheel_radius: 0.07},
  ])
    expect(withoutImpossibleBench({...emptySession(), car: {bench}}).findings).toEqual([]);
});
