import pageScript from '#page-script';
import {describe, expect, it} from 'vitest';
import {SAMPLE_MANOEUVRES, sampleFit, sampleLog} from '../../test/report-sample.js';
import {paceOf} from '../pace/pace.js';
import {propagatedStddev} from './car/uncertainty.js';
import {renderStillPage} from './chart/still.js';
import {renderFitReport} from './fit-report.js';
import {handlingCharts, understeerGradient} from './fit/handling.js';
import {fittedTracks} from './fit/runs.js';
import {strongestCorrelations} from './fit/uncertainty.js';
import {renderPage} from './page.js';
import {validationPage} from './validation-report.js';

const renderValidationReport = report => renderPage(validationPage(report));
const skidpad = sampleLog('skidpad.mcap', 'skidpad');
const laps = sampleLog('laps.mcap', 'laps');
const heldOut = sampleLog('unseen.mcap', 'laps', 9);
const fit = sampleFit({logs: [skidpad, laps], heldOut: [heldOut]});

const words = page => page.replace(/<(style|script).*?<\/\1>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');
const chartCount = page => page.split('class="plot"').length - 1;
const firstScreen = page => words(page.slice(0, page.indexOf('</header>')));
const ownSize = page => page.length - pageScript.code.length;

describe('what is worked out for the report', () => {
  it('has the understeer gradient of the textbook, with its correlated error', () => {
    const massPerLength = 4 / 0.33;
    const [front, rear] = [-0.18 / 100 ** 2, 0.15 / 150 ** 2];
    expect(understeerGradient(fit.outcome)).toEqual({
      value: expect.closeTo(massPerLength * (0.18 / 100 - 0.15 / 150), 6),
      stddev: expect.closeTo(massPerLength * Math.sqrt(25 * front ** 2 + 2 * 40 * front * rear + 100 * rear ** 2), 6),
    });
  });

  it('draws gentle corners on that gradient', () => {
    const {x, y} = handlingCharts(sampleFit({logs: [skidpad]}).outcome, true)[0].layers[0];
    expect(y[2] / x[2] / understeerGradient(fit.outcome).value).toBeCloseTo(1, 0.5);
  });

  it('draws no band narrower than the printed error bar', () => {
    const {vehicle, identification} = structuredClone(fit.outcome);
    identification.parameters.c_alpha_f.stddev = 8;
    const quantities = car => [car.c_alpha_f, car.tyre_rear.mu_y0];
    expect(propagatedStddev(vehicle, identification, quantities)).toEqual([expect.closeTo(8), expect.closeTo(0.2)]);
  });

  it('ranks correlations', () => {
    expect(strongestCorrelations(fit.outcome.identification)).toEqual([
      {names: ['c_alpha_f', 'c_alpha_r'], value: 0.8},
    ]);
  });

  it("keeps a perfect model's ghost on the car, although the pose is of the rear axle", () => {
    const {measured, ghost} = fittedTracks(laps);
    const apart = ghost.x.map((x, index) => Math.hypot(x - measured.x[index], ghost.y[index] - measured.y[index]));
    expect(Math.max(...apart)).toBeLessThan(0.01);
  });
});

describe('the fit report', () => {
  it('opens with the label, an assumed chassis and simulated data, and never says validated of them', () => {
    const findings = [{code: 'stock-chassis', severity: 'warning', message: 'No car was given.'}];
    const text = words(renderFitReport(sampleFit({logs: [skidpad], heldOut: [heldOut], findings})));
    expect(text).toMatch(
      /identified simulated Passed on simulated data.*Simulated data\..*Warning\. No car was given\. Both cornering/,
    );
    expect(text).toContain('c_alpha_f 100.0 ± 5.0 N/rad identified');
    expect(text).toContain('Circle faster until it slides.');
    expect(text).not.toMatch(/[Vv]alidated|NaN|undefined/);
  });

  it('derives nothing from a stiffness that is not identified', () => {
    const gentle = sampleFit({logs: [skidpad]});
    gentle.car.identification.parameters.c_alpha_r = {
      label: 'provisional',
      value: 150,
      unit: 'N/rad',
      reason: 'Too slow.',
    };
    const text = words(renderFitReport(gentle));
    expect(text).toContain('Only the front cornering stiffness is identified.');
    expect(text).not.toMatch(/understeer gradient/);
  });

  it('draws no friction limit that is not identified', () => {
    const limits = outcome =>
      handlingCharts(outcome, true)[1].layers.filter(layer => layer.name === 'Identified friction');
    expect(limits(fit.outcome)).toEqual([]);
    const slid = structuredClone(fit.outcome);
    slid.identification.parameters.mu_y0 = {label: 'identified', value: 0.9, stddev: 0.01, unit: '1'};
    expect(limits(slid)).toMatchObject([{rules: [{x: -0.9 * 9.80665}, {x: 0.9 * 9.80665}]}]);
  });

  it('has the signals, the residual and the worst moments of every log, fitted or held out', () => {
    const runs = renderFitReport(fit).split('class="run"').slice(1).map(words);
    expect(runs.map(run => run.match(/\S+ \((fitted|held out)\)/)[0])).toEqual([
      'unseen.mcap (held out)',
      'skidpad.mcap (fitted)',
      'laps.mcap (fitted)',
    ]);
    for (const run of runs)
      expect(run).toMatch(/Yaw rate \(rad\/s\) Measured Model Residual .*RMS residual 0\.0\d+\srad\/s\. Worst: \d/);
  });

  it('does without the pose, the channels, the segments or the windows', () => {
    const recording = {...skidpad.recording, pose: undefined, segments: []};
    const windows = skidpad.windows.map(window => ({...window, channels: {}}));
    for (const log of [
      {...skidpad, recording, windows},
      {...skidpad, windows: []},
    ]) {
      const bare = sampleFit({logs: [log]});
      const page = renderFitReport({...bare, outcome: {...bare.outcome, channels: []}});
      expect(chartCount(page)).toBeGreaterThanOrEqual(3);
      expect(words(page)).not.toMatch(/NaN|Infinity|undefined/);
    }
  });

  it('holds each of a hundred logs and an hour of driving, in under 5 MB', () => {
    const kinds = SAMPLE_MANOEUVRES.map(manoeuvre => sampleLog(manoeuvre, manoeuvre, 36));
    const logs = Array.from({length: 100}, (_, index) => {
      const log = kinds[index % kinds.length];
      return {...log, recording: {...log.recording, name: `run-${index}`, sha256: String(index)}};
    });
    const page = renderFitReport(sampleFit({logs}));
    expect(page.match(/class="run"/g)).toHaveLength(100);
    expect(words(page)).toMatch(/the charts keep about \d+% of the samples/);
    expect(ownSize(page)).toBeLessThan(5e6);
  });
});

it('keeps a validation report small for an hour of laps', () => {
  const {
    scores,
    traces: [trace],
  } = fit.validation;
  const repeated = value =>
    'length' in value
      ? Array(400)
          .fill([...value])
          .flat()
      : Object.fromEntries(Object.entries(value).map(([key, part]) => [key, repeated(part)]));
  const hour = repeated(trace);
  hour.time = hour.pose.time = hour.ghost.time = hour.time.map((_, index) => (3600 * index) / hour.time.length);
  hour.ghost.jumps = [];
  const page = renderValidationReport({car: fit.car, validation: {scores, traces: [hour]}});
  expect(ownSize(page)).toBeLessThan(4e6);
  expect(page).toContain('"time":[0,');
  expect(page).toMatch(/"span":{"from":0,"to":3599\.9/);
});

describe.each([renderFitReport, renderValidationReport])('%o without samples', render => {
  it('keeps the scores and the curves, and does not change with any sample', () => {
    const altered = structuredClone(fit);
    const windows = altered.outcome.logs.flatMap(log => log.windows);
    const [{measured, modelled, pose, ghost}] = altered.validation.traces;
    const samples = [
      ...windows.flatMap(({channels}) => Object.values(channels).map(trace => trace.measured)),
      ...altered.outcome.logs.map(log => log.recording.pose.x),
      ...[measured, modelled].flatMap(Object.values),
      pose.x,
      ghost.x,
    ];
    for (const values of samples) values.reverse();
    const page = render({...fit, omitSamples: true});
    expect(render({...altered, omitSamples: true})).toBe(page);
    expect(render(altered)).not.toBe(render(fit));
    expect(words(page)).toMatch(/unseen\.mcap.*Position error against time ahead/);
    expect(words(page)).toContain('Front axle');
    expect(page).not.toContain('class="viewer"');
  });
});

it("draws a registry entry's report with no script, and with no id twice", async () => {
  const page = await renderStillPage(validationPage({car: fit.car, validation: {scores: fit.validation.scores}}));
  expect(page).not.toMatch(/<script|script-src/);
  expect(page.match(/<svg /g)).toHaveLength(chartCount(page));
  expect(words(page)).toContain('Slip angle (°)');
  const ids = page.match(/ id="[^"]*"/g);
  expect(ids).toEqual([...new Set(ids)]);
});

describe('the first screen', () => {
  const changed = change => {
    const report = structuredClone(fit);
    change(report, report.car.identification);
    return firstScreen(renderFitReport(report));
  };

  it('gives the corner speeds that pace gives, and the run that finds the grip', () => {
    const text = firstScreen(renderFitReport(fit));
    const {speed} = paceOf(fit.car, {radius: 2}).pace;
    expect(speed).toBeCloseTo(Math.sqrt(0.62 * 9.80665 * 2), 1);
    expect(text).toMatch(new RegExp(`Highest speed \\(m/s\\) .* ${(Math.floor(100 * speed) / 100).toFixed(2)} `));
    expect(text).toMatch(/Do this next\. Circle faster until it slides\. Record the steering command/);
  });

  it('gives no speeds, and no green, to a car that failed its test', () => {
    const failed = structuredClone(fit);
    Object.assign(failed.validation.scores, {verdict: 'fail', summary: 'Failed.'});
    const page = renderFitReport(failed);
    expect(firstScreen(page)).toMatch(
      /failed validation.*Corner speeds: not given.*Do this next\. Open the held-out log/,
    );
    expect(page.slice(page.indexOf('<header>'), page.indexOf('</header>'))).not.toMatch(/class="\w+ good"/);
  });

  it('gives no speeds where no log shows the grip', () => {
    expect(changed((_, {parameters}) => delete parameters.mu_y0.at_least)).toContain('Corner speeds: not known');
  });

  it("never says that the friction is not identified where one axle's is", () => {
    const text = changed((_, {parameters}) => {
      parameters.mu_y0_rear = parameters.mu_y0;
      parameters.mu_y0 = {label: 'identified', value: 0.9, stddev: 0.02, unit: '1'};
    });
    expect(text).toContain('The lateral friction is identified for the front tyres only.');
    expect(text).not.toContain('friction is not identified');
  });

  it('asks for the scale before any driving, and for a test once the tyres are known', () => {
    expect(changed((_, {next}) => next.push({advice: 'Weigh it.', parameters: ['mass']}))).toMatch(
      /Do this next\. Weigh it\. (?!Record)/,
    );
    const untested = changed((report, {next}) => {
      report.validation = undefined;
      next[0].parameters = ['k_mu'];
    });
    expect(untested).toMatch(/Not tested\..*Do this next\. Drive one minute of fast laps/);
  });
});
