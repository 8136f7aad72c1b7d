import {carFromFit} from '../src/documents/car-from-fit.js';
import {PARAMETERS} from '../src/domain/parameters.js';
import {recordOf} from '../src/domain/records.js';
import {emptySession} from '../src/domain/session.js';
import {vehicleFromValues} from '../src/domain/vehicle-values.js';
import {Model} from '../src/model/model.js';
import {validateCar} from '../src/validate/validate-car.js';

const RATE = 50;
const WINDOW_SECONDS = 3;
const DRIVETRAIN = {layout: '4WD', differential: 'open', basis: 'given'};
const vehicle = vehicleFromValues({c_alpha_f: 100, c_alpha_r: 150, lf: 0.15, lr: 0.18, mass: 4}, DRIVETRAIN);

/** Steering and speed against time. */
const SCHEDULES = {
  skidpad: time => [0.15, 1.5 + 0.08 * (time % 24)],
  'step-steer': time => [Math.floor(time / 1.5) % 2 ? 0.12 : -0.08, 3],
  'ramp-steer': time => [0.01 * (time % 24), 3],
  'circle-to-slip': time => [-0.25, 1.5 + 0.07 * (time % 24)],
  launch: time => [0, 1.5 + 1.2 * Math.abs(((time + 3) % 6) - 3)],
  coastdown: time => [0, 5 - 0.3 * (time % 12)],
  laps: time => [0.06 + 0.14 * Math.sin(1.3 * time), 2.6 + 0.4 * Math.cos(0.7 * time)],
};
export const SAMPLE_MANOEUVRES = Object.keys(SCHEDULES);

function drive(manoeuvre, seconds) {
  const model = new Model(vehicle);
  const state = model.start({vx: SCHEDULES[manoeuvre](0)[1]});
  const columns = {
    time: [],
    command: [],
    x: [],
    y: [],
    yaw: [],
    vx: [],
    vy: [],
    yawRate: [],
    ax: [],
    ay: [],
    steer: [],
  };
  let yaw = 0;
  for (let sample = 0; sample <= seconds * RATE; sample++) {
    const time = sample / RATE;
    const [command, speed] = SCHEDULES[manoeuvre](time);
    yaw += Math.atan2(Math.sin(state.yaw - yaw), Math.cos(state.yaw - yaw));
    const own = {time, command, yaw};
    for (const key in columns) columns[key].push(own[key] ?? (state[key] || 0));
    for (let step = 0; step < 4; step++)
      model.step(state, {steer: command, accel: 3 * (speed - state.vx)}, 0.25 / RATE);
  }
  return columns;
}

const shaken = (values, size) => values.map((value, index) => value + size * Math.sin(index * index));

/** A simulated log, and the windows of a fit that matches it. Its pose is that of the rear axle. */
export function sampleLog(name, manoeuvre, seconds = 12) {
  const run = drive(manoeuvre, seconds);
  const time = Float64Array.from(run.time);
  const series = values => ({time, value: Float64Array.from(values)});
  const sensed = {yaw_rate: shaken(run.yawRate, 0.03), ax: shaken(run.ax, 0.4), ay: shaken(run.ay, 0.4)};
  const yaw = Float64Array.from(run.yaw);
  const x = yaw.map((angle, index) => run.x[index] - vehicle.lr * Math.cos(angle));
  const y = yaw.map((angle, index) => run.y[index] - vehicle.lr * Math.sin(angle));
  const recording = {
    ...{name, sha256: Buffer.from(name).toString('hex').padEnd(64, '0'), fingerprint: name, simulated: true},
    ...{duration: seconds, steer: series(run.command), wheelSpeed: {kind: 'speed', speed: series(run.vx)}},
    ...{yawRate: series(sensed.yaw_rate), ax: series(sensed.ax), ay: series(sensed.ay)},
    ...{pose: {time, x, y, yaw, jumps: []}, mounts: {pose: {x: 0, y: 0}}, driver: {}, findings: []},
    ...{excluded: [{from: 0, to: 0.2}], segments: [{manoeuvre, from: 0.2, to: seconds}]},
  };
  const windows = Array.from({length: Math.floor(seconds / WINDOW_SECONDS)}, (_, index) => {
    const [from, to] = [index * WINDOW_SECONDS, (index + 1) * WINDOW_SECONDS];
    const part = values => values.slice(from * RATE, to * RATE + 1);
    const channel = (key, modelled) => ({time: part(run.time), measured: part(sensed[key]), modelled: part(modelled)});
    const channels = {yaw_rate: channel('yaw_rate', run.yawRate), ax: channel('ax', run.ax), ay: channel('ay', run.ay)};
    return {from, to, channels, motion: recordOf(Object.keys(run), key => Float64Array.from(part(run[key])))};
  });
  const values = {pose_x: -vehicle.lr, pose_y: 0, pose_yaw: 0, pose_latency: 0};
  return {recording, values, ballastMass: 0, windows, information: {c_alpha_f: 0.5, c_alpha_r: 0.5}};
}

