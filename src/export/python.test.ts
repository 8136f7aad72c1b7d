import {execFileSync, spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {fittedCar} from '../../test/export-support.js';
import {scratch} from '../../test/support.js';
import {Model} from '../model/model.js';
import {askedAngle, steeringCalibration} from '../model/steering.js';
import {withUnlimitedMotor} from '../pace/extremes.js';
import {heldAt} from '../signal/series.js';
import {exportCar} from './export-car.js';

const PYTHON = process.env.PYTHON ?? 'python3';

function describeWith(module, name, suite) {
  if (spawnSync(PYTHON, ['-c', `import ${module}`]).status === 0) describe(name, suite);
  else describe.skip(`${name} (skipped: ${PYTHON} has no ${module})`, suite);
}

/** Runs lines of Python beside the exported files, and returns their `result`. */
function python(car, lines) {
  const cwd = scratch();
  const files = [...exportCar('python', car, {bestGuess: true}).files, ...exportCar('samples', car, {count: 4}).files];
  for (const [name, text] of files) fs.writeFileSync(path.join(cwd, name), text);
  const script = [
    'import json',
    'import numpy as np',
    'from car_model import *',
    ...lines,
    'print(json.dumps(np.asarray(result).tolist()))',
  ];
  return JSON.parse(
    execFileSync(PYTHON, ['-W', 'error::RuntimeWarning', '-c', script.join('\n')], {cwd, encoding: 'utf8'}),
  );
}

const values = {
  lsd_preload: 0.1,
  mu_y0_rear: 0.9,
  steer_delay: 0.03,
  steer_play: 0.01,
  steer_curve: -0.5,
  steer_asymmetry: 0.1,
};
const SLALOM = 'inputs = [(0.25 * np.sin(n / 12), 4 * np.cos(n / 20)) for n in range(150)]';

describeWith('numpy', 'the Python module', () => {
  it.each([
    ['4WD', 'open'],
    ['2WD_rear', 'spool'],
    ['2WD_front', 'lsd'],
  ])('drives a %s car with a %s differential as the model does, up to its limit', (layout, differential) => {
    const car = fittedCar({layout, differential, values, name: '"""\nraise SystemExit'});
    const theirs = python(car, [
      SLALOM,
      'result, steering = start(vx=3), Steering(0.01)',
      'for command, accel in inputs: result = step(result, (steering(command), accel), 0.01)',
    ]);
    const time = Float64Array.from({length: 150}, (_, n) => n / 100);
    const asked = askedAngle(steeringCalibration(car.identification), {
      time,
      value: time.map((_, n) => 0.25 * Math.sin(n / 12)),
    });
    const model = new Model(withUnlimitedMotor(car.vehicle));
    const state = model.start({vx: 3});
    for (let n = 0; n < 1500; n++)
      model.step(state, {steer: heldAt(asked, (n + 0.5) / 1000), accel: 4 * Math.cos(Math.floor(n / 10) / 20)});
    const ours = [state.x, state.y, state.yaw, state.vx, state.vy, state.yawRate, state.steer];
    expect(theirs.slice(0, 7)).toEqual(ours.map(value => expect.closeTo(value, 2)));
  });

  it('steps many sampled cars at once, each as it would go alone', () => {
    const [together, alone] = python(fittedCar({values, provisional: ['steer_delay', 'relax_length']}), [
      SLALOM,
      'def drive(p):',
      '    state, steering = start(p, vx=2), Steering(0.01, p)',
      '    for command, accel in inputs[:50]: state = step(state, (steering(command), accel), 0.01, p)',
      '    return state[5]',
      "cars = load_samples('samples.csv')",
      'result = [drive(cars), [drive({k: v if isinstance(v, str) else v[i] for k, v in cars.items()}) for i in range(4)]]',
    ]);
    expect(together).toEqual(alone.map(value => expect.closeTo(value, 3)));
    expect(new Set(together).size).toBe(4);
  });

  it('finds the command for an angle', () => {
    expect(python(fittedCar({values}), ['result = wheel_angle(command_for(-0.3))'])).toBeCloseTo(-0.3, 6);
  });
});

describeWith('casadi', 'the Python module with CasADi', () => {
  it.each(['open', 'lsd'])(
    'has the same dynamics with a %s differential, and finite derivatives on a straight',
    differential => {
      const [difference, slope] = python(fittedCar({differential, values}), [
        'import casadi',
        'state, inputs = start(vx=3, vy=-0.2, yaw_rate=1.5, steer=0.2, slip_fl=-0.2, slip_rr=-0.1), (0.1, 3)',
        'difference = np.ravel(casadi_step(0.01)(state, inputs)) - step(step(state, inputs, 0.005), inputs, 0.005)',
        "x = casadi.SX.sym('x', len(STATE))",
        "jacobian = casadi.Function('j', [x], [casadi.jacobian(casadi_dynamics()(x, (0, 0)), x)])(start(vx=3))",
        'result = [np.abs(difference).max(), np.abs(np.array(jacobian)).max()]',
      ]);
      expect(difference).toBeLessThan(1e-3);
      expect(slope).toBeLessThan(1e4);
    },
  );
});
