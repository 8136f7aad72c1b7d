import type {CalibrationLead} from '../domain/calibration-lead.js';
import {type Car, isSimulatedCar} from '../domain/car.js';
import type {FittedLog, Identification} from '../domain/identification.js';
import type {FitOutcome} from '../identify/outcome.js';
import {
  CHANNEL_NAMES,
  errorsOf,
  type Validation,
  VALIDATION_CHANNELS,
  type ValidationScores,
} from '../validate/validation.js';
import {logTable, provenanceFacts, SAMPLES_LEFT_OUT} from './car/provenance.js';
import {fittedTyreCharts} from './car/tyre-chart.js';
import {BAND_STDDEVS} from './car/uncertainty.js';
import type {Chart} from './chart/chart.js';
import {chartGrid} from './chart/render.js';
import {scanChart} from './chart/scan-chart.js';
import {drivingOf, hardestPart, type ManoeuvreDriving} from './fit/driving.js';
import {handlingCharts, isGripIdentified} from './fit/handling.js';
import {fitLead} from './fit/lead.js';
import {manoeuvresSection} from './fit/manoeuvres.js';
import {stretchScene} from './fit/scene.js';
import {uncertaintySection} from './fit/uncertainty.js';
import {nextSection, valuesSection} from './fit/values.js';
import {percent} from './format.js';
import {html} from './html.js';
import {renderPage, type Section} from './page.js';
import {type Column, findingList, table} from './tables.js';
import {replaySection} from './top-down/section.js';
import {headlineChart, horizonChart, signalCharts} from './validation/charts.js';
import {runScenes, worstFirst} from './validation/runs.js';
import {MEASURE, runTable, verdictBadge} from './validation/scores.js';

export interface FitReport {
  car: Car;
  outcome: FitOutcome;
  /** Of the session's held-out logs. */
  validation?: Validation;
  /** Keep scores and model curves only, for logs that may not be published. */
  omitSamples?: boolean;
  lead?: CalibrationLead;
}

const MOST_HELD_OUT_CHARTS = 4;
const MOST_SCAN_CHARTS = 4;
const FITTED_REPLAY = {scenes: 3, seconds: 60};

async function tyreSection({vehicle, slipVisited, identification}: FitOutcome): Promise<Section> {
  const body = html`<p>
      Each axle's force at its standing load, with a band of ${BAND_STDDEVS} standard deviations that includes the doubt
      in the provisional values.
      ${!isGripIdentified(identification) && 'The logs do not fix the friction, so do not read a peak from the extrapolation.'}
    </p>
    ${await chartGrid(fittedTyreCharts(vehicle, slipVisited, identification))}`;
  return {id: 'tyres', title: 'Tyres', body};
}

async function handlingSection(outcome: FitOutcome, withSamples: boolean): Promise<Section | false> {
  const charts = handlingCharts(outcome, withSamples);
  return charts.length > 0 && {id: 'handling', title: 'Handling', body: await chartGrid(charts)};
}

async function scansSection({logs}: FitOutcome): Promise<Section | false> {
  const charts = logs.flatMap(({recording: {name, pose}}) => (pose?.map ? scanChart(name, pose.map, pose) : []));
  const body = html`<p>The car's motion was found by matching each laser scan to an earlier one.</p>
    ${await chartGrid(charts.slice(0, MOST_SCAN_CHARTS))}`;
  return charts.length > 0 && {id: 'scans', title: 'Laser scans', body};
}

async function gripSection({logs}: Identification): Promise<Section | false> {
  const charts = logs.flatMap(({name, grip}): Chart | [] => {
    if (!grip) return [];
    const x = grip.map(({from, to}) => (from + to) / 2);
    const rules = grip.map(({value, stddev}, i) => ({x: x[i], y: value - stddev, y2: value + stddev}));
    return {
      title: name,
      description: 'The lateral friction in each part of the log, with one standard deviation.',
      x: {title: 'Time', unit: 's'},
      y: {title: 'Friction'},
      layers: [
        {mark: 'rules', rules},
        {mark: 'points', x, y: grip.map(({value}) => value), size: 7},
      ],
    };
  });
  return charts.length > 0 && {id: 'grip', title: 'Grip against time', body: await chartGrid(charts)};
}

