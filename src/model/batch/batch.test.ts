import fs from 'node:fs';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {plainRollout} from '../../../test/plain-rollout.js';
import {vehicleFromValues} from '../../domain/vehicle-values.js';
import {DIFFERENTIALS, LAYOUTS} from '../../domain/vehicle.js';
import {packagePath} from '../../node/host.js';
import {Signal} from '../../signal/signals.js';
import {withPlay} from '../steering.js';
import {Model} from '../model.js';
import {steeringOf} from '../steering.js';
import {Batch, laneSettings} from './batch.js';
import {DriveKind, InputSlot, SpeedKind} from './layout.js';

const batch = new Batch(new WebAssembly.Module(fs.readFileSync(packagePath('dist/kernel.wasm'))));
const DT = 0.001;
const STEPS = 1500;
const DIRECT = {
  ...steeringOf(),
  start_vy: 0,
  start_yaw_rate: 0,
  slope_x: 0,
  slope_y: 0,
  playShift: 0,
  steerShift: 0,
  driveShift: 0,
  speedShift: 0,
  speedScale: 1,
  wheel_spin: 0,
  wheel_spin_lag: 0.1,
};

/** From straight running, with nothing pulling the model towards a measurement. */
function rollout(vehicles, {speed, steer, accel, playSide = () => 0, coupling = {}}) {
  batch.inputs.fill(0);
  batch.inputs[InputSlot.CosHeading] = 1;
  for (let node = 0; node <= 2 * STEPS; node++) {
    batch.inputs[node * InputSlot.Count + InputSlot.Steer] = steer(Math.floor(node / 2) * DT);
    batch.inputs[node * InputSlot.Count + InputSlot.Drive] = accel((node / 2) * DT);
    batch.inputs[node * InputSlot.Count + InputSlot.Speed] = speed;
    batch.inputs[node * InputSlot.Count + InputSlot.PlaySide] = playSide(Math.floor(node / 2) * DT);
  }
  const lanes = vehicles.map(vehicle => laneSettings(vehicle, {...DIRECT, ...coupling}));
  const {data, signals, width} = batch.run(lanes, {
    ...vehicles[0],
    drive: DriveKind.AccelCommand,
    speed: SpeedKind.Ground,
    steps: STEPS,
    dt: DT,
    detailed: true,
  });
  const copy = data.slice(0, (STEPS + 1) * signals * width);
  return (step, signal, lane = 0) => copy[(step * signals + signal) * width + lane];
}

function largestGap(vehicle, driving) {
  const read = rollout([vehicle], driving);
  const model = new Model(vehicle);
  const state = model.start({vx: driving.speed});
  let gap = 0;
  for (let step = 1; step <= STEPS; step++) {
    model.step(state, {steer: driving.steer((step - 1) * DT), accel: driving.accel((step - 0.5) * DT)}, DT);
    const pairs = [
      [Signal.vx, state.vx],
      [Signal.vy, state.vy],
      [Signal.yawRate, state.yawRate],
      [Signal.steer, state.steer],
      [Signal.x, state.x],
      [Signal.y, state.y],
      [Signal.ay, state.ay, 10],
    ];
    for (const [signal, value, scale = 1] of pairs) gap = Math.max(gap, Math.abs(read(step, signal) - value) / scale);
  }
  return gap;
}

const car = (values, layout = '4WD', differential = 'open') =>
  vehicleFromValues(
    {pack_capacity_ah: 1e6, lsd_preload: 0.08, mu_y0_rear: 1.2, relax_length_rear: 0.06, ...values},
    {layout, differential},
  );
const swerve = {
  speed: 3,
  steer: time => (time < 0.1 ? 0 : time < 0.8 ? 0.3 : -0.2),
  accel: time => 2 * Math.sin(4 * time),
};

describe('the batched kernel follows the plain core', () => {
  test.each(LAYOUTS.flatMap(layout => DIFFERENTIALS.map(differential => [layout, differential])))(
    '%s, %s, swerving at the limit',
    (layout, differential) => {
      expect(largestGap(car({}, layout, differential), swerve)).toBeLessThan(1e-3);
    },
  );

  test.each([
    ['the grip', {mu_x0: 0.5}],
    ['the current limit', {current_max: 25, regen_current_max: 15}],
    ['the torque curve of a sagging pack', {torque_stall: 2, omega_free: 130, pack_internal_resistance: 0.05}],
  ])('launching and braking against %s', (_, values) => {
    const launch = {speed: 2, steer: () => 0, accel: time => 9 * Math.sin(3 * time)};
    expect(largestGap(car(values), launch)).toBeLessThan(2e-3);
  });

  test('on random cars', () => {
    const between = (min, max) => fc.double({min, max, noNaN: true});
    const values = fc.record({
      mass: between(2, 6),
      c_alpha_f: between(50, 200),
      k_mu: between(0, 0.6),
      shape_c: between(1.05, 2.4),
      curvature_e: between(-3, 0.9),
      h_cog: between(0.03, 0.1),
      steer_rate_max: between(2, 10),
    });
    fc.assert(
      fc.property(values, given => largestGap(car(given), {...swerve, speed: 2.2}) < 1e-3),
      {seed: 4, numRuns: 15},
    );
  });
});

