import {describe, expect, it} from 'vitest';
import {fittedCar, identified} from '../../test/fitted-car.js';
import {withBallast} from '../model/ballast.js';
import {Model} from '../model/model.js';
import {fittedErrors} from './score-run.js';
import {validateCar} from './validate-car.js';
import {errorsOf} from './validation.js';
import {judge} from './verdict.js';

const SENSORS = {
  ...{steer_gain: 0.5, steer_offset: 0.01, steer_delay: 0.02, erpm_gain: 4000, wheel_latency: 0.01},
  ...{gyro_scale: 1.05, gyro_bias: 0.03, accel_scale_y: 1.1, accel_bias_y: 0.3},
  ...{imu_x: 0.3, imu_y: 0.06, imu_yaw: 0.1, imu_latency: 0.03},
  ...{pose_x: 0.3, pose_y: -0.05, pose_yaw: -0.08, pose_latency: 0.06},
};
const carWith = (values = {}, identification = {}) => {
  const estimates = Object.entries({...SENSORS, ...values}).map(([name, value]) => [name, identified(value, 0.001)]);
  return fittedCar({estimates: Object.fromEntries(estimates), identification});
};
const car = carWith();

/** The car driven by acceleration commands, as its sensors see it. Mounts are worked out by differencing a path. */
function record({command = at => 0.4 * Math.sin(2.2 * at), vehicle = car.vehicle, speed = 3, seconds = 8} = {}) {
  const [model, dt, s] = [new Model(vehicle), 0.002, SENSORS];
  const state = model.start({vx: speed, yaw: 1, x: 5});
  const accel = at => 0.55 + Math.sin(Math.floor(at * 50) / 40);
  const held = at => command(Math.floor(at * 50 + 1e-6) / 50);
  const states = [];
  for (let n = 0, yaw = 1; n <= seconds / dt + 2; n++) {
    states.push({...state, yaw, omega: state.omega.reduce((sum, value) => sum + value) / 4});
    const before = state.yaw;
    model.step(state, {steer: s.steer_gain * held(n * dt - s.steer_delay) + s.steer_offset, accel: accel(n * dt)}, dt);
    yaw += Math.asin(Math.sin(state.yaw - before));
  }
  const point = ({x, y, yaw}, ahead, left) => [
    x + (ahead - vehicle.lr) * Math.cos(yaw) - left * Math.sin(yaw),
    y + (ahead - vehicle.lr) * Math.sin(yaw) + left * Math.cos(yaw),
  ];
  const lateral = (_, n) => {
    const [a, b, c] = [n - 1, n, n + 1].map(i => point(states[i], s.imu_x, s.imu_y));
    const [east, north] = [0, 1].map(axis => (a[axis] - 2 * b[axis] + c[axis]) / dt ** 2);
    return north * Math.cos(states[n].yaw + s.imu_yaw) - east * Math.sin(states[n].yaw + s.imu_yaw);
  };
  const sensor = (every, latency, read) => {
    const steps = Array.from({length: seconds / dt / every}, (_, i) => (i + 1) * every);
    return {
      time: Float64Array.from(steps, n => n * dt + latency),
      value: Float64Array.from(steps, n => read(states[n], n)),
    };
  };
  const pose = read => sensor(10, s.pose_latency, read);
  return {
    ...{name: 'slalom', sha256: 'b'.repeat(64), fingerprint: 'slalom', simulated: false, duration: seconds},
    ...{mounts: {}, excluded: [], driver: {}, segments: [], findings: []},
    steer: sensor(10, 0, (_, n) => held(n * dt)),
    accelCommand: sensor(10, 0, (_, n) => accel(n * dt + 1e-9)),
    wheelSpeed: {
      kind: 'erpm',
      erpm: sensor(10, s.wheel_latency, ({omega}) => omega * vehicle.wheel_radius * s.erpm_gain),
    },
    yawRate: sensor(5, s.imu_latency, ({yawRate}) => s.gyro_scale * yawRate + s.gyro_bias),
    ay: sensor(5, s.imu_latency, (at, n) => s.accel_scale_y * lateral(at, n) + s.accel_bias_y),
    pose: {
      time: pose(() => 0).time,
      x: pose(at => point(at, s.pose_x, s.pose_y)[0]).value,
      y: pose(at => point(at, s.pose_x, s.pose_y)[1]).value,
      yaw: pose(({yaw}) => yaw + s.pose_yaw).value,
      jumps: [],
    },
  };
}

