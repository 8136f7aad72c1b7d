import type {Identification} from '../../domain/identification.js';
import {type ManoeuvreName, MANOEUVRES} from '../../domain/manoeuvre.js';
import {PARAMETERS} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import type {Span} from '../../domain/series.js';
import type {FitOutcome, LogOutcome} from '../../identify/outcome.js';
import {totalLength} from '../../signal/spans.js';
import {listed} from '../../domain/list.js';
import {labelBadge} from '../blocks.js';
import type {Chart} from '../chart/chart.js';
import {chartFigure} from '../chart/figure.js';
import {type Bars, timelineChart} from '../chart/timeline-chart.js';
import {capitalised, counted} from '../format.js';
import {type Content, html} from '../html.js';
import type {Section} from '../page.js';
import {type Column, table} from '../tables.js';
import {COLOURS, PALETTE} from '../theme.js';
import {parameterName} from './values.js';

const MOST_LOGS_DRAWN = 16;
const MOST_LOGS_NAMED = 4;

/** All the fitted driving of one kind. */
interface ManoeuvreDriving {
  /** Absent for what matched no manoeuvre. */
  manoeuvre?: ManoeuvreName;
  logNames: string[];
  windows: LogOutcome['windows'];
}

const MANOEUVRE_TITLES = recordOf(MANOEUVRES, name => capitalised(name.replaceAll('-', ' ')));

function manoeuvreOf(window: Span, {recording}: LogOutcome, fittedAs: ManoeuvreName[]): ManoeuvreName | undefined {
  if (fittedAs.length === 1) return fittedAs[0];
  const overlap = ({from, to}: Span): number => Math.min(to, window.to) - Math.max(from, window.from);
  const overlapping = recording.segments.filter(segment => overlap(segment) > 0);
  return overlapping.sort((first, second) => overlap(second) - overlap(first))[0]?.manoeuvre;
}

function drivingOf({logs, identification}: FitOutcome): ManoeuvreDriving[] {
  const byLog = logs.map(log => {
    const fittedAs = identification.logs.find(({sha256}) => sha256 === log.recording.sha256)?.manoeuvres ?? [];
    return {log, kinds: log.windows.map(window => manoeuvreOf(window, log, fittedAs))};
  });
  return [...MANOEUVRES, undefined].flatMap(manoeuvre => {
    const logNames = byLog.filter(({kinds}) => kinds.includes(manoeuvre)).map(({log}) => log.recording.name);
    const windows = byLog.flatMap(({log, kinds}) => log.windows.filter((_, index) => kinds[index] === manoeuvre));
    return windows.length > 0 ? {manoeuvre, logNames, windows} : [];
  });
}

/** What was found in each log, what was left out, and what the fit used. */
function fitTimeline(logs: readonly LogOutcome[]): Chart {
  const longest = logs.toSorted((first, second) => second.recording.duration - first.recording.duration);
  const shown = logs.filter(log => longest.indexOf(log) < MOST_LOGS_DRAWN);
  const upper = (name: string, colour: string, spansOf: (recording: LogOutcome['recording']) => Span[]): Bars => ({
    name,
    colour,
    spans: shown.map(({recording}) => spansOf(recording)),
    edges: [-0.34, 0.16],
  });
  const bars: Bars[] = [
    upper('No manoeuvre', '#e6eaee', ({duration}) => [{from: 0, to: duration}]),
    ...MANOEUVRES.map((name, index) =>
      upper(MANOEUVRE_TITLES[name], PALETTE[index], ({segments}) => segments.filter(each => each.manoeuvre === name)),
    ),
    upper('Left out', '#f0e442', ({excluded}) => excluded),
    {name: 'Fitted', colour: COLOURS.grey, spans: shown.map(({windows}) => windows), edges: [0.22, 0.32]},
  ];
  const description = `The manoeuvres found in ${shown.length < logs.length ? `the ${MOST_LOGS_DRAWN} longest logs` : 'each log'}. The thin line below marks the driving that the fit used.`;
  const names = shown.map(({recording}) => recording.name);
  const height = Math.max(26 * shown.length, 48);
  return {...timelineChart(description, longest[0].recording.duration, names, bars), height};
}

function sourceOf({manoeuvre, logNames: names}: ManoeuvreDriving): Content {
  return html`${manoeuvre ? MANOEUVRE_TITLES[manoeuvre] : 'Other driving'}
    <div class="note">${names.length > MOST_LOGS_NAMED ? counted(names.length, 'log') : listed(names)}</div>`;
}

function largest(title: string, key: 'vx' | 'ax' | 'ay'): Column<ManoeuvreDriving> {
  const cell = ({windows}: ManoeuvreDriving): string =>
    windows.reduce((most, {motion}) => Math.max(most, ...motion[key].map(Math.abs)), 0).toFixed(1);
  return {title, cell, numeric: true};
}

function purpose({parameters}: Identification, manoeuvre?: ManoeuvreName): Content {
  const aims = PARAMETERS.filter(entry => manoeuvre && entry.manoeuvre === manoeuvre && parameters[entry.name]);
  return (['identified', 'provisional'] as const).map(label => {
    const names = aims.filter(({name}) => parameters[name].label === label).map(({name}) => [parameterName(name), ' ']);
    return names.length > 0 && html`<div class="note">${labelBadge(label)} ${names}</div>`;
  });
}

export function manoeuvresSection(outcome: FitOutcome): Section {
  const columns: Column<ManoeuvreDriving>[] = [
    {title: 'Manoeuvre', cell: sourceOf},
    {title: 'Fitted (s)', cell: ({windows}) => totalLength(windows).toFixed(0), numeric: true},
    largest('Top speed (m/s)', 'vx'),
    largest('Cornering (m/s²)', 'ay'),
    largest('Acceleration or braking (m/s²)', 'ax'),
    {title: 'Driven to find', cell: ({manoeuvre}) => purpose(outcome.identification, manoeuvre)},
  ];
  const body = [
    outcome.logs.length > 0 && chartFigure(fitTimeline(outcome.logs)),
    html`<p>The highest values that the model reaches in each manoeuvre:</p>`,
    table('Manoeuvres', columns, drivingOf(outcome)),
  ];
  return {id: 'manoeuvres', title: 'Manoeuvres', body};
}
