import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {carFiles} from '../src/documents/car-files.js';
import {writeOutputDirectory} from '../src/node/output.js';
import {fittedCar} from './export-support.js';
import {cli, describeWithShared, scratch, shared} from './support.js';

describe('slipx-id export', () => {
  let car;
  beforeAll(async () => {
    car = path.join(scratch(), 'car');
    await writeOutputDirectory(car, carFiles(fittedCar({simulated: true, provisional: ['steer_offset']})), {
      kind: 'car',
    });
  });

  it('writes the file, and names provisional values and simulated data on stderr', () => {
    const cwd = scratch();
    const {status, stdout, stderr} = cli(['export', 'vesc', car, '--driven-servo-gain', '-1.1', '--json'], {cwd});
    expect(status).toBe(0);
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({target: 'vesc', simulated: true, files: ['vesc.yaml']});
    expect(result.values.steering_angle_to_servo_gain).toBe(-1);
    expect(parse(fs.readFileSync(path.join(cwd, 'vesc.yaml'), 'utf8'))['/**'].ros__parameters).toEqual(result.values);
    expect(stderr).toMatch(/simulated data[^]*steer_offset: Nothing showed/);
  });

  it('writes neither of two files where one is in the way', () => {
    const out = scratch();
    fs.writeFileSync(path.join(out, 'ax_max_machines.csv'), 'theirs');
    const {status, stderr} = cli(['export', 'tum', car, '--out', out]);
    expect([status, fs.readdirSync(out)]).toEqual([2, ['ax_max_machines.csv']]);
    expect(stderr).toContain('--force');
  });

  it('never replaces the base file', () => {
    const base = path.join(scratch(), 'vesc.yaml');
    const text = 'speed_to_erpm_gain: 1\nsteering_angle_to_servo_gain: 1\nsteering_angle_to_servo_offset: 1\n';
    fs.writeFileSync(base, text);
    const {status, stderr} = cli(['export', 'vesc', car, '--base', base, '--out', base, '--force']);
    expect([status, fs.readFileSync(base, 'utf8')]).toEqual([2, text]);
    expect(stderr).toContain('output-is-input');
  });
});

describeWithShared('slipx-id export of a car that we did not fit', () => {
  it("gives the gym SlipX's reference car, as provisional", () => {
    const out = path.join(scratch(), 'gym.yaml');
    const {stdout, stderr} = cli(['export', 'f1tenth_gym', shared('slipx-format', 'reference-car'), '--out', out]);
    expect(stdout).toMatch(/^PROVISIONAL/);
    expect(stderr).toMatch(/c_alpha_f.*provisional/);
    expect(parse(fs.readFileSync(out, 'utf8'))).toMatchObject({m: 3.5, I: 0.05, s_max: 0.4});
  });
});
