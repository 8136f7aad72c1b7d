import type {Examination} from '../../recording/examine.js';
import {detailsText, formText, type InspectedSignal, type Inspection, verdictText} from '../../recording/inspection.js';
import {outlookRows} from '../../recording/outlook.js';
import {spanText} from '../../signal/spans.js';
import {facts, verdict} from '../blocks.js';
import {chartFigure, chartGrid} from '../chart/figure.js';
import {html} from '../html.js';
import {renderPage} from '../page.js';
import {type Column, findingList, table} from '../tables.js';
import {viewerSection} from '../viewer/section.js';
import {logTimeline, pathChart, signalCharts, topicCharts} from './charts.js';

const SIGNAL_COLUMNS: Column<InspectedSignal>[] = [
  {title: 'Signal', cell: ({signal}) => signal.replace('_', ' ')},
  {title: 'Source', cell: ({source}) => html`<code>${source}</code>`},
  {title: 'Hz', cell: ({rate}) => rate, numeric: true},
  {title: 'Unit', cell: ({unit}) => unit},
  {title: 'Details', cell: detailsText},
];

const TOPIC_COLUMNS: Column<Inspection['topics'][number]>[] = [
  {title: 'Topic', cell: ({name}) => html`<code>${name}</code>`},
  {title: 'Type', cell: ({type}) => type},
  {title: 'Messages', cell: ({count}) => count, numeric: true},
  {title: 'Hz', cell: ({rate}) => rate, numeric: true},
];

export function renderInspectPage(inspection: Inspection, examination: Examination): string {
  const {log, duration, simulated, usable, signals, topics, columns, manoeuvres, findings} = inspection;
  const chosen = signalCharts(examination, inspection);
  const charts = chosen.length > 0 ? chosen : topicCharts(examination);
  const timeline = usable && chartFigure(logTimeline(examination, inspection));
  const pose = examination.logged?.pose;
  const poseUnit = signals.find(({signal}) => signal === 'pose')?.unit?.split(', ')[0];
  return renderPage({
    kind: 'Log inspection',
    title: log,
    simulated,
    lead: [verdict(verdictText(inspection)), html`<p class="muted">${formText(inspection)}</p>`],
    sections: [
      {id: 'findings', title: 'Findings', body: findingList(findings)},
      usable && {
        id: 'manoeuvres',
        title: 'Manoeuvres',
        body: [timeline, facts(manoeuvres.map(segment => [segment.manoeuvre, spanText(segment)]))],
      },
      usable && {id: 'outlook', title: 'What a fit could find', body: facts(outlookRows(inspection.outlook))},
      signals.length > 0 && {id: 'signals', title: 'Signals', body: table('Signals', SIGNAL_COLUMNS, signals)},
      charts.length > 0 &&
        viewerSection('Raw signals', undefined, [{name: log, span: {from: 0, to: duration}, charts}]),
      pose && {id: 'path', title: 'Path', body: chartGrid([pathChart(pose, poseUnit)])},
      topics.length > 0 && {id: 'topics', title: 'Topics', body: table('Topics', TOPIC_COLUMNS, topics)},
      columns.length > 0 && {id: 'columns', title: 'Columns', body: html`<p>${columns.join(', ')}</p>`},
    ],
  });
}
