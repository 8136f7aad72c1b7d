import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {readJsonDocument} from '../src/documents/read-document.js';
import {nodeHost} from '../src/node/host.js';
import {stddevsOff} from './skid-steer-support.js';
import {cli, fixture, scratch} from './support.js';

const GEOMETRY = ['--wheel-radius', '0.1', '--wheel-separation', '0.4'];

describe('slipx-id simulate skid-steer, then fit skid-steer', () => {
  const cwd = scratch();
  const written = name => path.join(cwd, 'fitted_robot', name);
  let truth, run, fit;
  beforeAll(() => {
    ({truth} = JSON.parse(
      cli(['simulate', 'skid-steer', '--track', '0.7', '--out', '<i>.mcap', '--json'], {cwd}).stdout,
    ));
    run = cli(['fit', 'skid-steer', '<i>.mcap', ...GEOMETRY], {cwd});
    fit = readJsonDocument(nodeHost, written('skid-steer.json'), 'skid-steer');
  });

  it('finds the robot, and says that it is simulated', () => {
    expect(run.stdout).toMatch(/^IDENTIFIED .*\(simulated data\)/);
    expect(fit).toMatchObject({simulated: true, findings: []});
    const off = Object.values(stddevsOff(fit, truth));
    expect(off.filter(z => Math.abs(z) < 3.5)).toHaveLength(5);
  });

  it('gives diff_drive_controller multipliers with which the robot does as it is told', () => {
    const text = fs.readFileSync(written('diff_drive_controller.yaml'), 'utf8');
    const p = parse(text).diff_drive_controller.ros__parameters;
    const [speed, yawRate] = [0.5, 0.8];
    const half = (yawRate * p.wheel_separation_multiplier * p.wheel_separation) / 2;
    const left = ((speed - half) / (p.left_wheel_radius_multiplier * p.wheel_radius)) * 0.1 * truth.left_scale;
    const right = ((speed + half) / (p.right_wheel_radius_multiplier * p.wheel_radius)) * 0.1 * truth.right_scale;
    expect((left + right) / 2).toBeCloseTo(speed, 2);
    expect((right - left) / truth.track).toBeCloseTo(yawRate, 2);
    expect(text).toContain('simulated data');
  });

  it("writes a report with charts and the replay, in which the log's name stays text", () => {
    const page = fs.readFileSync(written('report.html'), 'utf8');
    expect(page.match(/class="plot"/g)).toHaveLength(10);
    expect(page).toContain('class="replay"');
    expect(page).toContain('<h1>&lt;i&gt;.mcap</h1>');
  });

  it("refuses a car's log, and millimetres", () => {
    const empty = scratch();
    const car = cli(['fit', 'skid-steer', fixture('stock', 'skidpad.mcap'), ...GEOMETRY], {cwd: empty});
    expect([car.status, fs.readdirSync(empty)]).toEqual([2, []]);
    expect(car.stderr).toMatch(/signal-missing.*JointState/);
    expect(cli(['fit', 'skid_steer', 'x.mcap', '--wheel-radius', '100']).stderr).toMatch(/0.005 to 1 metres/);
  });
});

describe('the commands that share a first word with the skid-steer ones', () => {
  it.each([
    [['fit', 'skidpad', 'absent.mcap'], /absent.mcap/],
    [['fit', 'absent.mcap'], /absent.mcap/],
    [['simulate', 'skidpad', '--out', 'log.txt'], /log.txt does not say which format/],
  ])("still reach the car's: %j", (args, refusal) => {
    const {status, stderr} = cli(args);
    expect(status).toBe(2);
    expect(stderr).toMatch(refusal);
    expect(stderr).not.toMatch(/not found|wheel-radius/);
  });
});
