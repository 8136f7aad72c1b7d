import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {loadManoeuvre} from '../src/documents/manoeuvre.js';
import {withJobs} from '../src/host/host.js';
import {openLog} from '../src/logs/open-log.js';
import {nodeHost} from '../src/node/host.js';
import {writeOutputDirectory} from '../src/node/output.js';
import {TRIAL_TASK} from '../src/pipeline/trials.js';
import {median} from '../src/signal/statistics.js';
import {benchSession} from '../src/simulate/bench.js';
import {marginsOf} from '../src/simulate/margins.js';
import {seededRandom} from '../src/simulate/random.js';
import {changed, scheduleFor} from '../src/simulate/rig.js';
import {plannedCar} from '../src/workflows/plan-car.js';
import {writePlan} from '../src/workflows/plan.js';
import {lobedLap, numbersOf} from './export-support.js';
import {cli, fixture, scratch} from './support.js';

async function played(file) {
  const commands = [];
  const onMessage = (time, {header: {stamp}, drive}) =>
    commands.push({time, stamp: stamp.sec + stamp.nanosec / 1e9, steer: drive.steering_angle, speed: drive.speed});
  const contents = await (await openLog(nodeHost, file)).read(() => ({fields: ['header.stamp', 'drive'], onMessage}));
  return {commands, ...contents};
}

