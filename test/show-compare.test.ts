import {expect, test} from 'vitest';
import {fittedCar, identified, writtenCar} from './fitted-car.js';
import {cli, scratch} from './support.js';

test('show prints the label first, then each value with its label', async () => {
  const session = {provenance: {source: 'Red \u001B[31m text'}};
  const car = await writtenCar(fittedCar({session, identification: {simulated: true}}));
  const {stdout} = cli(['show', car]);
  expect(stdout).toMatch(/^IDENTIFIED {2}car \(simulated data\)/);
  expect(stdout).toMatch(/identified +c_alpha_f +120.0 ± 4.0 N\/rad/);
  expect(stdout).toMatch(/c_kappa, mu_y0.*: Not driven./);
  expect(stdout).not.toContain('\u001B');
  expect(JSON.parse(cli(['show', car, '--json']).stdout).parameters.mass).toEqual({
    label: 'measured',
    value: 3.6,
    stddev: 0.02,
    unit: 'kg',
  });
});

test("a set's name works as a car directory", () => {
  expect(cli(['show', 'reference']).stdout).toMatch(/^PROVISIONAL {2}reference, sponge on carpet.*c_alpha_f +420 N/s);
});

test('show refuses a folder that is no car', () => {
  expect(cli(['show', scratch()])).toMatchObject({status: 2, stderr: expect.stringContaining('has no car.yaml')});
});

test('compare judges a difference by both error bars, and a guess not at all', async () => {
  const bound = {label: 'provisional', value: 1.2, at_least: 1.1, reason: 'The limit was not reached.'};
  const [a, b] = await Promise.all(
    [
      {mu_y0: identified(0.8, 0.02), c_kappa: identified(300, 1), mu_x0: identified(0.9, 0.03)},
      {
        c_alpha_f: identified(131, 3),
        c_alpha_r: identified(169, 8),
        mu_y0: identified(0.8, 0.02),
        mu_y0_rear: identified(1, 0.02),
        mu_x0: bound,
      },
    ].map(estimates => writtenCar(fittedCar({estimates}))),
  );
  const {parameters, notes} = JSON.parse(cli(['compare', a, b, '--json']).stdout);
  expect(parameters).toMatchObject({
    c_alpha_f: {verdict: 'differs', difference: 11, stddev: 5},
    c_alpha_r: {verdict: 'agrees', difference: 19, stddev: 10},
    c_kappa: {verdict: 'unknown'},
    mu_y0: {verdict: 'agrees'},
    mu_y0_rear: {verdict: 'differs'},
    mu_x0: {verdict: 'differs'},
  });
  expect(notes).toEqual([expect.stringContaining('Both fits used the same log')]);
  expect(cli(['compare', a, b]).stdout).toMatch(
    /DIFFERS +c_alpha_f +identified +120.0 ± 4.0 +identified +131.0 ± 3.0 +\+11.0 ± 5.0/,
  );
  expect([b, a].map(other => cli(['compare', a, other, '--check']).status)).toEqual([1, 0]);
  expect(cli(['compare', a, 'nowhere'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nowhere does not exist'),
  });
});
