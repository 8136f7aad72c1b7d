import type {Car} from '../domain/car.js';
import {sumOf} from '../signal/statistics.js';
import {
  CHANNEL_NAMES,
  MODEL_TITLES,
  type RunScore,
  VALIDATION_CHANNELS,
  type Validation,
  type ValidationScores,
} from '../validate/validation.js';
import {facts, folded, notice, tiles} from './blocks.js';
import {SAMPLES_LEFT_OUT, logTable, provenanceSection} from './car/provenance.js';
import {testedTyreCharts, tyreSection} from './car/tyre-chart.js';
import {chartGrid} from './chart/figure.js';
import {counted, percent} from './format.js';
import {type Content, type Html, html} from './html.js';
import type {Page, Section} from './page.js';
import {type Column, findingList} from './tables.js';
import {headlineChart, horizonChart, yawRateChart} from './validation/charts.js';
import {heldOutRuns, worstFirst} from './validation/runs.js';
import {MEASURE, modelTable, runTable, verdictNotice} from './validation/scores.js';
import {viewerSection} from './viewer/section.js';

export interface ValidationReport {
  car: Car;
  validation: Validation;
  /** Keep scores and model curves only, for logs that may not be published. */
  omitSamples?: boolean;
}

const MOST_RUNS_UNFOLDED = 4;
const SIGNALS_COLUMN: Column<RunScore> = {
  title: 'Signals',
  cell: run => `speed from ${run.speed_from}, yaw rate from ${run.yaw_rate_from}`,
};

const hardestCorner = ({runs}: ValidationScores): number => Math.max(...runs.map(run => run.ay_reached));

function lead(scores: ValidationScores): Content {
  const seconds = sumOf(scores.runs, run => run.seconds);
  const gym = scores.headlines.filter(({model}) => model === 'gym');
  return [
    verdictNotice(scores),
    scores.simulated && notice('neutral', html`<b>Simulated data.</b> These scores say nothing of any real car.`),
    tiles([
      ...scores.headlines.slice(0, 1).map(({error, channel}) => ({
        name: 'Largest error',
        value: percent(error),
        note: CHANNEL_NAMES[channel].title.toLowerCase(),
      })),
      ...gym.map(({error}) => ({name: MODEL_TITLES.gym, value: percent(error), note: 'by the same measure'})),
      {name: 'Held-out driving', value: seconds.toFixed(0), unit: 's', note: counted(scores.runs.length, 'log')},
      {
        name: 'Hardest corner',
        value: hardestCorner(scores).toFixed(1),
        unit: 'm/s²',
        note: 'nothing harder was tested',
      },
    ]),
  ];
}

function scoresSection(scores: ValidationScores): Section {
  const limits = VALIDATION_CHANNELS.map((channel): [string, Html] => {
    const {limit, reason} = scores.thresholds[channel];
    return [CHANNEL_NAMES[channel].title, html`<b>${percent(limit)}.</b> ${reason}`];
  });
  const body = html`${MEASURE} ${runTable(scores)}
    <h3>The limits</h3>
    <p>They apply to the car at ${MODEL_TITLES[scores.tier]}, in every log.</p>
    ${facts(limits)}`;
  return {id: 'scores', title: 'Scores', body};
}

function comparisonSection(scores: ValidationScores): Section {
  const horizons = [horizonChart(scores, 'position'), horizonChart(scores, 'heading')];
  const body = chartGrid([headlineChart(scores), yawRateChart(scores), ...horizons]);
  return {id: 'models', title: 'Against simpler models', body};
}

function runsSection(validation: Validation): Section {
  const parts = worstFirst(validation).map(
    ({score}) =>
      html`<h3>${score.name}</h3>
        ${modelTable(score)}`,
  );
  const rest = parts.slice(MOST_RUNS_UNFOLDED);
  const body = [
    parts.slice(0, MOST_RUNS_UNFOLDED),
    rest.length > 0 && folded(`The scores of ${counted(rest.length, 'better log')}`, rest),
  ];
  return {id: 'runs', title: 'Each model on each log', body};
}

function testedTyreSection({vehicle, identification}: Car, scores: ValidationScores): Section {
  const charts = testedTyreCharts(vehicle, hardestCorner(scores), identification);
  return tyreSection('The tyres under test', charts, 'The held-out logs were not used to find these curves.');
}

/** How well a car predicts logs that it was not fitted to. */
export function validationPage({car, validation, omitSamples}: ValidationReport): Page {
  const {scores} = validation;
  const shown: Validation = omitSamples ? {scores} : validation;
  return {
    kind: 'Validation report',
    title: scores.car.name,
    label: scores.car.label,
    failed: scores.verdict === 'fail',
    simulated: scores.simulated,
    lead: lead(scores),
    sections: [
      scoresSection(scores),
      viewerSection('Each log against time', undefined, heldOutRuns(car, shown)),
      comparisonSection(scores),
      runsSection(shown),
      scores.tier === 'L2' && testedTyreSection(car, scores),
      {id: 'findings', title: 'Findings', body: findingList(scores.findings)},
      provenanceSection(car, logTable('Held-out logs', scores.runs, [SIGNALS_COLUMN])),
    ],
    footer: !shown.traces && SAMPLES_LEFT_OUT,
  };
}
