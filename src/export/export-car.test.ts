import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {fittedCar, numbersOf, skidpadCar} from '../../test/export-support.js';
import {exportCar, exportTargetNamed} from './export-car.js';
import {floatText} from './yaml-text.js';

describe('exportCar', () => {
  it('names the provisional values that a file rests on, and no others', async () => {
    const car = fittedCar({values: {mu_y0_rear: 0.9}, provisional: ['mu_y0_rear', 'izz', 'relax_length']});
    const {files, provisional} = exportCar('f1tenth_gym', car);
    expect(provisional).toEqual([
      {name: 'mu_y0_rear', reason: 'Nothing showed mu_y0_rear.'},
      {name: 'izz', reason: 'Nothing showed izz.'},
    ]);
    expect(files.get('f1tenth_gym.yaml')).toContain('not measured or identified: mu_y0_rear, izz.');
  });

  it('vouches for no more of a foreign car than its provenance does', async () => {
    const car = {...fittedCar(), identification: undefined};
    car.provenance.residuals = {c_alpha_f: {value: 120, stddev: 4}};
    const names = exportCar('f1tenth_gym', car).provisional.map(({name}) => name);
    expect(names).toContain('c_alpha_r');
    expect(names).not.toContain('c_alpha_f');
  });

  it('states no more grip in any file than the logs reached', () => {
    const files = target => [...exportCar(target, skidpadCar()).files.values()];
    expect(parse(files('f1tenth_gym')[0])).toMatchObject({mu: expect.closeTo(4 / 9.80665, 5), a_max: 2, v_max: 6});
    expect(parse(files('f1tenth_simulator')[0])).toMatchObject({max_accel: 2, max_decel: 3, max_speed: 6});
    expect(parse(files('forzaeth')[2])).toMatchObject({a_max: 2, a_min: -3, v_max: 6});
    const cells = numbersOf(files('map')[0])
      .slice(1)
      .flatMap(row => row.slice(1).filter(Number.isFinite));
    expect(Math.max(...cells)).toBeCloseTo(4, 1);
    expect(Math.max(...cells)).toBeLessThanOrEqual(4);
    expect(files('python')[0]).toMatch(/'mu_y0': 0.407886,/);
  });

  it('gives nothing to drive on for a car with no grip shown, unless the guess is asked for', () => {
    const car = skidpadCar({reached: undefined});
    for (const target of ['tum', 'forzaeth', 'map', 'python'])
      expect(() => exportCar(target, car)).toThrow(/--best-guess/);
    for (const exported of [exportCar('tum', car, {bestGuess: true}), exportCar('f1tenth_gym', car)])
      expect(exported).toMatchObject({
        label: 'provisional',
        caveats: [expect.stringContaining('is a guess'), expect.anything()],
      });
  });

  it('gives SlipX 0.2.0 a car of a size that it loads, and says so', () => {
    const {files, notes} = exportCar('slipx', {
      ...skidpadCar(),
      body: {length: 0.4, width: 0.3, ixx: 0.025, iyy: 0.06},
    });
    expect(parse(files.get('dynamics.yaml'))).toMatchObject({
      schema_version: '0.2.0',
      geometry: {length: 0.454, width: 0.3},
    });
    expect(notes.join(' ')).toContain("not the car's 0.4 m");
  });

  it('says when the data was simulated', async () => {
    const text = async simulated => exportCar('vesc', fittedCar({simulated})).files.get('vesc.yaml');
    expect(await text(true)).toContain('simulated data');
    expect(await text(false)).not.toContain('simulated');
  });

  it("keeps a car's name inside the comment", async () => {
    const text = exportCar('vesc', fittedCar({name: 'a\nb: 1\u2028c: 2\u0085d: 3'})).files.get('vesc.yaml');
    expect(Object.keys(parse(text))).toEqual(['/**']);
    expect(text).toMatch(/^[ -~\n]*$/);
  });

  it('refuses an option that the target would ignore, and an unknown target', async () => {
    expect(() => exportCar('map', fittedCar(), {vMax: 5})).toThrow(/--v-max does not apply to map/);
    expect(exportTargetNamed('gym')).toBe('f1tenth_gym');
    expect(exportTargetNamed('F1TENTH-gym')).toBe('f1tenth_gym');
    expect(() => exportTargetNamed('carla')).toThrow(/Choose one of/);
  });

  it("writes every number in PyYAML's form of a float", () => {
    const property = fc.property(fc.double({min: -1e30, max: 1e30, noNaN: true}), value => {
      expect(floatText(value)).toMatch(/^-?\d+\.\d+(e[-+]\d+)?$/);
      expect(Math.abs(Number(floatText(value)) - value)).toBeLessThanOrEqual(1e-5 * Math.abs(value));
    });
    fc.assert(property, {seed: 1});
  });
});
