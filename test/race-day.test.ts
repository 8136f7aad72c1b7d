// A refit between heats, and what is made from it.
import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {carFiles} from '../src/documents/car-files.js';
import {correctedDriver} from '../src/export/vesc.js';
import {writeOutputDirectory} from '../src/node/output.js';
import {validateCar} from '../src/validate/validate-car.js';
import {vehicleFromValues} from '../src/domain/vehicle-values.js';
import {valuesOfEstimates} from '../src/domain/estimate.js';
import {fittedCar, lobedLap, skidpadCar} from './export-support.js';
import {codes, expectIdentified, fit, simulatedCar} from './simulated-car.js';
import {cli, scratch} from './support.js';

const TRUTH = {mu_y0: 0.8, mu_x0: 0.8, steer_gain: 1.15, steer_offset: 0.02};
const carOf = identification => ({
  ...fittedCar(),
  identification,
  vehicle: vehicleFromValues(valuesOfEstimates(identification.parameters), identification.drivetrain),
});

describe('a refit between heats', () => {
  const first = simulatedCar(TRUTH);
  let earlier, corrected, laps;
  beforeAll(async () => {
    earlier = await fit(first.session, [await first.drive('circle-to-slip')]);
    // The same servo and linkage, behind the exported vesc.yaml.
    const {steering_angle_to_servo_gain: gain, steering_angle_to_servo_offset: offset} = correctedDriver(
      carOf(earlier),
      {},
    ).values;
    const perServo = TRUTH.steer_gain / -1.2135;
    const steering = {steer_gain: perServo * gain, steer_offset: TRUTH.steer_offset + perServo * (offset - 0.5304)};
    corrected = simulatedCar({...TRUTH, ...steering}, {'servo.gain': gain, 'servo.offset': offset});
    laps = await corrected.drive('laps');
  });

  it("converts to the driver's new settings, and keeps the friction", async () => {
    const refit = await fit(first.session, [laps], earlier);
    expect(codes(refit)).not.toContain('floor-changed');
    expect(refit.findings.find(({code}) => code === 'driver-changed').severity).toBe('info');
    expectIdentified(refit, corrected.truth, ['mu_y0', 'c_alpha_f', 'steer_gain', 'steer_offset']);
    expect(refit.parameters.steer_gain.value).toBeCloseTo(1, 1);
    expect(refit.floor.summary).toMatch(/too gentle to show whether.*--surface/);
    expect(refit.reached.cornering).toBe(earlier.reached.cornering);
  });

  it('finds the new settings itself where the log has no servo topic', async () => {
    const refit = await fit(first.session, [{...laps, recording: {...laps.recording, driver: {}}}], earlier);
    expect(codes(refit)).not.toContain('floor-changed');
    expect(refit.findings.find(({code}) => code === 'driver-changed').severity).toBe('warning');
    expectIdentified(refit, corrected.truth, ['mu_y0', 'steer_gain', 'steer_offset']);
    expect(refit.driver).toEqual({});
  });

  it('validates the earlier car on a log with the new settings', () => {
    const error = log =>
      validateCar(carOf(earlier), [log], {compare: false}).scores.runs[0].models[0].channels.yaw_rate.error;
    expect(error(laps.recording)).toBeLessThan(0.1);
    expect(error({...laps.recording, driver: {}})).toBeGreaterThan(0.2);
  });

  it('says by how much the grip has changed on a new floor', async () => {
    const dusty = simulatedCar({...TRUTH, mu_y0: 0.64, mu_x0: 0.64});
    const {floor, reached} = await fit(first.session, [await dusty.drive('circle-to-slip')], earlier, {
      isNewFloor: true,
    });
    expect(floor.summary).toMatch(/^Grip is down (19|20|21)% ± \d/);
    expect(Math.abs(floor.grip_change.value + 0.2)).toBeLessThan(2 * floor.grip_change.stddev);
    expect(reached.cornering).toBeLessThan(0.64 * 9.81);
  });

  it('carries no grip over to a new floor whose laps were gentle', async () => {
    const {floor, parameters, reached} = await fit(first.session, [laps], earlier, {isNewFloor: true});
    expect(floor.summary).toMatch(/friction of this floor is not identified.*too gently/);
    expect(parameters.mu_y0.label).toBe('provisional');
    expect(reached.cornering).toBeLessThan(0.9 * earlier.reached.cornering);
  });
});

