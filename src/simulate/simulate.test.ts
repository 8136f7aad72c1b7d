import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {describeWithShared, scratch, shared} from '../../test/support.js';
import {loadCar} from '../documents/load-car.js';
import {loadManoeuvre, readManoeuvre} from '../documents/manoeuvre.js';
import {MANOEUVRES} from '../domain/manoeuvre.js';
import {PARAMETERS} from '../domain/parameters.js';
import {roadWheelAngle} from '../model/steering.js';
import {nodeHost} from '../node/host.js';
import {interpolate} from '../signal/series.js';
import {mean, rms} from '../signal/statistics.js';
import {drive, spunAt} from './drive.js';
import {parseFault} from './faults.js';
import {FAULT_SIGNALS} from './readings.js';
import {changed, rigOf, runsFor, scheduleFor, trueCarOf} from './rig.js';
import {commandFor} from './scaling.js';
import {block, checkSettings, dotted, STOCK_SETTINGS} from './settings.js';
import {simulate} from './simulate.js';
import {stockTopics} from './topics.js';

const rigWith = (settings = {}) => changed(rigOf(), checkSettings(settings));
const own = (...steps) => {
  const file = path.join(scratch(), 'own.yaml');
  fs.writeFileSync(file, `runs:\n- steps:\n${steps.map(step => `  - ${step}\n`).join('')}`);
  return readManoeuvre(nodeHost, file);
};
const run = (manoeuvre, settings = {}, faults = [], rig = rigWith(settings)) =>
  simulate(rig, scheduleFor(manoeuvre, rig), {seed: 1, faults: faults.map(text => parseFault(text, FAULT_SIGNALS))});
const at = (motion, name, time) => interpolate({time: motion.time, value: motion[name]}, time);
const messages = (simulation, name, from, to) =>
  stockTopics(simulation)
    .find(topic => topic.name === name)
    .messages.filter(({receivedAt}) => receivedAt % 1e3 > from && receivedAt % 1e3 < to)
    .map(({message}) => message);

describe('the manoeuvres', () => {
  it.each(MANOEUVRES)('%s is described, and each run starts parked and ends at a standstill', name => {
    const manoeuvre = loadManoeuvre(nodeHost, name);
    expect(manoeuvre.name).toBe(name);
    expect(manoeuvre.how.length).toBeGreaterThan(1);
    for (const {schedule} of runsFor(manoeuvre, rigOf())) {
      expect([...schedule.points.slice(0, 80), ...schedule.points.slice(-60)].every(({speed}) => speed === 0)).toBe(
        true,
      );
      expect(Math.max(...schedule.points.map(({speed = 0}) => speed))).toBeLessThanOrEqual(5);
    }
  });

  it('agree with the parameter table on what determines what', () => {
    for (const name of MANOEUVRES.filter(each => each !== 'laps')) {
      const {determines, ballast} = loadManoeuvre(nodeHost, name);
      const table = PARAMETERS.filter(each => each.manoeuvre === name && !each.name.endsWith('_rear'));
      expect([...determines, ...(ballast?.determines ?? [])].sort()).toEqual(table.map(each => each.name).sort());
    }
  });

  it('scale to the grip and to the space', () => {
    const last = settings => runsFor(loadManoeuvre(nodeHost, 'skidpad'), rigWith(settings))[0].schedule.points[40 * 16];
    expect(last({'car.mu_y0': 0.4}).speed / last({'car.mu_y0': 1.6}).speed).toBeCloseTo(0.5, 9);
    expect(Math.tan(last({'manoeuvre.size': 2}).steer) / Math.tan(last({}).steer)).toBeCloseTo(0.5, 9);
  });
});

