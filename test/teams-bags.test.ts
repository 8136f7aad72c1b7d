// Whole fits of simulated bags that hold only what most teams record. The car is the parameter table's stock one.
import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {WEAVING, writeSimulatedBag} from '../scripts/simulated-bag.mjs';
import {corridor, HOKUYO} from '../scripts/simulated-scans.mjs';
import {cli, scratch} from './support.js';

const STEERING = {steer_gain: 1.15, steer_offset: 0.02, steer_delay: 0.04};
const TRUTH = {
  c_alpha_f: 150,
  c_alpha_r: 180,
  steer_gain: 1.15,
  steer_offset: 0.02,
  steer_delay: 0.04,
  speed_scale: 1.05,
};
const SESSION = 'car: {bench: {mass: 3.74, lf: 0.159, lr: 0.171, izz: 0.055}}\nfixed: {differential: open}\n';

const bag = (name, seconds, options) =>
  writeSimulatedBag(path.join(scratch(), `${name}.mcap`), seconds, {
    ...WEAVING,
    steering: STEERING,
    device: {...HOKUYO, beams: 541},
    ...options,
  });

function fit(logs, ...flags) {
  const folder = scratch();
  const [session, out] = ['session.yaml', 'car'].map(name => path.join(folder, name));
  fs.writeFileSync(session, SESSION);
  const {status, stdout, stderr} = cli(['fit', ...logs, '--car', session, '--out', out, ...flags]);
  expect(stderr).toBe('');
  expect(status).toBe(0);
  const read = name => fs.readFileSync(path.join(out, name), 'utf8');
  return {...JSON.parse(read('identification.json')), out, stdout, report: read('report.html')};
}

/** These are identified, and whatever is identified lies within three error bars of the truth. */
function expectFound({parameters}, names, changed = {}) {
  for (const name of names) expect(parameters[name], name).toMatchObject({label: 'identified'});
  for (const [name, truth] of Object.entries({...TRUTH, ...changed})) {
    const {label, value, stddev} = parameters[name] ?? {};
    if (label === 'identified') expect(Math.abs(value - truth), name).toBeLessThan(3 * stddev);
  }
}

const noise = random => 2 * (random() + random() + random() - 1.5);
const odometry = ({topic, motionAt, random}) =>
  topic('/odom', 'nav_msgs/msg/Odometry', at => ({
    twist: {twist: {linear: {x: 1.05 * motionAt(at, 'vx') + 0.01 * noise(random)}}},
  }));

describe('scans and commands alone', async () => {
  const log = await bag('laps', 25);

  test('are inspected, fitted and validated, and the report draws the scans', async () => {
    expect(JSON.parse(cli(['inspect', log, '--json']).stdout)).toMatchObject({
      usable: true,
      outlook: {possible: expect.arrayContaining(['c_alpha_f'])},
    });
    const result = fit([log]);
    expectFound(result, ['c_alpha_f', 'c_alpha_r', 'steer_gain', 'steer_offset']);
    expect(result.parameters.scan_x.value).toBeCloseTo(0.271, 1.7);
    expect(result.report).toContain('Scans of laps.mcap');
    expect(result.stdout).not.toContain('Corrected vesc.yaml');

    const unseen = await bag('unseen', 10, {steer: at => 0.15 * Math.sin(2 * at)});
    const {verdict, runs} = JSON.parse(cli(['validate', result.out, unseen, '--json']).stdout);
    expect(verdict).toBe('pass');
    expect(runs[0].read_with.scans).toBe(true);
    expect(runs[0].models[0].channels.yaw_rate.error).toBeLessThan(0.03);
  });

  test('are refused under --no-scans, by inspect and fit alike', () => {
    const {usable, findings} = JSON.parse(cli(['inspect', log, '--no-scans', '--json']).stdout);
    const {status, stderr} = cli(['fit', log, '--no-scans', '--out', path.join(scratch(), 'car')]);
    expect([usable, status]).toEqual([false, 2]);
    expect(stderr).toContain(findings[0].message);
  });

  test('share a fit with a log that has only positions', async () => {
    const topics = ({topic, motionAt, random}) => [
      topic('/gnss', 'geometry_msgs/msg/PointStamped', at => ({
        point: {x: motionAt(at - 0.05, 'x') + 0.01 * noise(random), y: motionAt(at - 0.05, 'y') + 0.01 * noise(random)},
      })),
    ];
    const positions = await bag('positions', 30, {topics, speed: at => Math.min(2 * at, 3 + Math.sin(at / 2))});
    expectFound(fit([positions]), ['steer_gain', 'steer_offset']);
    const both = fit([log, positions]);
    expectFound(both, ['c_alpha_f', 'c_alpha_r']);
    expect(both.parameters.pose_latency.value - both.parameters.scan_latency.value).toBeCloseTo(0.05, 1.5);
  });
});

