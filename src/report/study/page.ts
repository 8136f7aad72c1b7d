import {groupsBy} from '../../domain/records.js';
import type {Group, ScoredCase, StudySummary} from '../../simulate/study-summary.js';
import {badge, folded, list, notice, tiles, verdict} from '../blocks.js';
import {chartGrid} from '../chart/figure.js';
import {capitalised, counted, percent} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import {renderPage, type Section} from '../page.js';
import {table} from '../tables.js';
import {coverageChart, errorChart, scatterChart, shortNames} from './charts.js';
import {SCORE_COLUMNS, verdictText} from './tables.js';

const MOST_FAILURES_SHOWN = 50;

const GROUP_COLUMNS = SCORE_COLUMNS.map((column, index) => ({...column, numeric: index > 0}));

const groupTable = ({name, parameters}: Group): Html => table(name, GROUP_COLUMNS, parameters);

function lead({question, cases, failures, expectations, groups: [{pooled}]}: StudySummary): Content {
  const unmet = expectations.filter(({met}) => !met).length;
  return [
    question && verdict(question),
    expectations.length > 0 &&
      notice(
        unmet ? 'bad' : 'good',
        `${expectations.length - unmet} of ${counted(expectations.length, 'expectation')} met.`,
      ),
    tiles([
      {name: 'Cases', value: String(cases), note: `${failures.length} failed`},
      {name: 'Values identified', value: String(pooled.count)},
      {name: 'Truth within 1 stddev', value: percent(pooled.coverage_1), note: '68.3% if the error bars hold'},
      {name: 'Truth within 2 stddevs', value: percent(pooled.coverage_2), note: '95.4% if the error bars hold'},
    ]),
  ];
}

function overallSection(all: Group, cases: readonly ScoredCase[]): Section {
  const names = all.parameters.map(({parameter}) => parameter);
  const charts = names.length > 0 ? [coverageChart('Coverage', names, all.parameters), scatterChart(names, cases)] : [];
  return {id: 'all', title: 'All cases', body: [groupTable(all), chartGrid(charts)]};
}

function splitSection(groups: Group[], index: number): Section {
  const settings = [...groups[0].name.matchAll(/([\w.]+) = /g)].map(([, name]) => name).join(' and ');
  const pooled = groups.map(group => group.pooled);
  const charts = [
    coverageChart('Coverage, all parameters together', shortNames(groups), pooled),
    ...groups[0].parameters.map((_, column) => errorChart(groups, column)),
  ];
  const tables = groups.map(group => folded(group.name, groupTable(group)));
  return {id: `split-${index + 1}`, title: `By ${settings}`, body: [tables, chartGrid(charts)]};
}

function expectationSection({expectations}: StudySummary): Section | false {
  const items = expectations.map(
    each => html`${each.met ? badge('met', 'good') : badge('not met', 'bad')} ${verdictText(each)}`,
  );
  return items.length > 0 && {id: 'expectations', title: 'Expectations', body: list('findings', items)};
}

function failureSection({failures}: StudySummary): Section | false {
  const columns = (['case', 'code', 'message'] as const).map(key => ({
    title: capitalised(key),
    cell: (failure: StudySummary['failures'][number]) => failure[key],
  }));
  const body = [
    html`<p>A failed case counts as having identified nothing. cases.csv has the settings of each.</p>`,
    table('Failed cases', columns, failures.slice(0, MOST_FAILURES_SHOWN)),
  ];
  return failures.length > 0 && {id: 'failures', title: counted(failures.length, 'failed case'), body};
}

export function renderStudyPage(summary: StudySummary, cases: readonly ScoredCase[]): string {
  const [all, ...groups] = summary.groups;
  const splits = groupsBy(groups, ({by}) => by);
  return renderPage({
    kind: 'Study',
    title: summary.name,
    simulated: true,
    lead: lead(summary),
    sections: [
      expectationSection(summary),
      ...splits.map(splitSection),
      overallSection(all, cases),
      failureSection(summary),
    ],
    footer:
      'Every car here is simulated. It obeys the model that is fitted, apart from its wheelspin, so a real car will do no better than this.',
  });
}