describe('a schedule', () => {
  it('holds steps, ramps, sines, chirps and repeats', () => {
    const {points} = scheduleFor(
      own(
        '{seconds: 2, steer: 0.1, speed: {ramp: 2}}',
        '{seconds: 1, steer: {sine: 0.05, hz: 1}}',
        '{seconds: 2, steer: {chirp: 0.05, from_hz: 0, to_hz: 1}}',
        '{repeat: 2, steps: [{seconds: 1, steer: 0}, {seconds: 1, steer: -0.2}]}',
      ),
      rigOf(),
    );
    const before = time => points[40 * (2 + time) - 1];
    expect(before(1).speed).toBeCloseTo(1, 9);
    const expected = {1: 0.1, 2.25: 0.15, 2.75: 0.05, 4: 0.15, 6: 0, 7: -0.2, 8: 0, 9: -0.2};
    for (const [time, steer] of Object.entries(expected)) expect(before(Number(time)).steer).toBeCloseTo(steer, 9);
  });

  it.each([
    ['{steer: 1}', /steps\[1\] needs either seconds or grip/],
    ['{grip: 1, speed: 2}', /only set the duration of a speed ramp/],
    ['{seconds: 1, speed: -1}', /reverses/],
    ['{seconds: 1, speed: coast, steer: 1}', /steers while coasting/],
    ['{seconds: 1, steer: {sine: 1}}', /hz/],
    ['{seconds: 1, stear: 1}', /Did you mean steer/],
    ['{repeat: 2, seconds: 700}', /limit is 1200 s/],
  ])('refuses %s', (step, message) => expect(() => scheduleFor(own(step), rigOf())).toThrow(message));

  it('inverts a curved steering map, as far as the servo goes', () => {
    const steering = {
      steer_gain: 0.35,
      steer_offset: 0.02,
      steer_asymmetry: 0.3,
      steer_curve: -1,
      steer_delay: 0,
      commandMin: -1,
      commandMax: 1,
    };
    const assumed = {...rigOf().known, vehicle: trueCarOf(rigOf()).vehicle, steering};
    for (const angle of [-0.2, 0, 0.02, 0.25])
      expect(roadWheelAngle(steering, commandFor(assumed, angle))).toBeCloseTo(angle, 5);
    expect(commandFor(assumed, -0.4)).toBe(-1);
  });
});