test('a slow bag leads with the steering and the lines of vesc.yaml, and claims no tyre', async () => {
  const steer = at => 0.2 * Math.sign(Math.sin(1.3 * at)) + 0.08 * Math.sin(0.5 * at);
  const servo = ({topic}) =>
    topic('/sensors/servo_position_command', 'std_msgs/msg/Float64', at => ({data: 0.5 - steer(at)}));
  const result = fit([
    await bag('slow', 25, {speed: at => Math.min(at, 0.62), steer, topics: given => [given.scans(), servo(given)]}),
  ]);
  expectFound(result, ['steer_gain', 'steer_offset']);
  expect(result.label).toBe('provisional');
  const [gain, offset] = ['gain', 'offset'].map(key =>
    Number(new RegExp(`servo_${key}: (\\S+)`).exec(result.stdout)[1]),
  );
  expect(gain).toBeCloseTo(-1 / 1.15, 1.3);
  expect(offset).toBeCloseTo(0.5 + 0.02 / 1.15, 2.5);
  expect(result.stdout).toMatch(
    /calibrate the steering[^]*Corrected vesc.yaml[^]*most useful run to drive next\n {2}Drive a skidpad/,
  );
  expect(result.report).toMatch(/calibrate the steering[^]*servo_gain[^]*Do this next[^]*id="tyres"/);
});

test('a mux input that is not clipped gives where the steering stops', async () => {
  const steer = at => Math.tan(1.5 * Math.sin(1.2 * at) ** 3);
  const steering = {...STEERING, commandMin: -0.26, commandMax: 0.31};
  const result = fit([
    await bag('mux', 25, {speed: at => Math.min(2 * at, 1.7 + 0.5 * Math.sin(0.4 * at)), steer, steering}),
  ]);
  expectFound(result, ['steer_gain', 'steer_offset']);
  expect(result.command_limits).toEqual({min: expect.closeTo(-0.26, 1.7), max: expect.closeTo(0.31, 1.7)});
  expect(result.findings.filter(({severity}) => severity !== 'info').map(({code}) => code)).toEqual([
    'steering-clipped',
  ]);
});

test('a mux input that is far past the lock most of the time is not read as degrees', async () => {
  const steer = at => Math.max(-4, Math.min(4, 9 * Math.sin(1.5 * at)));
  const steering = {...STEERING, commandMin: -0.3, commandMax: 0.3};
  const log = await bag('bang-bang', 8, {speed: at => Math.min(2 * at, 1.5), steer, steering});
  const codes = JSON.parse(cli(['inspect', log, '--json']).stdout).findings.map(({code}) => code);
  expect(codes).toContain('steering-clipped');
  expect(codes).not.toContain('units');
});

test('along a bare corridor the wheels give the speed, and the scans the rest', async () => {
  const slalom = {
    steering: {...STEERING, steer_offset: 0},
    speed: at => Math.min(2 * at, 2.5),
    steer: at => (at < 2 ? 0 : 0.16 * Math.cos(Math.PI * (at - 2))),
  };
  const topics = given => [given.scans(), odometry(given)];
  const result = fit([await bag('corridor', 14, {...slalom, walls: () => corridor(9), topics})]);
  expect(result.findings).toContainEqual(expect.objectContaining({code: 'scan-degenerate', severity: 'warning'}));
  // The motion across a corridor is neither of the car's own speeds.
  expect(result.report.includes('speed, from the scans')).toBe(false);
  expect(result.report.includes('Yaw rate, from the scans')).toBe(true);
  expectFound(result, ['speed_scale'], {steer_offset: 0});
});

test('a log that a fit cannot cut into windows is not called usable', async () => {
  const log = await bag('cut', 12);
  const cuts = Array.from({length: 12}, (_, second) => `--exclude=${second}:${second + 0.5}`);
  const {usable, findings} = JSON.parse(cli(['inspect', log, ...cuts, '--json']).stdout);
  const {status, stderr} = cli(['fit', log, ...cuts, '--out', path.join(scratch(), 'car')]);
  expect([usable, status]).toEqual([false, 2]);
  expect(stderr).toContain(findings[0].message);
});

test("a command that only the odometry shows gives the tyres, and no gain that rests on the driver's wheelbase", async () => {
  const afterAWait = at => WEAVING.speed(Math.max(at - 1, 0));
  const odometry = ({topic}) =>
    topic('/odom', 'nav_msgs/msg/Odometry', at => {
      const speed = afterAWait(at);
      return {
        twist: {twist: {linear: {x: 1.05 * speed}, angular: {z: (1.05 * speed * Math.tan(WEAVING.steer(at))) / 0.25}}},
      };
    });
  const log = await bag('odometry', 25, {
    speed: afterAWait,
    commands: false,
    topics: given => [given.scans(), odometry(given)],
  });
  const result = fit([log]);
  expectFound(result, ['c_alpha_f', 'c_alpha_r', 'steer_offset']);
  expect(result.parameters.steer_gain).toMatchObject({
    label: 'provisional',
    reason: expect.stringMatching(/wheelbase/),
  });
});
