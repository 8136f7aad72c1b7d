import {firstFew} from '../../domain/list.js';
import {detailsText, formText, type Inspection, verdictText} from '../../recording/inspection.js';
import {outlookRows} from '../../recording/outlook.js';
import {formatFindings} from './print-findings.js';
import {formatList, formatTable, sections, wrap} from './terminal.js';

const COLUMNS_LISTED = 60;

const hertz = (rate?: number): string => (rate === undefined ? '' : `${rate} Hz`);
const title = (signal: string): string => signal.replace('_', ' ');

export function formatInspection(inspection: Inspection): string {
  const {log, simulated, usable, topics, columns, signals, manoeuvres, outlook, findings} = inspection;
  const found = manoeuvres.map(({manoeuvre, from, to}) => [manoeuvre, `${from.toFixed(1)} to ${to.toFixed(1)} s`]);
  const prospects = outlookRows(outlook).flatMap(([when, names]) => (names ? `${when}: ${names}` : []));
  const more = columns.length > COLUMNS_LISTED ? '. --json lists all' : '';
  const sources = signals.map(row => [
    title(row.signal),
    row.source,
    hertz(row.rate),
    row.unit ?? '',
    detailsText(row),
  ]);
  const choices = signals.flatMap(({signal, change_with: flags}) => (flags ? [[title(signal), flags]] : []));
  return sections(
    `${log}: ${formText(inspection)}${simulated ? ', simulated' : ''}`,
    ['Topics', formatTable(topics.map(({name, type, count, rate}) => [name, type, String(count), hertz(rate)]))],
    ['Columns', columns.length > 0 && wrap(firstFew(columns, COLUMNS_LISTED) + more, '  ')],
    ['Signals', formatTable(sources)],
    ['To choose other columns', formatTable(choices)],
    ['Manoeuvres', usable && (formatTable(found) || '  none')],
    ['What a fit could determine', formatList(prospects)],
    ['Findings', formatFindings(findings.map(finding => ({...finding, log: undefined})))],
    verdictText(inspection),
  );
}
