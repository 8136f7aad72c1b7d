import {PARAMETERS} from '../src/domain/parameters.js';
import {vehicleFromValues} from '../src/domain/vehicle-values.js';
import {Model} from '../src/model/model.js';

/** No two alike, so that a swap of front and rear shows. */
const VALUES = {mass: 4.1, lf: 0.15, lr: 0.18, izz: 0.07, c_alpha_f: 120, c_alpha_r: 175, mu_y0: 0.8, mu_x0: 0.85};
const CALIBRATION = {steer_gain: 1.1, steer_offset: -0.02, erpm_gain: 4880};
const STOCK_DRIVER = {
  speed_to_erpm_gain: 4614,
  steering_angle_to_servo_gain: -1.2135,
  steering_angle_to_servo_offset: 0.5304,
};

/** A car as a fit leaves it, with every value identified but those in `provisional`. */
export function fittedCar({
  values = {},
  layout = '4WD',
  differential = 'open',
  provisional = [],
  name = 'team_car',
  ...identification
} = {}) {
  const usual = PARAMETERS.filter(({name, group}) => !/(?<!track)_rear$/.test(name) && group !== 'calibration');
  const all = {
    ...Object.fromEntries(usual.map(each => [each.name, each.typical])),
    ...VALUES,
    ...CALIBRATION,
    ...values,
  };
  const estimate = (key, value) =>
    provisional.includes(key)
      ? {label: 'provisional', value, unit: '1', reason: `Nothing showed ${key}.`}
      : {label: 'identified', value, stddev: 0.01 * Math.abs(value), unit: '1'};
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  return {
    name,
    label: 'identified',
    compound: 'rubber',
    surface: 'asphalt',
    vehicle: vehicleFromValues(all, {layout, differential}),
    body: {length: 0.58, width: 0.31, ixx: 0.025, iyy: 0.05},
    provenance: {
      label: 'identified',
      source: 'a test',
      method: 'none',
      date: '2026-01-01',
      contributor: '',
      residuals: {},
    },
    findings: [],
    identification: {
      format: 1,
      label: 'identified',
      simulated: false,
      parameters: Object.fromEntries(given.map(([key, value]) => [key, estimate(key, value)])),
      findings: [],
      drivetrain: {layout, differential, basis: 'given'},
      driver: STOCK_DRIVER,
      covariance: {names: [], matrix: []},
      logs: [],
      next: [],
      ...identification,
    },
  };
}

/** Winds the steering on over two seconds at a held speed, and returns the state after six. */
export function driveCorner(vehicle, speed, steer, tier = 'L2') {
  const model = new Model(vehicle, tier);
  const state = model.start({vx: speed});
  const dt = 0.004;
  let integral = 0;
  for (let time = 0; time < 6; time += dt) {
    integral += 100 * (speed - state.vx) * dt;
    model.step(state, {steer: steer * Math.min(time / 2, 1), accel: 20 * (speed - state.vx) + integral}, dt);
  }
  return state;
}

export const numbersOf = csv =>
  csv
    .split('\n')
    .filter(line => line && !line.startsWith('#'))
    .map(line => line.split(',').map(Number));

export const relativeError = (value, truth) => Math.abs(value / truth - 1);

export const REACHED = {cornering: 4, acceleration: 2, braking: 3, speed: 6};

/** After a skidpad: the friction is a guess, and the logs reach REACHED. */
export const skidpadCar = (more = {}) =>
  fittedCar({values: {mu_y0: 1.1}, provisional: ['mu_y0', 'mu_x0'], reached: REACHED, ...more});

/** A lap with three lobes, whose tightest radius is about 3 m at a size of 1. */
export function lobedLap(count = 600, size = 1) {
  const angles = Float64Array.from({length: count}, (_, i) => (2 * Math.PI * i) / count);
  const radius = at => size * (12 + 3 * Math.cos(3 * at) + 0.5 * Math.sin(5 * at));
  return {x: angles.map(at => radius(at) * Math.cos(at)), y: angles.map(at => radius(at) * Math.sin(at))};
}
