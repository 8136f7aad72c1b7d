import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {root, scratch} from '../../test/support.js';
import {loadStudy} from '../documents/study.js';
import {nodeHost} from '../node/host.js';
import {renderStudyPage} from '../report/study/page.js';
import {rms} from '../signal/statistics.js';
import {rigOf} from './rig.js';
import {casesOf} from './study-cases.js';
import {summarise} from './study-summary.js';
import {failedTrial} from './trial.js';

function studyOf(text) {
  const file = path.join(scratch(), 'study.yaml');
  fs.writeFileSync(file, `manoeuvres: [skidpad]\n${text}`);
  const study = loadStudy(nodeHost, file);
  return {study, cases: casesOf(study, rigOf())};
}

describe("a study's cases", () => {
  it.each(fs.readdirSync(path.join(root, 'studies')))('can be drawn from %s', name => {
    expect(
      casesOf({...loadStudy(nodeHost, path.join(root, 'studies', name)), samples: 4}, rigOf()).length,
    ).toBeGreaterThan(3);
  });

  it('are the same cars at every point of the grid', () => {
    const {cases} = studyOf(`samples: 2
grid: {imu.rate: [25, 50]}
random: {car.c_alpha_f: {log_uniform: [90, 200]}, car.c_alpha_r: {uniform: [1.5, 1.5], times: car.c_alpha_f}}`);
    const settings = cases.map(({trial}) => trial.rig.settings);
    expect(settings.map(each => each['imu.rate'])).toEqual([25, 50, 25, 50]);
    expect(settings.map(each => each['car.c_alpha_f'] === settings[0]['car.c_alpha_f'])).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(settings[2]['car.c_alpha_r']).toBe(1.5 * settings[2]['car.c_alpha_f']);
  });

  it('tell the fit only what household tools measure', () => {
    const sessions = studyOf('samples: 200').cases.map(({trial}) => trial.session);
    expect(rms(sessions.map(({car}) => car.bench.mass - 3.74)) / 0.02).toBeCloseTo(1, 0.5);
    expect(rms(sessions.map(({car}) => car.bench.izz / 0.055 - 1)) / 0.12).toBeCloseTo(1, 0.5);
    expect(sessions[0].fixed).toEqual({});
    expect(studyOf('bench: none').cases[0].trial.session.car.bench).toEqual({});
  });

  it.each([
    ['grid: {imu.rat: [1]}', /Did you mean imu.rate/],
    ['grid: {imu.rate: [50, 50]}', /lists a value twice/],
    ['random: {car.mass: {uniform: [3000, 4000]}}', /must be 0.5 to 15/],
    ['random: {car.mass: {}}', /needs one of uniform/],
    ['random: {car.mass: {uniform: [1, 2], times: weight}}', /not a numeric setting/],
    ['set: {imu.rate: 1}\ngrid: {imu.rate: [2]}', /more than one of/],
    ['expect: [{where: {imu.rate: 50}, coverage_2: {at_least: 0.9}}]', /not in the grid/],
    ['expect: [{coverage_2: {at_least: 95}}]', /Write 0.9 for 90%/],
    ['expect: [{parameter: sigma, identified: {at_least: 1}}]', /no parameter called/],
    ['samples: 10000\ngrid: {imu.rate: [1, 2, 3]}', /30000 cases/],
  ])('refuse %j', (text, message) => expect(() => studyOf(text)).toThrow(message));
});

describe("a study's summary", () => {
  const {study, cases} = studyOf(`name: <b>sums</b>
samples: 5
random: {imu.rate: {uniform: [20, 80]}}
parameters: [c_alpha_f, k_mu]
expect:
  - {parameter: c_alpha_f, identified: {at_least: 0.6}, coverage_2: {at_least: 0.9}}
  - {parameter: k_mu, rms_error: {at_most: 1}}
  - failed: {at_most: 0.2}`);
  const found = (value, stddev) => ({parameters: {c_alpha_f: {label: 'identified', value, stddev}}, findings: []});
  const bounded = {parameters: {c_alpha_f: {label: 'provisional', value: 900, at_least: 160}}, findings: []};
  const results = [found(153, 6), found(141, 6), found(165, 3), bounded, failedTrial('no-motion', 'It <i>stood</i>.')];
  const scored = cases.map((each, i) => ({...each, result: results[i]}));
  const summary = summarise(study, scored);

  it('scores the identified values against a truth of 150, and counts the rest', () => {
    const expected = {identified: 0.6, failed: 0.2, bias: 0.02, rms_error: Math.sqrt(0.014 / 3), error_bar: 0.04};
    const more = {coverage_1: 1 / 3, coverage_2: 2 / 3, worst: 5, bounds: 1, bounds_broken: 1};
    for (const [key, value] of Object.entries({...expected, ...more}))
      expect(summary.groups[0].parameters[0][key], key).toBeCloseTo(value, 9);
    expect(summary.groups.slice(1).map(({pooled}) => pooled.cases)).toEqual([2, 1, 2]);
  });

  it('does not meet an expectation of a value that was never identified', () => {
    expect(summary.expectations.map(({met}) => met)).toEqual([true, false, false, true]);
    expect(summary.passed).toBe(false);
  });

  it('keeps names as text on its page', async () => {
    const page = await renderStudyPage(summary, scored);
    expect(page).toContain('&lt;b&gt;sums');
    expect(page).not.toContain('<i>stood');
    expect(page.match(/class="plot"/g).length).toBeGreaterThanOrEqual(4);
  });
});