describe('slipx-id plan', () => {
  const out = path.join(scratch(), 'plan');
  const car = fixture('stock', 'session.yaml');
  let plan;
  beforeAll(() => {
    const flags = [
      '--manoeuvre',
      'skidpad,coastdown',
      '--rehearsals',
      '1',
      '--session',
      car,
      '--drive-topic',
      '/car1/drive',
      '--out',
      out,
      '--json',
    ];
    plan = JSON.parse(cli(['plan', '--space', '6,5 x 7 m', ...flags]).stdout);
  });

  it('says what fits, at which speeds, and what does not', () => {
    expect(plan.space).toEqual({length: 7, width: 6.5});
    expect(plan.logs.map(({name}) => name)).toEqual(['skidpad']);
    expect(plan.logs[0].runs[0].speed.held).toHaveLength(4);
    expect(plan.skipped).toMatchObject([{name: 'coastdown', why: 'no-room'}]);
    const sheet = fs.readFileSync(path.join(out, 'run-sheet.html'), 'utf8');
    for (const text of ['deadman', plan.skipped[0].message, 'runs/skidpad-circle-right.mcap', 'class="plot"'])
      expect(sheet).toContain(text);
    expect(/<h2[^>]*>(.*?)<\/h2>/.exec(sheet)[1]).toMatch(/skidpad/i);
  });

  it('words a ramp as a ramp, and steps as steps', () => {
    const flags = ['--manoeuvre', 'ramp-steer,circle-to-slip', '--rehearsals', '0', '--out', path.join(scratch(), 'p')];
    const {stdout} = cli(['plan', '--space', '30x30', ...flags]);
    expect(stdout).toMatch(/ramp-steer .* ramp from [\d.]+ to 0\.\d+ in [\d.]+ s +\d\.\d /);
    expect(stdout).toMatch(/circle-to-slip .* 0\.\d+ +ramp from [\d.]+ to \d\.\d in [\d.]+ s/);
  });

  it('writes stamped bags that are not marked as simulated, match the CSVs and end at a standstill', async () => {
    for (const {bag, csv} of plan.logs[0].runs) {
      const {commands, topics, simulated} = await played(path.join(out, bag));
      expect(simulated).toBe(false);
      expect(topics).toMatchObject([{name: '/car1/drive', type: 'ackermann_msgs/msg/AckermannDriveStamped'}]);
      expect(commands.at(-1).stamp).toBeCloseTo(commands.at(-1).time, 3);
      expect(commands.slice(-40).every(({speed}) => speed === 0)).toBe(true);
      const rows = fs.readFileSync(path.join(out, csv), 'utf8').trim().split('\n').slice(1);
      const gaps = rows.flatMap((row, i) => {
        const {time, steer, speed} = commands[i];
        return row.split(',').map((cell, column) => Math.abs(cell - [time - commands[0].time, steer, speed][column]));
      });
      expect([rows.length, Math.max(...gaps) < 1e-5]).toEqual([commands.length, true]);
    }
  });

  it('predicts the error bars of fits to its own bags, on a car and with noise that it has not seen', async () => {
    const runs = await Promise.all(plan.logs[0].runs.map(({bag}) => played(path.join(out, bag))));
    const schedule = {rate: 40, points: runs.flatMap(({commands}) => commands)};
    const rig = changed(plannedCar(car, {}).rig, {'car.c_alpha_f': 140, 'car.steer_gain': 1.04, 'car.mu_y0': 0.85});
    const fits = [];
    for (const seed of ['a', 'b']) {
      const session = benchSession(rig.settings, seededRandom(seed));
      fits.push(
        await TRIAL_TASK.start(withJobs(nodeHost, 1))({
          rig,
          session,
          seed,
          faults: [],
          logs: [{manoeuvre: 'skidpad', ballastMass: 0, schedule}],
        }),
      );
    }
    for (const name of loadManoeuvre(nodeHost, 'skidpad').determines.filter(each => each !== 'speed_scale')) {
      const ratio =
        plan.expected.find(each => each.name === name).stddev /
        median(fits.map(({parameters}) => parameters[name].stddev));
      expect(Math.abs(Math.log(ratio)), `${name}: ${ratio}`).toBeLessThan(Math.log(1.6));
    }
    expect(plan.expected.find(({name}) => name === 'k_mu').stddev).toBeNull();
  });

  it("undoes a fitted car's steering offset, and does not trust a friction that its fit never reached", () => {
    const fitted = path.join(scratch(), 'car');
    expect(cli(['fit', 'skidpad', fixture('stock', 'skidpad.mcap'), '--car', car, '--out', fitted]).status).toBe(0);
    const {rig, earlier} = plannedCar(fitted, {});
    expect(earlier.parameters.mu_y0.label).toBe('provisional');
    expect(rig.settings['car.mu_y0']).toBeLessThanOrEqual(0.9);
    const {points} = scheduleFor(loadManoeuvre(nodeHost, 'launch'), rig);
    // The fixture's truth: a gain of 1.0953 and an offset of -0.00426 rad.
    expect(Math.abs(1.0953 * points[100].steer - 0.00426)).toBeLessThan(marginsOf(earlier).steer_offset);
    expect(Math.max(...points.map(({speed}) => speed))).toBeCloseTo(5, 9);
  });

  it.each([
    [{manoeuvres: ['slalom']}, /no manoeuvre called/],
    [{car: 'nowhere'}, /does not exist/],
  ])('refuses %j and writes nothing', async (options, message) => {
    const refused = path.join(scratch(), 'plan');
    await expect(writePlan({space: {length: 9, width: 9}, out: refused, ...options})).rejects.toThrow(message);
    expect(fs.existsSync(refused)).toBe(false);
  });

  it.each([
    ['--space 2000x1200', /from 1 to 500.*in metres/s],
    ['--space 9x9 --target 5', /--target.*0.05 is 5%/s],
    ['--space 9x9 --target 60%', /--target.*0.001 to 0.5/s],
    ['--space 9x9 --target 3% --grip wet', /--grip.*0.2 to 2/s],
    ['--space 9x9 --top-speed 40', /--top-speed.*1.5 to 15 m\/s/s],
  ])('refuses %s and writes nothing', (flags, message) => {
    const refused = path.join(scratch(), 'plan');
    const {status, stderr} = cli(['plan', ...flags.split(' '), '--out', refused]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).toContain('[usage]');
    expect(fs.existsSync(refused)).toBe(false);
  });

  it('plans steered runs for a corridor, with a start for the way back, and no bag', async () => {
    const folder = path.join(scratch(), 'plan');
    const request = {space: {length: 30, width: 2}, manoeuvres: ['laps', 'launch'], rehearsals: 1, car, out: folder};
    const {logs, expected} = await writePlan(request);
    expect(logs).toMatchObject([
      {name: 'slalom', steered: true},
      {name: 'launch', steered: true},
    ]);
    for (const {
      starts: [there, back],
      csv,
    } of logs.flatMap(log => log.runs)) {
      expect([there.x + back.x, there.y + back.y, back.heading - there.heading]).toEqual(
        [30, 2, Math.PI].map(value => expect.closeTo(value, 1)),
      );
      const rows = numbersOf(fs.readFileSync(path.join(folder, csv), 'utf8')).slice(1);
      expect(rows.every(([x, y, speed]) => x > 0.3 && x < 29.7 && y > 0.3 && y < 1.7 && speed < 5.3)).toBe(true);
    }
    expect(fs.readdirSync(path.join(folder, 'runs')).filter(name => !name.endsWith('.csv'))).toEqual([]);
    for (const name of ['c_alpha_f', 'mu_y0'])
      expect(expected.find(value => value.name === name).relative).toBeLessThan(0.1);
  });

  it("plans laps of the team's own track at rising paces", async () => {
    const folder = scratch();
    const {x, y} = lobedLap();
    fs.writeFileSync(path.join(folder, 'track.csv'), Array.from(x, (_, i) => `${x[i]},${y[i]}\n`).join(''));
    const {logs} = await writePlan({
      track: path.join(folder, 'track.csv'),
      rehearsals: 0,
      out: path.join(folder, 'plan'),
    });
    const shares = logs[0].runs.map(({cornering}) => cornering / logs[0].runs[2].cornering);
    expect(shares).toEqual([0.45, 0.7, 0.95].map(pace => expect.closeTo(pace / 0.95, 1)));
    expect(logs[0].runs[0].start).toMatchObject({x: 15, y: 0});
  });

  it('never replaces a car, even by force', async () => {
    const folder = path.join(scratch(), 'car');
    await writeOutputDirectory(folder, new Map([['car.yaml', 'name: mine']]), {kind: 'car'});
    await expect(writePlan({space: {length: 9, width: 9}, out: folder, force: true})).rejects.toThrow(/holds a car/);
  });

  it('refuses a space that is one number', () => {
    expect(cli(['plan', '--space', '20'])).toMatchObject({status: 2, stderr: expect.stringContaining('--space 20x12')});
  });
});
