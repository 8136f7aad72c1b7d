import {type Estimate, formatEstimate, isBound, significant} from '../domain/estimate.js';
import {type Finding, groupFindings, type Severity} from '../domain/finding.js';
import {firstFew} from '../domain/list.js';
import {spanText} from '../signal/spans.js';
import {type Tone, advice, badge, folded, labelBadge, list} from './blocks.js';
import {percent, quantity, unitText} from './format.js';
import {type Content, type Html, html} from './html.js';

export interface Column<Row> {
  title: Content;
  cell: (row: Row) => Content;
  /** Aligned to the right. */
  numeric?: boolean;
}

/** More columns than this do not fit a phone, where each row then becomes a card. */
const MOST_NARROW_COLUMNS = 3;

/** @param name What a screen reader calls it. */
export function table<Row>(name: string, columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  const align = ({numeric}: Column<Row>): Content => numeric && html` class="number"`;
  const isWide = columns.length > MOST_NARROW_COLUMNS;
  const cell = (column: Column<Row>, row: Row): Html =>
    html`<td${align(column)}>${isWide && html`<span class="card-title">${column.title}</span>`}<div>${column.cell(row)}</div></td>`;
  // prettier-ignore
  return html`<table aria-label="${name}"${isWide && html` class="cards"`}>
<thead><tr>${columns.map(column => html`<th scope="col"${align(column)}>${column.title}</th>`)}</tr></thead>
<tbody>${rows.map(row => html`<tr>${columns.map(column => cell(column, row))}</tr>\n`)}</tbody>
</table>`;
}

export interface EstimateRow {
  name: string;
  meaning: string;
  estimate: Estimate;
  /** Rows that follow each other in one group stand under its heading. */
  group?: string;
  /** Its zero is arbitrary, as an offset's is, so its error is not given as a percentage. */
  signed?: boolean;
}

/** The data gives it, or at least bounds it on one side. */
export const isKnown = (estimate: Estimate): boolean => estimate.label !== 'provisional' || isBound(estimate);

function basis({estimate, signed}: EstimateRow): string {
  if (estimate.label === 'provisional') {
    if (!isKnown(estimate)) return estimate.reason;
    return `${estimate.reason} The value in use is ${quantity(significant(estimate.value), estimate.unit)}.`;
  }
  if (estimate.stddev === undefined) return 'Taken as given.';
  const relative = estimate.stddev / Math.abs(estimate.value);
  return signed || !(relative < 1) ? '' : `± ${percent(relative, relative < 0.001 ? 2 : 1)}`;
}

function estimateRow(row: EstimateRow, index: number, rows: readonly EstimateRow[]): Html {
  const {name, meaning, estimate, group} = row;
  const value = formatEstimate(estimate);
  const startsGroup = group !== undefined && group !== rows[index - 1]?.group;
  // prettier-ignore
  return html`${startsGroup && html`<tr class="group"><th colspan="4">${group}</th></tr>`}
<tr><th scope="row">${meaning} <code>${name}</code></th>
<td>${estimate.label === 'provisional' ? value : html`<b>${value}</b>`} <span class="muted">${unitText(estimate.unit)}</span></td>
<td>${labelBadge(estimate.label)}</td><td class="why">${advice(basis(row))}</td></tr>`;
}

/** Each value with its label, and its error bar, bound or reason. */
export function estimateTable(rows: readonly EstimateRow[]): Html {
  const open = rows.filter(({estimate}) => estimate.label === 'provisional').length;
  const remark =
    open === 0 ? 'Relative error' : open === rows.length ? 'Why' : 'Relative error, or why it is not identified';
  // prettier-ignore
  return html`<table class="cards estimates${open === 0 && ' known'}">
<thead><tr>${['Quantity', 'Value', 'Label', remark].map(title => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map(estimateRow)}</tbody></table>`;
}

const SEVERITY_TONES: Record<Severity, Tone> = {error: 'bad', warning: 'warning', info: 'info'};
const MOST_UNFOLDED = 15;
const MOST_PLACES = 6;

function findingItem(alike: Finding[]): Html {
  const {severity, code, message, fix, log} = alike[0];
  const figuresDiffer = alike.some(other => other.message !== message);
  const places = alike.map(({log, spans = []}) =>
    [log, firstFew(spans.map(spanText), MOST_PLACES, '; ')].filter(Boolean).join(', '),
  );
  return html`${badge(severity, SEVERITY_TONES[severity])} <code>${code}</code>
    <span class="note">${firstFew([...new Set(places)].filter(Boolean), MOST_PLACES, '; ')}</span>
    <p>${figuresDiffer && `In ${log}: `}${message}</p>
    ${fix && html`<p><b>Fix:</b> ${advice(fix)}</p>`}`;
}

/** The gravest first. What several logs have in common is said once. */
export function findingList(findings: readonly Finding[]): Html {
  if (findings.length === 0) return html`<p>Nothing to report.</p>`;
  const items = groupFindings(findings).map(findingItem);
  const [first, rest] = [items.slice(0, MOST_UNFOLDED), items.slice(MOST_UNFOLDED)];
  return html`${list('findings', first)}${rest.length > 0 && folded(`${rest.length} more`, list('findings', rest))}`;
}