describe("on the stock car's path, the kernel follows its plain twin", () => {
  const steering = {
    steer_gain: 0.85,
    steer_offset: 0.02,
    steer_asymmetry: 0.3,
    steer_curve: -0.8,
    commandMin: -0.25,
    commandMax: 0.3,
  };
  const coupling = {...DIRECT, ...steering, speedScale: 1.04, wheel_spin: 0.15, wheel_spin_lag: 0.07};
  const GAIN = 5;

  function gaps(vehicle, log, run) {
    for (let node = 0; node <= 2 * run.steps; node++) {
      const time = (node * run.dt) / 2;
      const row = batch.inputs.subarray(node * InputSlot.Count, (node + 1) * InputSlot.Count).fill(0);
      row[InputSlot.Steer] = log.steer(time);
      row[InputSlot.Drive] = log.drive(time);
      row[InputSlot.Speed] = log.speed(time);
      row[InputSlot.SpeedSlope] = log.speedSlope(time);
      row[InputSlot.SpeedGain] = GAIN;
    }
    const {data, signals, width} = batch.run([laneSettings(vehicle, coupling)], {...vehicle, ...run, detailed: true});
    const twin = plainRollout(vehicle, coupling, log, {...run, gain: GAIN});
    const gap = (signal, name) =>
      Math.max(...twin.map((state, step) => Math.abs(data[(step * signals + signal) * width] - state[name])));
    return {
      worst: Math.max(
        gap(Signal.vx, 'vx'),
        gap(Signal.vy, 'vy'),
        gap(Signal.yawRate, 'yawRate'),
        gap(Signal.steer, 'steer'),
        gap(Signal.wheelSpeed, 'wheelSpeed'),
      ),
      excess: Math.max(...twin.map(({excess}) => excess)),
    };
  }

  const weave = {
    steer: time => 0.35 * Math.sin(4 * time),
    speed: time => 2 + 0.3 * (1 - Math.cos(3 * time)),
    speedSlope: time => 0.9 * Math.sin(3 * time),
  };
  const cases = [
    ['a motor current, driven wheels', DriveKind.MotorCurrent, SpeedKind.DrivenWheels, time => 8 * Math.sin(3 * time)],
    [
      'a motor current, rolling wheels',
      DriveKind.MotorCurrent,
      SpeedKind.RollingWheels,
      time => 8 * Math.sin(3 * time),
    ],
    ["the driven wheels' speed alone", DriveKind.SpeedChange, SpeedKind.DrivenWheels, weave.speedSlope],
    ['the ground speed alone', DriveKind.SpeedChange, SpeedKind.Ground, weave.speedSlope],
  ];
  // In m/s and rad/s. A stock gyro's noise is 0.02 rad/s.
  const STEPS_AND_GAPS = [
    [0.002, 1e-4],
    [0.02, 5e-3],
  ];

  test.each(cases)('with %s', (_, drive, speed, input) => {
    for (const layout of LAYOUTS) {
      for (const [dt, most] of STEPS_AND_GAPS) {
        const {worst} = gaps(car({}, layout), {...weave, drive: input}, {drive, speed, dt, steps: 2 / dt});
        expect(worst, `${layout} at ${dt} s`).toBeLessThan(most);
      }
    }
  });

  test.each(STEPS_AND_GAPS)('while the wheels spin, at steps of %s s', (dt, most) => {
    const launch = {
      steer: () => 0,
      drive: time => 45 * Math.sin(3 * time) ** 2,
      speed: time => 1 + 3 * (1 - Math.cos(3 * time)),
      speedSlope: time => 9 * Math.sin(3 * time),
    };
    const run = {drive: DriveKind.MotorCurrent, speed: SpeedKind.DrivenWheels, dt, steps: 1 / dt};
    const {worst, excess} = gaps(car({mu_x0: 0.5}), launch, run);
    expect(excess).toBeGreaterThan(2);
    expect(worst).toBeLessThan(most);
  });
});

test("a lane's result does not depend on its neighbours", () => {
  const alone = rollout([car({})], swerve);
  const among = rollout([car({mu_y0: 0.3}), car({}), car({mass: 9})], swerve);
  for (const signal of [Signal.yawRate, Signal.x, Signal.ax])
    expect(among(STEPS, signal, 1)).toBe(alone(STEPS, signal));
});

test('a lane with more play follows the plain core under that play', () => {
  const commands = Float64Array.from({length: STEPS + 1}, (_, step) => 0.2 * Math.sign(Math.sin(7 * step * DT)));
  const at = values => time => values[Math.round(time / DT)];
  const [shared, more] = [0.01, 0.03].map(play => withPlay(commands, play));
  const read = rollout([car({})], {
    ...swerve,
    steer: at(shared.value),
    playSide: at(shared.side),
    coupling: {playShift: 0.02},
  });
  const plain = rollout([car({})], {...swerve, steer: at(more.value)});
  const unshifted = rollout([car({})], {...swerve, steer: at(shared.value)});
  expect(read(STEPS, Signal.yawRate)).toBeCloseTo(plain(STEPS, Signal.yawRate), 9);
  expect(read(STEPS, Signal.yawRate)).not.toBeCloseTo(unshifted(STEPS, Signal.yawRate), 2);
});

test('a slope slows the car that climbs it, and its tyres hold the car against a slope to the side', () => {
  const coasting = {speed: 3, steer: () => 0, accel: () => 0};
  const vehicle = car({drag_coeff: 0, roll_resist: 0});
  const uphill = rollout([vehicle], {...coasting, coupling: {slope_x: 0.04}});
  expect(uphill(STEPS, Signal.vx)).toBeCloseTo(3 - 0.04 * 9.80665 * STEPS * DT, 3);
  const across = rollout([vehicle], {...coasting, coupling: {slope_y: 0.04}});
  const turning = across(STEPS, Signal.vx) * across(STEPS, Signal.yawRate);
  expect(across(STEPS, Signal.ay) - turning).toBeCloseTo(0.04 * 9.80665, 2);
});