function sampleParameters() {
  const reason = 'No log shows it.';
  const entries = PARAMETERS.filter(({name}) => !name.endsWith('_rear') || name === 'track_rear').map(
    ({name, typical, unit, group}) => {
      const value = vehicle[name] ?? (group === 'sensor' && /latency|pose_/.test(name) ? 0 : typical);
      if (name === 'steer_delay') return [name, {label: 'provisional', value: 0, unit, reason}];
      return [name, group === 'bench' ? {label: 'measured', value, unit} : {label: 'provisional', value, unit, reason}];
    },
  );
  return {
    ...Object.fromEntries(entries),
    c_alpha_f: {label: 'identified', value: 100, stddev: 5, unit: 'N/rad'},
    c_alpha_r: {label: 'identified', value: 150, stddev: 10, unit: 'N/rad'},
    mu_y0: {label: 'provisional', value: 0.9, unit: '1', at_least: 0.62, reason: 'The tyres never slid.'},
  };
}

/** All that `renderFitReport` takes. `text` goes wherever a user's words can. */
export function sampleFit({logs, heldOut = [], findings = [], text = 'sample'}) {
  const identification = {
    ...{format: 1, label: 'identified', simulated: true, drivetrain: DRIVETRAIN, driver: {}, findings},
    parameters: sampleParameters(),
    // prettier-ignore
    covariance: {names: ['c_alpha_f', 'c_alpha_r', 'mu_y0'], matrix: [[25, 40, 0], [40, 100, 0], [0, 0, 0.04]]},
    logs: logs.map(({recording: {name, sha256, fingerprint, simulated, duration, segments}}) => ({
      ...{name, sha256, fingerprint, simulated, seconds: duration, ballast_mass: 0},
      manoeuvres: segments.map(({manoeuvre}) => manoeuvre),
    })),
    next: [{manoeuvre: 'circle-to-slip', advice: 'Circle faster until it slides.', parameters: ['mu_y0']}],
  };
  const autocorrelation = Array.from({length: 20}, (_, lag) => 0.7 ** lag);
  const channels = Object.entries({yaw_rate: 'rad/s', ax: 'm/s²', ay: 'm/s²'}).map(([channel, unit]) => ({
    ...{channel, unit, rms: 0.02, autocorrelation, lagSeconds: 1 / RATE},
  }));
  const body = {length: 0.55, width: 0.3, ixx: 0.025, iyy: 0.05};
  const outcome = {identification, vehicle, body, logs, channels, slipVisited: {front: 0.1, rear: 0.05}};
  const session = {...emptySession(), provenance: {contributor: text, source: text, vehicle: text}};
  const car = {...carFromFit({...outcome, session, date: '2026-01-01'}), name: text};
  const validation =
    heldOut.length > 0
      ? validateCar(
          car,
          heldOut.map(log => log.recording),
        )
      : undefined;
  return {car, outcome, validation};
}
