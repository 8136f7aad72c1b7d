import type {CalibrationLead} from '../domain/calibration-lead.js';
import {isSimulatedCar} from '../domain/car.js';
import type {FittedLog, Identification} from '../domain/identification.js';
import type {FitOutcome} from '../identify/outcome.js';
import {
  CHANNEL_NAMES,
  errorsOf,
  type Validation,
  VALIDATION_CHANNELS,
  type ValidationScores,
} from '../validate/validation.js';
import {logTable, provenanceSection, SAMPLES_LEFT_OUT} from './car/provenance.js';
import {fittedTyreCharts, tyreSection} from './car/tyre-chart.js';
import type {Chart} from './chart/chart.js';
import {chartGrid} from './chart/figure.js';
import {scanChart} from './chart/scan-chart.js';
import {handlingCharts, isGripIdentified} from './fit/handling.js';
import {fitLead} from './fit/lead.js';
import {manoeuvresSection} from './fit/manoeuvres.js';
import {fittedRun} from './fit/runs.js';
import {uncertaintySection} from './fit/uncertainty.js';
import {nextSection, valuesSection} from './fit/values.js';
import {percent} from './format.js';
import {type Content, html} from './html.js';
import {renderPage, type Section} from './page.js';
import {type Column, findingList, table} from './tables.js';
import {COLOURS} from './theme.js';
import type {ValidationReport} from './validation-report.js';
import {horizonChart} from './validation/charts.js';
import {heldOutRuns} from './validation/runs.js';
import {MEASURE, runTable} from './validation/scores.js';
import type {ViewedRun} from './viewer/run.js';
import {viewerSection} from './viewer/section.js';

export interface FitReport extends Omit<ValidationReport, 'validation'> {
  outcome: FitOutcome;
  /** Of the session's held-out logs. */
  validation?: Validation;
  lead?: CalibrationLead;
}

const MOST_SCAN_CHARTS = 4;

function fittedTyreSection({vehicle, slipVisited, identification}: FitOutcome): Section {
  const remark = !isGripIdentified(identification) && 'Where a curve is dashed, its peak is only a guess.';
  return tyreSection('Tyres', fittedTyreCharts(vehicle, slipVisited, identification), remark);
}

function handlingSection(outcome: FitOutcome, withSamples: boolean): Section | false {
  const charts = handlingCharts(outcome, withSamples);
  return charts.length > 0 && {id: 'handling', title: 'Handling', body: chartGrid(charts)};
}

function scansSection({logs}: FitOutcome): Section | false {
  const charts = logs.flatMap(({recording: {name, pose}}) => (pose?.map ? scanChart(name, pose.map, pose) : []));
  const body = html`<p>The car's motion was found by matching each laser scan to an earlier one.</p>
    ${chartGrid(charts.slice(0, MOST_SCAN_CHARTS))}`;
  return charts.length > 0 && {id: 'scans', title: 'Laser scans', body};
}

function gripSection({logs}: Identification): Section | false {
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
        {mark: 'points', colour: COLOURS.blue, x, y: grip.map(({value}) => value), size: 7},
      ],
    };
  });
  return charts.length > 0 && {id: 'grip', title: 'Grip against time', body: chartGrid(charts)};
}

function heldOutSection(scores: ValidationScores): Section {
  const charts = [horizonChart(scores, 'position'), horizonChart(scores, 'heading')];
  return {id: 'held-out', title: 'Test on held-out logs', body: [MEASURE, runTable(scores), chartGrid(charts)]};
}

/** The same measure on both, so that a fit which only learnt its own logs shows. */
function errorTable({logs}: Identification, scores: ValidationScores | undefined, runs: readonly ViewedRun[]): Content {
  const rows = [
    ...(scores?.runs ?? []).map(({name, models}) => ({
      name: `${name} (held out)`,
      errors: errorsOf(models[0].channels),
    })),
    ...logs.flatMap(({name, errors}) => (errors ? {name: `${name} (fitted)`, errors} : [])),
  ];
  const columns = VALIDATION_CHANNELS.filter(channel => rows.some(({errors}) => channel in errors)).map(
    (channel): Column<(typeof rows)[number]> => ({
      title: `${CHANNEL_NAMES[channel].title} error`,
      cell: ({errors}) => errors[channel] !== undefined && percent(errors[channel]),
      numeric: true,
    }),
  );
  const link = ({name}: {name: string}): Content => {
    const index = runs.findIndex(run => run.name === name);
    return index < 0 ? name : html`<a href="#viewer" data-run="${index}">${name}</a>`;
  };
  const body = html`<p>
      Fitted and held-out logs are scored in the same way here. If a held-out log is much worse than a fitted log of
      similar driving, the fit is too specific to its own logs.
    </p>
    ${table('Errors of each log', [{title: 'Log', cell: link}, ...columns], rows)}`;
  return rows.length > 0 && body;
}

function logsSection({car, validation, omitSamples}: FitReport, outcome: FitOutcome): Section | false {
  const runs = omitSamples
    ? []
    : [...(validation ? heldOutRuns(car, validation) : []), ...outcome.logs.map(log => fittedRun(outcome, log))];
  const errors = errorTable(outcome.identification, validation?.scores, runs);
  return (
    viewerSection('Each log against time', errors, runs) || (!!errors && {id: 'logs', title: 'Each log', body: errors})
  );
}

function logTables({outcome, validation}: FitReport): Content {
  const manoeuvres = {title: 'Fitted as', cell: (log: FittedLog) => log.manoeuvres.join(', ')};
  return [
    logTable('Fitted logs', outcome.identification.logs, [manoeuvres]),
    validation &&
      html`<h3>Held out</h3>
        ${logTable('Held-out logs', validation.scores.runs)}`,
  ];
}

/** What a fit found and the evidence for it, as one offline page. */
export function renderFitReport(report: FitReport): string {
  const {car, omitSamples = false} = report;
  // The page must agree with the files that are written beside it.
  const identification = {...(car.identification ?? report.outcome.identification), simulated: isSimulatedCar(car)};
  const outcome = {...report.outcome, identification};
  const scores = report.validation?.scores;
  const findings = [...identification.findings, ...car.findings, ...(scores?.findings ?? [])];
  return renderPage({
    kind: 'Identification report',
    title: car.name,
    label: car.label,
    failed: scores?.verdict === 'fail',
    simulated: identification.simulated,
    lead: fitLead(car, outcome, findings, scores, report.lead),
    sections: [
      fittedTyreSection(outcome),
      handlingSection(outcome, !omitSamples),
      gripSection(identification),
      valuesSection(identification),
      nextSection(identification),
      scores && heldOutSection(scores),
      logsSection(report, outcome),
      !omitSamples && scansSection(outcome),
      manoeuvresSection(outcome),
      uncertaintySection(outcome),
      {id: 'findings', title: 'Findings', body: findingList(findings)},
      provenanceSection(car, logTables(report)),
    ],
    footer: omitSamples && SAMPLES_LEFT_OUT,
  });
}
