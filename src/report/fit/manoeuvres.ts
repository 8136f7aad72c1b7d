import type {Identification} from '../../domain/identification.js';
import type {ManoeuvreName} from '../../domain/manoeuvre.js';
import {PARAMETERS} from '../../domain/parameters.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {listed} from '../../text/list.js';
import {labelBadge} from '../blocks.js';
import {chartFigure} from '../chart/figure.js';
import {counted} from '../format.js';
import {type Content, html} from '../html.js';
import type {Section} from '../page.js';
import {type Column, table} from '../tables.js';
import {drivingOf, type ManoeuvreDriving} from './driving.js';
import {timelineChart} from './timeline.js';
import {parameterName} from './values.js';

const MOST_LOGS_NAMED = 4;

function sourceOf({stretches, title}: ManoeuvreDriving): Content {
  const names = stretches.map(({log}) => log.recording.name);
  return html`${title}
    <div class="note">${names.length > MOST_LOGS_NAMED ? counted(names.length, 'log') : listed(names)}</div>`;
}

function largest(title: string, key: 'vx' | 'ax' | 'ay'): Column<ManoeuvreDriving> {
  const cell = ({stretches}: ManoeuvreDriving): string =>
    stretches
      .flatMap(({windows}) => windows.map(({motion}) => motion[key]))
      .reduce((most, values) => Math.max(most, ...values.map(Math.abs)), 0)
      .toFixed(1);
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
    {title: 'Fitted (s)', cell: ({seconds}) => seconds.toFixed(0), numeric: true},
    largest('Top speed (m/s)', 'vx'),
    largest('Cornering (m/s²)', 'ay'),
    largest('Acceleration or braking (m/s²)', 'ax'),
    {title: 'Driven to find', cell: ({manoeuvre}) => purpose(outcome.identification, manoeuvre)},
  ];
  const body = [
    outcome.logs.length > 0 && chartFigure(timelineChart(outcome.logs)),
    html`<p>The highest values that the model reaches in each manoeuvre:</p>`,
    table('Manoeuvres', columns, drivingOf(outcome)),
  ];
  return {id: 'manoeuvres', title: 'Manoeuvres', body};
}
