import {detailsText, formText, type Inspection, verdictText} from '../../recording/inspection.js';
import {formatFindings} from './print-findings.js';
import {formatTable, printable, wrap} from './terminal.js';

const COLUMNS_LISTED = 60;

const hertz = (rate?: number): string => (rate === undefined ? '' : `${rate} Hz`);

export function formatInspection(inspection: Inspection): string {
  const {log, simulated, usable, topics, columns, signals, manoeuvres, outlook, findings} = inspection;
  const found = manoeuvres.map(({manoeuvre, from, to}) => [manoeuvre, `${from.toFixed(1)} to ${to.toFixed(1)} s`]);
  const prospects = [
    ...(outlook.possible.length > 0 ? [`From this log: ${outlook.possible.join(', ')}`] : []),
    ...outlook.lacking.map(({needs, parameters}) => `With ${needs}: ${parameters.join(', ')}`),
  ];
  const more = columns.length > COLUMNS_LISTED ? ` and ${columns.length - COLUMNS_LISTED} more. --json lists all` : '';
  const sections = {
    Topics: formatTable(topics.map(({name, type, count, rate}) => [name, type, String(count), hertz(rate)])),
    Columns: columns.length > 0 ? wrap(columns.slice(0, COLUMNS_LISTED).join(', ') + more, '  ') : '',
    Signals: formatTable(
      signals.map(row => [row.signal.replace('_', ' '), row.source, hertz(row.rate), row.unit ?? '', detailsText(row)]),
    ),
    'To choose other columns': formatTable(
      signals.flatMap(({signal, change_with: flags}) => (flags ? [[signal.replace('_', ' '), flags]] : [])),
    ),
    Manoeuvres: usable ? formatTable(found) || '  none' : '',
    'What a fit could determine': prospects.map(line => wrap(line, '  ', '    ')).join('\n'),
    Findings: formatFindings(findings.map(finding => ({...finding, log: undefined}))),
  };
  return printable(
    [
      `${log}: ${formText(inspection)}${simulated ? ', simulated' : ''}`,
      ...Object.entries(sections).flatMap(([title, body]) => (body ? [`${title}\n${body}`] : [])),
      verdictText(inspection),
    ].join('\n\n'),
  );
}
