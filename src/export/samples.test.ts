import {describe, expect, it} from 'vitest';
import {numbersOf, skidpadCar} from '../../test/export-support.js';
import {relate} from '../signal/rough-statistics.js';
import {exportCar} from './export-car.js';

describe('samples', () => {
  const covariance = {
    names: ['c_alpha_f', 'c_alpha_r'],
    matrix: [
      [1.44, 1.68],
      [1.68, 3.0625],
    ],
  };
  const car = skidpadCar({covariance, provisional: ['mu_y0', 'relax_length']});
  car.identification.parameters.mu_y0.at_least = 0.9;
  const text = options => exportCar('samples', car, options).files.get('samples.csv');
  const drawn = text({count: 2000});
  const rows = numbersOf(drawn).slice(1);
  const header = drawn.split('\n')[0].split(',');
  const column = name => rows.map(row => row[header.indexOf(name)]);

  it('has the error bars and the correlations of the fit', () => {
    const {meanX, spreadX, correlation} = relate(column('c_alpha_f'), column('c_alpha_r'));
    expect(meanX).toBeCloseTo(120, 0);
    expect(spreadX).toBeCloseTo(1.2, 1);
    expect(correlation).toBeCloseTo(0.8, 1);
  });

  it("gives a provisional value its prior's spread, inside what the logs showed", () => {
    const logarithms = column('relax_length').map(Math.log);
    expect(relate(logarithms, logarithms).spreadX).toBeCloseTo(0.6, 1);
    expect(Math.min(...column('mu_y0'))).toBeGreaterThan(0.9);
    expect(column('mu_y0_rear')).toEqual(column('mu_y0'));
  });

  it('draws the same cars from the same seed, however many', () => {
    expect(drawn.startsWith(text({count: 3}))).toBe(true);
    expect(text({count: 3, seed: 2})).not.toBe(text({count: 3}));
  });
});
