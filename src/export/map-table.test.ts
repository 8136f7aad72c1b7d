import {beforeAll, describe, expect, it} from 'vitest';
import {driveCorner, fittedCar, numbersOf, relativeError} from '../../test/export-support.js';
import {exportCar} from './export-car.js';

describe('map', () => {
  const car = fittedCar({layout: '2WD_rear', differential: 'spool', values: {steer_max: 0.2, relax_length: 0.05}});
  let name, text, rows;
  beforeAll(async () => {
    [[name, text]] = exportCar('map', car).files;
    rows = numbersOf(text);
  });
  const column = index => rows.slice(1).map(row => row[index]);

  it("has the controller's grid and nothing else", () => {
    expect(name).toBe('team-car_pacejka_lookup_table.csv');
    expect(text).toMatch(/^(((nan|[\d.e-]+),){65}(nan|[\d.e-]+)\n){61}$/);
    expect([rows[0][1], rows[0][33], rows[0][65]]).toEqual([0.5, 3.75, 7]);
    expect([1, 30, 31, 60].map(row => rows[row][0])).toEqual([0, 0.0966667, 0.1, 0.4]);
  });

  it('rises down each column, and is nan from the limit or the steering stop on', () => {
    for (let index = 1; index <= 65; index++) {
      const cells = column(index);
      const end = cells.findIndex(Number.isNaN);
      expect(end).toBeGreaterThan(10);
      expect(rows[end][0]).toBeLessThanOrEqual(0.2);
      expect(cells.slice(1, end).every((cell, i) => cell > cells[i])).toBe(true);
      expect(cells.slice(end).every(Number.isNaN)).toBe(true);
    }
  });

  it('gives the controller the steering for the acceleration that it asks for', () => {
    // prettier-ignore
    for (const [index, wanted] of [[11, 0.6], [26, 2], [46, 4], [65, 5]]) {
      const cells = column(index);
      const above = cells.findIndex(cell => cell > wanted);
      const share = (wanted - cells[above - 1]) / (cells[above] - cells[above - 1]);
      const steer = rows[above][0] + share * (rows[above + 1][0] - rows[above][0]);
      const {yawRate, vx} = driveCorner(car.vehicle, rows[0][index], steer);
      expect(relativeError(yawRate * vx, wanted)).toBeLessThan(0.003);
    }
  });
});
