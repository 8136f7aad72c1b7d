import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {fittedCar} from '../../test/export-support.js';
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
    expect(files.get('f1tenth_gym.yaml')).toContain('vouches for: mu_y0_rear, izz.');
  });

  it('vouches for no more of a foreign car than its provenance does', async () => {
    const car = {...fittedCar(), identification: undefined};
    car.provenance.residuals = {c_alpha_f: {value: 120, stddev: 4}};
    const names = exportCar('f1tenth_gym', car).provisional.map(({name}) => name);
    expect(names).toContain('c_alpha_r');
    expect(names).not.toContain('c_alpha_f');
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
    expect(() => exportCar('map', fittedCar(), {vMax: 5})).toThrow(/--v-max means nothing to map/);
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