const rig = record();
const stock = {...rig, accelCommand: undefined};
const scoresOf = (log, judged = car) => validateCar(judged, [log], {compare: false}).scores;
const channelsOf = (log, judged) => scoresOf(log, judged).runs[0].models[0].channels;

describe('the car that drove the log', () => {
  const {scores, traces} = validateCar(car, [stock]);
  const [{channels, horizon}] = scores.runs[0].models;

  it('is validated, with every sensor taken back to the centre of gravity', () => {
    expect(scores).toMatchObject({verdict: 'pass', validated: true, tier: 'L2'});
    expect(channels.yaw_rate.error).toBeLessThan(0.005);
    expect(channels.ay.error).toBeLessThan(0.01);
    expect(horizon.find(({seconds}) => seconds === 2).position).toBeLessThan(0.03);
    expect(JSON.parse(JSON.stringify(scores))).toEqual(scores);
  });

  it('beats each simpler model, whose error grows with the horizon', () => {
    const [l2, l1, l0, gym] = scores.headlines;
    expect(scores.headlines.map(({model}) => model)).toEqual(['L2', 'L1', 'L0', 'gym']);
    expect([l2.error < l1.error, l1.error < l0.error, l1.error < gym.error]).toEqual([true, true, true]);
    const strayed = scores.runs[0].models[2].horizon.map(({position}) => position);
    expect(strayed).toEqual(strayed.toSorted((a, b) => a - b));
  });

  it('has a ghost that keeps to the measured car', () => {
    const [{pose, ghost, scored}] = traces;
    const gaps = ghost.x.map((x, i) => Math.hypot(x - pose.x[i], ghost.y[i] - pose.y[i]));
    expect(Math.max(...gaps.filter((_, i) => scored[i]))).toBeLessThan(0.05);
    expect(ghost.jumps.length).toBeGreaterThan(2);
  });

  it('is scored on speed only where speed was not the input', () => {
    expect(channels.speed.status).toBe('input');
    expect(traces[0].modelled.speed.every(Number.isNaN)).toBe(true);
    expect(channelsOf(rig).speed.error).toBeLessThan(0.005);
    expect(scoresOf(rig, carWith({roll_resist: 0.08}))).toMatchObject({
      verdict: 'fail',
      headlines: [{channel: 'speed'}],
    });
  });

  it('is replayed with the ballast that it carried', () => {
    const log = {...record({vehicle: withBallast(car.vehicle, 2)}), accelCommand: undefined};
    expect(channelsOf({...log, ballastMass: 2}).yaw_rate.error).toBeLessThan(channelsOf(log).yaw_rate.error / 3);
  });
});