async function heldOutSection(validation: Validation): Promise<Section> {
  const {scores} = validation;
  const [worst] = worstFirst(validation);
  const compared = scores.headlines.length > 1;
  const signals = worst?.trace ? signalCharts(worst.score, worst.trace) : [];
  const charts = [
    ...signals,
    compared && headlineChart(scores),
    horizonChart(scores, 'position'),
    horizonChart(scores, 'heading'),
  ].filter(chart => !!chart);
  const body = html`<p>${verdictBadge(scores)} ${scores.summary}</p>
    ${MEASURE} ${runTable(scores)} ${await chartGrid(charts.slice(0, MOST_HELD_OUT_CHARTS))}`;
  return {id: 'held-out', title: 'Held-out logs', body};
}

/** Held-out driving says more of a model, so fitted driving is shown only where that has no measured path. */
function fitReplay({car, outcome, validation}: FitReport, driving: ManoeuvreDriving[]): Section | undefined {
  const heldOut = validation ? runScenes(car, validation).filter(scene => scene.measured) : [];
  const fitted = driving
    .toSorted((first, second) => second.seconds - first.seconds)
    .slice(0, heldOut.length > 0 ? 0 : FITTED_REPLAY.scenes)
    .map(({stretches, title}) => stretchScene(outcome, hardestPart(stretches, FITTED_REPLAY.seconds), title));
  return replaySection([...heldOut, ...fitted], "The measured car, and the model's ghost driven by the same commands.");
}

/** The same measure on both, so that a fit which only learnt its own logs shows. */
function errorsSection({logs}: Identification, scores?: ValidationScores): Section | false {
  const rows = [
    ...logs.flatMap(({name, errors}) => (errors ? {name, use: 'fitted', errors} : [])),
    ...(scores?.runs ?? []).map(({name, models}) => ({name, use: 'held out', errors: errorsOf(models[0].channels)})),
  ];
  const columns = VALIDATION_CHANNELS.filter(channel => rows.some(({errors}) => channel in errors)).map(
    (channel): Column<(typeof rows)[number]> => ({
      title: CHANNEL_NAMES[channel].title,
      cell: ({errors}) => errors[channel] !== undefined && percent(errors[channel]),
      numeric: true,
    }),
  );
  const body = html`<p>
      Each log is replayed from its commands alone, and scored in the same way. If the held-out logs score much worse
      than fitted logs of the same kind of driving, the fit has learnt something that only its own logs have.
    </p>
    ${table('Errors of each log', [{title: 'Log', cell: row => row.name}, {title: 'Use', cell: row => row.use}, ...columns], rows)}`;
  return rows.length > 0 && {id: 'errors', title: 'Errors', body};
}

function provenanceSection({car, outcome, validation}: FitReport): Section {
  const manoeuvres = {title: 'Fitted as', cell: (log: FittedLog) => log.manoeuvres.join(', ')};
  const body = [
    provenanceFacts(car),
    logTable('Fitted logs', outcome.identification.logs, [manoeuvres]),
    validation &&
      html`<h3>Held out</h3>
        ${logTable('Held-out logs', validation.scores.runs)}`,
  ];
  return {id: 'provenance', title: 'Provenance', body};
}

/** What a fit found and the evidence for it, as one offline page. */
export async function renderFitReport(report: FitReport): Promise<string> {
  const {car, omitSamples = false} = report;
  // The page must agree with the files that are written beside it.
  const identification = {...(car.identification ?? report.outcome.identification), simulated: isSimulatedCar(car)};
  const outcome = {...report.outcome, identification};
  const scores = report.validation?.scores;
  const validation = scores && omitSamples ? {scores} : report.validation;
  const driving = drivingOf(outcome);
  const findings = [...identification.findings, ...car.findings, ...(scores?.findings ?? [])];
  return renderPage({
    kind: 'Identification report',
    title: car.name,
    label: car.label,
    failed: scores?.verdict === 'fail',
    simulated: identification.simulated,
    lead: fitLead(outcome, findings, scores, report.lead),
    sections: [
      await tyreSection(outcome),
      await handlingSection(outcome, !omitSamples),
      await gripSection(identification),
      nextSection(identification),
      valuesSection(identification),
      validation && (await heldOutSection(validation)),
      errorsSection(identification, scores),
      !omitSamples && fitReplay(report, driving),
      !omitSamples && (await scansSection(outcome)),
      await manoeuvresSection(outcome, driving, !omitSamples),
      await uncertaintySection(outcome),
      {id: 'findings', title: 'Findings', body: findingList(findings)},
      provenanceSection(report),
    ],
    footer: omitSamples && SAMPLES_LEFT_OUT,
  });
}
