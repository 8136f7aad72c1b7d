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
import {cli, fixture, scratch} from './support.js';

async function played(file) {
  const commands = [];
  const onMessage = (time, {drive}) => commands.push({time, steer: drive.steering_angle, speed: drive.speed});
  const contents = await (await openLog(nodeHost, file)).read(() => ({fields: ['drive'], onMessage}));
  return {commands, ...contents};
}

describe('slipx-id plan', () => {
  const out = path.join(scratch(), 'plan');
  const car = fixture('stock', 'session.yaml');
  let plan;
  beforeAll(() => {
    const flags = ['--manoeuvre', 'skidpad,coastdown', '--rehearsals', '1', '--car', car, '--out', out, '--json'];
    plan = JSON.parse(cli(['plan', '--space', '6,5 x 7 m', ...flags]).stdout);
  });

  it('says what fits, at which speeds, and what does not', () => {
    expect(plan.space).toEqual({length: 7, width: 6.5});
    expect(plan.logs.map(({name}) => name)).toEqual(['skidpad']);
    expect(plan.logs[0].runs[0].speed.held).toHaveLength(4);
    expect(plan.skipped).toMatchObject([{name: 'coastdown', why: 'no-room'}]);
    const sheet = fs.readFileSync(path.join(out, 'run-sheet.html'), 'utf8');
    for (const text of ['deadman', plan.skipped[0].message, 'runs/skidpad-circle-right.mcap', '<svg class="chart'])
      expect(sheet).toContain(text);
  });

  it('writes bags of /drive that are not marked as simulated, match the CSVs and end at a standstill', async () => {
    for (const {bag, csv} of plan.logs[0].runs) {
      const {commands, topics, simulated} = await played(path.join(out, bag));
      expect(simulated).toBe(false);
      expect(topics).toMatchObject([{name: '/drive', type: 'ackermann_msgs/msg/AckermannDriveStamped'}]);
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
    [{space: {length: 2000, width: 1200}}, /in metres/],
    [{target: 5}, /0.05 is 5%/],
    [{manoeuvres: ['slalom']}, /no manoeuvre called/],
    [{car: 'nowhere'}, /does not exist/],
  ])('refuses %j and writes nothing', async (options, message) => {
    const refused = path.join(scratch(), 'plan');
    await expect(writePlan({space: {length: 9, width: 9}, out: refused, ...options})).rejects.toThrow(message);
    expect(fs.existsSync(refused)).toBe(false);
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