describe('the simulated stock car', () => {
  const circle = own('{seconds: 1, steer: -0.35, speed: {ramp: 1.5}}', '{seconds: 4}');
  const healthy = run(circle);

  it('has a servo clip, a steering error and an ERPM error, and stops', () => {
    const {motion} = healthy;
    expect(at(motion, 'steer', 6)).toBeCloseTo(1.05 * ((0.85 - 0.5304) / -1.2135) - 0.004, 5);
    expect(messages(healthy, '/sensors/servo_position_command', 5, 6)[0].data).toBeCloseTo(0.85, 9);
    expect(mean(messages(healthy, '/sensors/core', 6, 7).map(({state}) => state.speed)) / 4614).toBeCloseTo(1.5, 1);
    expect(at(motion, 'wheelSpeed', 6.9) / ((1.5 * 4614) / 4800)).toBeCloseTo(1, 2);
    expect([motion.vx.at(-1), motion.yawRate.at(-1)]).toEqual([0, 0]);
  });

  it('has an IMU in g and deg/s that shakes with speed', () => {
    const [parked, moving] = [messages(healthy, '/sensors/imu/raw', 0, 2), messages(healthy, '/sensors/imu/raw', 5, 7)];
    expect(mean(parked.map(imu => imu.linear_acceleration.z))).toBeCloseTo(1, 2);
    expect(mean(moving.map(imu => imu.angular_velocity.z)) / at(healthy.motion, 'yawRate', 6)).toBeCloseTo(57.6, 0);
    const shaking = imus => rms(imus.map(imu => imu.angular_velocity.x));
    expect(shaking(moving)).toBeGreaterThan(10 * shaking(parked));
  });

  it('dead-reckons /odom from the command, with a scale error from when it is told', () => {
    const faulty = run(circle, {}, ['odom:scale=1.2@6', 'wheels:status=4@6']);
    const twist = (simulation, time) => messages(simulation, '/odom', time, 9)[0].twist.twist;
    expect(twist(healthy, 5).angular.z / twist(healthy, 5).linear.x).toBeCloseTo(Math.tan(-0.2634) / 0.33, 3);
    expect([5, 6.5].map(time => (twist(faulty, time).linear.x / twist(healthy, time).linear.x).toFixed(6))).toEqual([
      '1.000000',
      '1.200000',
    ]);
    expect([5, 6.5].map(time => messages(faulty, '/sensors/core', time, 9)[0].state.fault_code)).toEqual([0, 4]);
    expect(faulty.readings.imu).toEqual(healthy.readings.imu);
  });

  it('reports the pose of the laser, late', () => {
    const {motion, readings} = run(circle, {'position.noise': 0, 'position.wander': 0, 'pose.jitter': 0});
    const {time, values} = readings.pose[240];
    const ahead = (0.27 - 0.171) * Math.cos(at(motion, 'yaw', time - 0.05));
    expect(values.x).toBeCloseTo(at(motion, 'x', time - 0.05) + ahead, 6);
  });

  it("spins its wheels in a launch, and the motor's impulse still ends up in the car", () => {
    const launch = own('{seconds: 2, speed: 5}');
    const motionOf = settings => drive(trueCarOf(rigWith(settings)), scheduleFor(launch, rigOf()));
    const slippery = motionOf({'car.mu_x0': 0.5, 'car.roll_resist': 0.0005, 'car.drag_coeff': 0.0002});
    expect(at(slippery, 'wheelSpeed', 2.4) - at(slippery, 'vx', 2.4)).toBeGreaterThan(1.5);
    const impulse = (mean(slippery.current.subarray(2000, 4000)) * 2 * 0.035) / 0.052;
    expect(impulse / (3.74 * at(slippery, 'vx', 4))).toBeCloseTo(1, 1);
    const weak = motionOf({'car.current_max': 15});
    expect(at(weak, 'current', 2.4)).toBeCloseTo(15, 9);
    expect(at(weak, 'wheelSpeed', 2.4) / at(weak, 'vx', 2.4)).toBeLessThan(1.04);
  });

  it('is silent while it coasts, and slows as its resistance says', () => {
    const coasting = run(own('{seconds: 2, speed: {ramp: 3}}', '{seconds: 2, speed: coast}'));
    expect(messages(coasting, '/drive', 4, 6)).toEqual([]);
    const speed = at(coasting.motion, 'vx', 5);
    expect(at(coasting.motion, 'ax', 5)).toBeCloseTo(-0.025 * 9.80665 - (0.02 * speed ** 2) / 3.74, 3);
  });

  it('pulls away on stiff tyres without shaking, and slides to rest after a spin', () => {
    const motionOf = (manoeuvre, settings) =>
      drive(trueCarOf(rigWith(settings)), scheduleFor(manoeuvre, rigOf()), 0.004);
    const stiff = {'car.c_alpha_f': 420, 'car.c_alpha_r': 420, 'car.relax_length': 0.045};
    expect(Math.min(...motionOf(circle, stiff).yawRate)).toBeGreaterThan(-1.5);
    const spin = motionOf(own('{seconds: 2, speed: {ramp: 4}}', '{seconds: 1, steer: 0.3}'), {'car.mu_y0_rear': 0.4});
    expect(spunAt(spin)).toBeGreaterThan(4);
    expect([spin.vx.at(-1), spin.vy.at(-1)]).toEqual([0, 0]);
  });

  it('can be driven open loop', () => {
    const pushed = run(own('{seconds: 1, accel: 2}'), {'car.roll_resist': 0.0005, 'car.drag_coeff': 0.0002});
    expect(at(pushed.motion, 'vx', 3)).toBeCloseTo(1.96, 1);
    const converted = run(circle, {'drive.control': 'open-loop'});
    expect(messages(converted, '/drive', 0, 99).every(({drive}) => drive.speed === 0)).toBe(true);
    expect(at(converted.motion, 'vx', 3.5)).toBeGreaterThan(1.2);
    expect(converted.motion.vx.at(-1)).toBe(0);
  });

  describeWithShared("SlipX's reference car", () => {
    it('takes its sensors from sensors.yaml', () => {
      const rig = rigOf(loadCar(nodeHost, shared('slipx-format', 'reference-car')));
      const {readings} = run(own('{seconds: 2, speed: {ramp: 2}}'), {}, [], rig);
      const parked = readings.imu.filter(({time}) => time < 2);
      expect(parked).toHaveLength(400);
      const noise = rms(parked.map(({values}) => values.yawRate)) / (0.0003 * Math.sqrt(200));
      expect(Math.abs(noise - 1)).toBeLessThan(3 / Math.sqrt(2 * parked.length));
      const counts = readings.odom.map(({values}) => values.speed / ((2 * Math.PI * 0.05 * 100) / 120));
      expect(Math.max(...counts)).toBeGreaterThan(5);
      expect(Math.max(...counts.map(count => Math.abs(count - Math.round(count))))).toBeLessThan(1e-6);
    });
  });
});

it('writes settings by part, and lets no missing value hide a stock one', () => {
  const settings = {...STOCK_SETTINGS, ...dotted({imu: {x: 0, rate: undefined}, pose: undefined})};
  expect(block(settings, 'imu')).toEqual({...block(STOCK_SETTINGS, 'imu'), x: 0});
  expect(Object.keys(settings)).toEqual(Object.keys(STOCK_SETTINGS));
});