describe('a log that lacks a sensor', () => {
  it.each([
    [{wheelSpeed: undefined}, {speed_from: 'pose', yaw_rate_from: 'gyro'}],
    [{pose: undefined}, {speed_from: 'wheels', yaw_rate_from: 'gyro'}],
    [
      {yawRate: undefined, ay: undefined},
      {speed_from: 'wheels and pose', yaw_rate_from: 'pose'},
    ],
  ])('%o is scored on the others', (lost, sources) => {
    const [run] = scoresOf({...stock, ...lost}).runs;
    expect(run).toMatchObject(sources);
    expect(run.models[0].channels.yaw_rate.error).toBeLessThan(0.02);
    expect(run.models[0].channels.ay.status).toBe('ay' in lost ? 'unmeasured' : 'predicted');
    expect('position' in run.models[0].horizon[0]).toBe(!('pose' in lost));
  });

  it('takes speed from the pose when the wheels are held at 10 Hz', () => {
    const {time, value} = stock.wheelSpeed.erpm;
    const erpm = {time, value: value.map((_, i) => value[i - (i % 5)])};
    expect(scoresOf({...stock, wheelSpeed: {kind: 'erpm', erpm}}).runs[0].speed_from).toBe('pose');
  });

  it('is not thrown by a jump of the pose, or by a stretch that is excluded', () => {
    const {time, x} = stock.pose;
    const pose = {...stock.pose, x: x.map((value, i) => value + (i >= 200 ? 2 : 0)), jumps: [time[200]]};
    const struck = stock.yawRate.value.map((value, i) => value + (i > 600 && i < 620 ? 9 : 0));
    const log = {...stock, pose, yawRate: {...stock.yawRate, value: struck}, excluded: [{from: 6, to: 6.25}]};
    const [{channels, horizon}] = scoresOf(log).runs[0].models;
    expect(channels.yaw_rate.error).toBeLessThan(0.005);
    expect(horizon.find(({seconds}) => seconds === 1).position).toBeLessThan(0.02);
  });

  it('is refused with no speed, nothing to check against, or no driving', () => {
    expect(() => scoresOf({...stock, pose: undefined, wheelSpeed: undefined})).toThrow(
      /neither a wheel speed nor a pose/,
    );
    expect(() => scoresOf({...stock, pose: undefined, yawRate: undefined})).toThrow(/neither a gyro nor a pose/);
    expect(() => scoresOf({...stock, excluded: [{from: 0, to: 8}]})).toThrow(/0\.0 s of measured driving/);
  });
});

describe('the verdict', () => {
  it.each([{c_alpha_f: 60}, {steer_gain: 0.65}, {mu_y0: 0.35}, {steer_delay: 0.12}])('fails a car with %o', wrong => {
    expect(scoresOf(stock, carWith(wrong))).toMatchObject({verdict: 'fail', validated: false});
  });

  it('lets a steady circle fail a car, and never pass one', () => {
    const circle = {...record({command: () => 0.4}), accelCommand: undefined};
    expect(channelsOf(circle).yaw_rate.steady).toBe(true);
    expect(scoresOf(circle)).toMatchObject({verdict: 'inconclusive', validated: false});
    expect(scoresOf(circle, carWith({steer_gain: 0.4})).verdict).toBe('fail');
  });

  it('cannot pass a car on a gentle run', () => {
    const gentle = {
      ...record({speed: 1, seconds: 5, command: at => 0.12 * Math.sin(2.2 * at)}),
      accelCommand: undefined,
    };
    expect(channelsOf(gentle).yaw_rate.steady).toBe(false);
    expect(scoresOf(gentle).verdict).toBe('inconclusive');
  });

  it('never says "validated" of a simulated log or a simulated fit', () => {
    const cars = [carWith({}, {simulated: true}), {...car, provenance: {...car.provenance, source: 'Simulated logs'}}];
    for (const scores of [scoresOf({...stock, simulated: true}), ...cars.map(other => scoresOf(stock, other))]) {
      expect(scores).toMatchObject({verdict: 'pass', validated: false, simulated: true});
      expect(scores.summary).not.toMatch(/validated/i);
    }
  });

  it('says so when the car has the values for L1 only', () => {
    const scores = scoresOf(stock, {...car, vehicle: {...car.vehicle, c_kappa: NaN}});
    expect(scores).toMatchObject({tier: 'L1', findings: [{code: 'simpler-tier'}]});
  });
});

describe('held-out logs', () => {
  it('refuses a fitted log by its digest or by its driving', () => {
    expect(() => scoresOf({...stock, sha256: 'a'.repeat(64)})).toThrow(
      /slalom cannot be used for validation.*under the name skidpad.mcap/,
    );
    expect(() => scoresOf({...stock, fingerprint: 'f'})).toThrow(/slalom cannot be used for validation/);
    expect(() => scoresOf({...stock, sha256: 'a'.repeat(64)}, {...car, identification: undefined})).toThrow(/fitted/);
  });

  it('counts a log that is given twice once', () => {
    const {scores} = validateCar(car, [stock, {...stock, name: 'copy', sha256: 'c'.repeat(64)}], {compare: false});
    expect(scores).toMatchObject({runs: [{name: 'slalom'}], findings: [{code: 'duplicate-log', log: 'copy'}]});
  });
});