describe('on the command line', () => {
  const cwd = scratch();
  const run = (...words) => cli(words, {cwd});
  beforeAll(async () => {
    await writeOutputDirectory(path.join(cwd, 'car'), carFiles(skidpadCar()), {kind: 'car'});
    const {x, y} = lobedLap();
    fs.writeFileSync(path.join(cwd, 'line.csv'), `x,y\n${Array.from(x, (_, i) => `${x[i]},${y[i]}\n`).join('')}`);
  });

  it('pace gives the speed on a circle, and writes nothing', () => {
    expect(JSON.parse(run('pace', 'car', '--radius', '4', '--json').stdout).speed).toBeCloseTo(4, 5);
    expect(fs.existsSync(path.join(cwd, 'pace'))).toBe(false);
  });

  it('pace writes a line with its speeds and a map, and leads with the caveat', () => {
    expect(run('pace', 'car', 'line.csv').stdout).toMatch(
      /^IDENTIFIED.*\nCornering is limited to 4.0[^]*A lap of 8\d.\d m takes/,
    );
    expect(fs.readFileSync(path.join(cwd, 'pace', 'line.csv'), 'utf8')).toMatch(/^x,y,vx_mps\n15,0,\d\.\d{4}\n/);
    expect(fs.readFileSync(path.join(cwd, 'pace', 'pace.html'), 'utf8')).toContain('The line, by speed');
    expect(run('pace', 'car', 'line.csv')).toMatchObject({status: 2, stderr: expect.stringContaining('output-exists')});
  });

  it('export all writes what the car can give, and names the rest', () => {
    const {exports, skipped} = JSON.parse(run('export', 'all', 'reference', '--json').stdout);
    expect(exports.map(({target}) => target)).toEqual(fs.readdirSync(path.join(cwd, 'exports')));
    expect(skipped.map(({target, code}) => `${target} ${code}`)).toContain('tum no-grip-shown');
  });

  it('validate follows fit, and export scores each model on the same logs', () => {
    run('simulate', 'laps', '--out', 'laps.csv');
    expect(
      run(
        'fit',
        'laps.csv',
        '--hold-out',
        '40%',
        '--column',
        'yaw_rate=yaw_rate',
        '--column',
        'ay=ay',
        '--out',
        'fitted',
      ).status,
    ).toBe(0);
    const {runs} = JSON.parse(run('validate', 'fitted', '--json').stdout);
    const [gym] = JSON.parse(run('export', 'gym', 'fitted', '--json').stdout).scores;
    expect(gym.fitted).toBe(runs[0].models[0].channels.yaw_rate.error);
    expect(gym.exported).toBeGreaterThan(2 * gym.fitted);

    // Another logger's headers: one is named, and one of the fit's is not there.
    run('simulate', 'step-steer', '--out', 'other.csv');
    const text = fs.readFileSync(path.join(cwd, 'other.csv'), 'utf8');
    fs.writeFileSync(path.join(cwd, 'other.csv'), text.replace('yaw_rate,ax,ay', 'W,ax,accel_y'));
    const other = JSON.parse(
      run('validate', 'fitted', 'other.csv', '--column', 'yaw_rate=W', '--out', 'other', '--json').stdout,
    );
    expect(other.runs[0]).toMatchObject({yaw_rate_from: 'gyro', read_with: {columns: {yaw_rate: 'W'}}});
  });

  it("export forzaeth replaces the stack's link, and not the archive that it points to", () => {
    const folder = path.join(cwd, 'NUC2', 'pacejka', 'asphalt');
    fs.mkdirSync(folder, {recursive: true});
    fs.writeFileSync(path.join(folder, 'archived.yaml'), 'theirs');
    fs.symlinkSync('archived.yaml', path.join(folder, 'default.yaml'));
    expect(run('export', 'forzaeth', 'car', '--out', 'NUC2', '--force').status).toBe(0);
    expect(['archived.yaml', 'default.yaml'].map(name => fs.readFileSync(path.join(folder, name), 'utf8'))).toEqual([
      'theirs',
      expect.stringContaining('Bf:'),
    ]);
    expect(JSON.parse(run('export', 'forzaeth', 'car', '--out', 'one.txt', '--json').stdout).files).toEqual([
      'one.txt',
    ]);
  });

  it('compare takes more than two cars', () => {
    const {stdout} = run('compare', 'car', 'reference', 'dart');
    expect(stdout).toMatch(/A +B +C +B - A +C - A[^]*C against A: /);
  });
});
