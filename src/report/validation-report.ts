import type {Car} from '../domain/car.js';
import {GRAVITY} from '../domain/vehicle.js';
import {
  CHANNEL_NAMES,
  MODEL_TITLES,
  type RunScore,
  VALIDATION_CHANNELS,
  type Validation,
  type ValidationScores,
} from '../validate/validation.js';
import {facts, folded, notice, tiles, verdict} from './blocks.js';
import {SAMPLES_LEFT_OUT, logTable, provenanceFacts} from './car/provenance.js';
import {testedTyreCharts} from './car/tyre-chart.js';
import {BAND_STDDEVS} from './car/uncertainty.js';
import {pathChart} from './chart/path-chart.js';
import {chartGrid} from './chart/render.js';
import {counted, percent} from './format.js';
import {type Content, type Html, html} from './html.js';
import {type Section, renderPage} from './page.js';
import {findingList} from './tables.js';
import {replaySection} from './top-down/section.js';
import {headlineChart, horizonChart, signalCharts, yawRateChart} from './validation/charts.js';
import {type ScoredRun, runScene, runScenes, worstFirst} from './validation/runs.js';
import {MEASURE, headlineTile, modelTable, runTable} from './validation/scores.js';

export interface ValidationReport {
  car: Car;
  validation: Validation;
  /** Keep scores and model curves only, for logs that may not be published. */
  omitSamples?: boolean;
}

const MOST_RUNS_CHARTED = 4;

const hardestCorner = ({runs}: ValidationScores): number => Math.max(...runs.map(run => run.ay_reached)) / GRAVITY;

function lead(scores: ValidationScores): Content {
  const seconds = scores.runs.reduce((sum, run) => sum + run.seconds, 0);
  const gym = scores.headlines.filter(({model}) => model === 'gym');
  return [
    scores.simulated && notice('neutral', html`<b>Simulated data.</b> These scores say nothing of any real car.`),
    verdict(scores.summary),
    tiles([
      ...headlineTile(scores),
      ...gym.map(({error}) => ({name: MODEL_TITLES.gym, value: percent(error), note: 'by the same measure'})),
      {name: 'Held-out driving', value: seconds.toFixed(0), unit: 's', note: counted(scores.runs.length, 'run')},
      {name: 'Hardest corner', value: hardestCorner(scores).toFixed(2), unit: 'g', note: 'nothing harder was tested'},
    ]),
  ];
}

function scoresSection(scores: ValidationScores): Section {
  const limits = VALIDATION_CHANNELS.map((channel): [string, Html] => {
    const {limit, reason} = scores.thresholds[channel];
    return [CHANNEL_NAMES[channel].title, html`<b>${percent(limit, 0)}.</b> ${reason}`];
  });
  const body = html`${MEASURE} ${runTable(scores)}
    <h3>The limits</h3>
    <p>They apply to the car at ${MODEL_TITLES[scores.tier]}, on every run.</p>
    ${facts(limits)}`;
  return {id: 'scores', title: 'Scores', body};
}

async function comparisonSection(scores: ValidationScores): Promise<Section> {
  const charts = [
    headlineChart(scores),
    yawRateChart(scores),
    horizonChart(scores, 'position'),
    horizonChart(scores, 'heading'),
  ];
  return {id: 'models', title: 'Against simpler models', body: await chartGrid(charts)};
}

async function runPart(car: Car, {score, trace}: ScoredRun): Promise<Html> {
  const scene = trace && runScene(car, score, trace);
  const path = scene?.measured && pathChart(scene.note ?? '', scene.measured, scene.ghost);
  return html`<h3>${score.name}</h3>
    ${modelTable(score)} ${trace && (await chartGrid([...signalCharts(score, trace), path]))}`;
}

async function runsSection(car: Car, validation: Validation): Promise<Section> {
  const runs = worstFirst(validation);
  const rest = await Promise.all(runs.slice(MOST_RUNS_CHARTED).map(({score}) => runPart(car, {score})));
  const body = [
    await Promise.all(runs.slice(0, MOST_RUNS_CHARTED).map(run => runPart(car, run))),
    rest.length > 0 && folded(`The scores of ${counted(rest.length, 'better run')}`, rest),
  ];
  return {id: 'runs', title: runs.length > 1 ? 'Each run, the worst first' : 'The run', body};
}

async function tyreSection({vehicle, identification}: Car, scores: ValidationScores): Promise<Section> {
  const body = html`<p>
      Each axle's force at its standing load${identification && `, with a band of ${BAND_STDDEVS} standard deviations`}.
      These are the car's own curves: the held-out logs did not shape them.
    </p>
    ${await chartGrid(testedTyreCharts(vehicle, hardestCorner(scores), identification))}`;
  return {id: 'tyres', title: 'The tyres under test', body};
}

function sourceSection(car: Car, {runs}: ValidationScores): Section {
  const signals = {
    title: 'Signals',
    cell: (run: RunScore) => `speed from ${run.speed_from}, yaw rate from ${run.yaw_rate_from}`,
  };
  return {
    id: 'provenance',
    title: 'Provenance',
    body: [provenanceFacts(car), logTable('Held-out logs', runs, [signals])],
  };
}

/** How well a car foretells logs that it was not fitted to, as one offline page. */
export async function renderValidationReport({car, validation, omitSamples}: ValidationReport): Promise<string> {
  const {scores} = validation;
  const shown: Validation = omitSamples ? {scores} : validation;
  return renderPage({
    kind: 'Validation report',
    title: scores.car.name,
    label: scores.car.label,
    failed: scores.verdict === 'fail',
    simulated: scores.simulated,
    lead: lead(scores),
    sections: [
      scoresSection(scores),
      await comparisonSection(scores),
      replaySection(runScenes(car, shown), "The measured car, and the model's ghost driven by the same commands."),
      await runsSection(car, shown),
      scores.tier === 'L2' && (await tyreSection(car, scores)),
      {id: 'findings', title: 'Findings', body: findingList(scores.findings)},
      sourceSection(car, scores),
    ],
    footer: !shown.traces && SAMPLES_LEFT_OUT,
  });
}