describe("a held-out log's own values", () => {
  const long = record({seconds: 14});
  const shifted = (series, bias) => ({...series, value: series.value.map(value => value + bias)});
  const runOf = (judged, log) => validateCar(judged, [log], {compare: false}).scores.runs[0];
  const errors = run => errorsOf(run.models[0].channels);

  it('take out an IMU that is tilted by 3° and a gyro bias, without the model', () => {
    const tilt = 9.81 * Math.sin((3 * Math.PI) / 180);
    const biased = {...long, ay: shifted(long.ay, tilt), yawRate: shifted(long.yawRate, 0.1)};
    const [run, asTheCar] = [runOf(car, biased), runOf(car, {...biased, own: {}})];
    expect(Math.abs(run.own_values.accel_bias_y - SENSORS.accel_bias_y - tilt)).toBeLessThan(0.1);
    expect(run.own_values.gyro_bias).toBeCloseTo(SENSORS.gyro_bias + 0.1, 2);
    for (const channel of ['ay', 'yaw_rate']) expect(errors(run)[channel]).toBeLessThan(errors(asTheCar)[channel] / 4);
  });

  it('never hide a wrong trim', () => {
    const run = runOf(carWith({steer_offset: 0.05}), long);
    expect(run.own_values).toEqual({});
    expect(errors(run).yaw_rate).toBeGreaterThan(0.2);
  });

  it('move a mount by as much as the log says that it has moved', () => {
    const fitted = carWith(
      {pose_x: 0.1},
      {logs: [{name: 'earlier', sha256: 'a', manoeuvres: [], stated_mounts: {pose_x: 0.08, pose_y: 0}}]},
    );
    expect(runOf(fitted, {...long, mounts: {pose: {x: 0.28, y: 0}}}).own_values).toEqual({pose_x: 0.3});
  });

  it('give a fitted log the scores that it would get if it were held out', () => {
    const wrong = carWith({steer_gain: 0.55});
    expect(fittedErrors(wrong, long, {ballast_mass: 0})).toEqual(errors(runOf(wrong, long)));
  });
});

describe('a wrong car', () => {
  const log = record();
  const scoresOf = (...given) => validateCar(carWith(...given), [log], {compare: false}).scores;

  it('fails where it misses by far more than its own fit did', () => {
    const fittedTo = manoeuvre => ({
      logs: [{name: 'a', sha256: 'a', manoeuvres: [manoeuvre], errors: {yaw_rate: 0.01}}],
    });
    expect(scoresOf({steer_gain: 0.47}, fittedTo('skidpad')).verdict).toBe('pass');
    expect(scoresOf({steer_gain: 0.47}, fittedTo('laps'))).toMatchObject({
      verdict: 'fail',
      thresholds: {yaw_rate: {limit: 0.04}},
    });
  });

  it('is not validated beyond its own grip', () => {
    const {runs} = scoresOf();
    const grip = {ay: 0.8 * runs[0].ay_reached, isKnown: true};
    expect(judge(runs, false, undefined, grip)).toMatchObject({
      verdict: 'fail',
      summary: expect.stringContaining('at most'),
    });
    expect(judge(runs, false, undefined, {...grip, isKnown: false}).summary).toContain(
      `up to ${grip.ay.toFixed(1)} m/s²`,
    );
  });

  it('loses its label where it misses by half', () => {
    expect(scoresOf({steer_gain: 0.25})).toMatchObject({
      car: {label: 'provisional'},
      findings: [{code: 'poor-prediction'}],
    });
    expect(scoresOf().car.label).toBe('identified');
  });
});
