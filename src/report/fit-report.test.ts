import {describe, expect, it} from 'vitest';
import {SAMPLE_MANOEUVRES, sampleFit, sampleLog} from '../../test/report-sample.js';
import {propagatedStddev} from './car/uncertainty.js';
import {renderFitReport} from './fit-report.js';
import {handlingCharts, understeerGradient} from './fit/handling.js';
import {stretchTracks} from './fit/scene.js';
import {strongestCorrelations} from './fit/uncertainty.js';
import {renderValidationReport} from './validation-report.js';

const skidpad = sampleLog('skidpad.mcap', 'skidpad');
const laps = sampleLog('laps.mcap', 'laps');
const heldOut = sampleLog('unseen.mcap', 'laps', 9);
const fit = sampleFit({logs: [skidpad, laps], heldOut: [heldOut]});

const words = page => page.replace(/<(style|script).*?<\/\1>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');
const chartCount = page => page.split('class="chart"').length - 1;

describe('what is worked out for the report', () => {
  it('has the understeer gradient of the textbook, with its correlated error', () => {
    const perG = ((4 * 9.80665) / 0.33) * (180 / Math.PI);
    const [front, rear] = [-0.18 / 100 ** 2, 0.15 / 150 ** 2];
    expect(understeerGradient(fit.outcome)).toEqual({
      value: expect.closeTo(perG * (0.18 / 100 - 0.15 / 150), 6),
      stddev: expect.closeTo(perG * Math.sqrt(25 * front ** 2 + 2 * 40 * front * rear + 100 * rear ** 2), 3),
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
    const {measured, ghost} = stretchTracks({log: laps, windows: laps.windows});
    const apart = ghost.x.map((x, index) => Math.hypot(x - measured.x[index], ghost.y[index] - measured.y[index]));
    expect(Math.max(...apart)).toBeLessThan(0.01);
  });
});

describe('the fit report', () => {
  it('opens with the label, an assumed chassis and simulated data, and never says validated of them', async () => {
    const findings = [{code: 'stock-chassis', severity: 'warning', message: 'No car was given.'}];
    const text = words(await renderFitReport(sampleFit({logs: [skidpad], heldOut: [heldOut], findings})));
    expect(text).toMatch(
      /identified simulated The chassis was assumed\. No car was given\. Simulated data\..*Both cornering/,
    );
    expect(text).toContain('c_alpha_f 100.0 ± 5.0 N/rad identified');
    expect(text).toContain('Circle faster until it slides.');
    expect(text).not.toMatch(/[Vv]alidated|NaN|undefined/);
  });

  it('derives nothing from a stiffness that is not identified', async () => {
    const gentle = sampleFit({logs: [skidpad]});
    gentle.car.identification.parameters.c_alpha_r = {
      label: 'provisional',
      value: 150,
      unit: 'N/rad',
      reason: 'Too slow.',
    };
    const text = words(await renderFitReport(gentle));
    expect(text).toContain('Only the front cornering stiffness is identified.');
    expect(text).not.toMatch(/Understeer gradient|Linear gradient/);
  });

  it('draws no friction limit that is not identified', () => {
    const limits = outcome =>
      handlingCharts(outcome, true)[1].layers.filter(layer => layer.name === 'Identified friction');
    expect(limits(fit.outcome)).toEqual([]);
    const slid = structuredClone(fit.outcome);
    slid.identification.parameters.mu_y0 = {label: 'identified', value: 0.9, stddev: 0.01, unit: '1'};
    expect(limits(slid)).toMatchObject([{rules: [{x: -0.9}, {x: 0.9}]}]);
  });

  it('replays the fitted windows where no log is held out', async () => {
    expect(words(await renderFitReport(sampleFit({logs: [skidpad]})))).toContain('Skidpad: skidpad.mcap');
  });

  it('does without the pose, the channels, the segments or the windows', async () => {
    const recording = {...skidpad.recording, pose: undefined, segments: []};
    const windows = skidpad.windows.map(window => ({...window, channels: {}}));
    for (const log of [
      {...skidpad, recording, windows},
      {...skidpad, windows: []},
    ]) {
      const bare = sampleFit({logs: [log]});
      const page = await renderFitReport({...bare, outcome: {...bare.outcome, channels: []}});
      expect(chartCount(page)).toBeGreaterThanOrEqual(3);
      expect(words(page)).not.toMatch(/NaN|Infinity|undefined/);
    }
  });

  it('stays small for a hundred logs and an hour of driving', async () => {
    const kinds = SAMPLE_MANOEUVRES.map(manoeuvre => sampleLog(manoeuvre, manoeuvre, 36));
    const logs = Array.from({length: 100}, (_, index) => {
      const log = kinds[index % kinds.length];
      return {...log, recording: {...log.recording, name: `run-${index}`, sha256: String(index)}};
    });
    const page = await renderFitReport(sampleFit({logs}));
    expect(chartCount(page)).toBeLessThan(30);
    expect(page.length).toBeLessThan(700_000);
    expect(words(page)).toContain('84 other logs');
  });
});

it('keeps a validation report small for an hour of laps', async () => {
  const {
    scores,
    traces: [trace],
  } = fit.validation;
  const repeated = value => {
    if (Array.isArray(value)) return typeof value[0] === 'object' ? value.map(repeated) : Array(400).fill(value).flat();
    return typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, repeated(part)]))
      : value;
  };
  const hour = {...repeated({...trace, models: trace.models.slice(0, 1)}), restarts: []};
  hour.time = hour.time.map((_, index) => (3600 * index) / hour.time.length);
  const page = await renderValidationReport({car: fit.car, validation: {scores, traces: [hour]}});
  expect(page.length).toBeLessThan(600_000);
  expect(words(page)).toMatch(/Shown: [\d.]+ to 12\d\.\d s/);
});

describe.each([renderFitReport, renderValidationReport])('%o without samples', render => {
  it('keeps the scores and the curves, and does not change with any sample', async () => {
    const altered = structuredClone(fit);
    const windows = altered.outcome.logs.flatMap(log => log.windows);
    const [{measured, models}] = altered.validation.traces;
    const samples = [
      ...windows.flatMap(({channels}) => Object.values(channels).map(trace => trace.measured)),
      ...altered.outcome.logs.map(log => log.recording.pose.x),
      ...[measured, ...models].flatMap(({channels, pose}) => [...Object.values(channels), pose.x]),
    ];
    for (const values of samples) values.reverse();
    const page = await render({...fit, omitSamples: true});
    expect(await render({...altered, omitSamples: true})).toBe(page);
    expect(await render(altered)).not.toBe(await render(fit));
    expect(words(page)).toMatch(/unseen\.mcap.*Position error against horizon/);
    expect(words(page)).toContain('Front axle');
    expect(page).not.toContain('<script');
  });
});
