import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {cli, scratch} from './support.js';

describe('slipx-id study', () => {
  const cwd = scratch();
  const read = name => fs.readFileSync(path.join(cwd, 'small-results', name), 'utf8');
  const study = (...flags) => cli(['study', 'small.yaml', ...flags], {cwd});
  const write = (rate, expectation) =>
    fs.writeFileSync(
      path.join(cwd, 'small.yaml'),
      `manoeuvres: [skidpad]
set: {imu.rate: ${rate}}
grid: {fault: [none, 'gyro:zero@999', 'odom:scale=1.2@5']}
expect: [${expectation}]`,
    );

  it('records a failed case, meets its expectation, and resumes to the same result on one thread', () => {
    write(50, '{parameter: c_alpha_f, where: {fault: none}, identified: {at_least: 1}, rms_error: {at_most: 0.25}}');
    const first = study('--jobs', '3', '--json');
    expect(first.status).toBe(0);
    expect(JSON.parse(first.stdout)).toMatchObject({
      simulated: true,
      cases: 3,
      failures: [{case: 2, code: 'bad-fault'}],
    });
    const whole = ['cases.csv', 'scores.csv'].map(read);

    // As a power loss leaves it: one case done, and half a line.
    const journal = read('journal.jsonl');
    fs.writeFileSync(path.join(cwd, 'small-results', 'journal.jsonl'), journal.slice(0, journal.indexOf('\n') + 40));
    write(50, '{failed: {at_most: 0}}');
    const second = study('--jobs', '1');
    expect(second.status).toBe(1);
    expect(second.stderr).toContain('Resuming: small-results holds 1 of the 3 cases already.');
    expect(second.stdout).toMatch(/3 cases, 1 failed, 1 resumed[^]*NOT MET: failed cases is 0.333/);
    expect([read('cases.csv'), read('scores.csv'), read('journal.jsonl')]).toEqual([whole[0], whole[1], journal]);
  });

  it("does not mix its cases with another study's", () => {
    write(100, '');
    const before = read('journal.jsonl');
    expect(study()).toMatchObject({status: 2, stderr: expect.stringContaining('Add --force to start again')});
    expect(read('journal.jsonl')).toBe(before);
  });
});
