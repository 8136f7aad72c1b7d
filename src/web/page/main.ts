// The entry point of the page.
import type {Refusal} from '../../domain/refusal.js';
import type {SignalHints} from '../../domain/session.js';
import {Html, html} from '../../report/html.js';
import type {DroppedLog, FitRequest} from '../messages.js';
import {Client, STOPPED} from './client.js';
import {find, pointAt, refusalNotice, show} from './dom.js';
import {chosenLogs, droppedLogs} from './dropped.js';
import {LogCard} from './log-card.js';

const form = find<HTMLFormElement>('form');
const cards = new Map<string, LogCard>();
const client = new Client((fraction, activity) => {
  find<HTMLProgressElement>('progress').value = fraction;
  find('#activity').textContent = activity;
});

/** The fields named `group.key` that are not blank, by key. */
function typed(group: string): Record<string, string> {
  const fields = [...new FormData(form)].filter(
    ([name, value]) => name.startsWith(`${group}.`) && String(value).trim() !== '',
  );
  return Object.fromEntries(fields.map(([name, value]) => [name.slice(group.length + 1), String(value)]));
}

function hints(): SignalHints {
  const {rate, namespace} = typed('hints');
  return {topics: typed('topics'), columns: typed('columns'), namespace, rate: rate ? Number(rate) : undefined};
}

/** Each list offers what any log has, and keeps what was chosen from it. */
function offerChoices(): void {
  for (const group of ['topics', 'columns'] as const) {
    const offered = [...cards.values()].flatMap(({inspected}) => inspected?.choices[group] ?? []);
    find(`#${group}`).hidden = offered.length + Object.keys(typed(group)).length === 0;
    for (const select of form.querySelectorAll<HTMLSelectElement>(`#${group} select`)) {
      const {value} = select;
      show(
        select,
        [...new Set(['', ...offered, value])].map(name => html`<option value="${name}">${name || 'Find it'}</option>`),
      );
      select.value = value;
    }
  }
  find('#choices').hidden = cards.size === 0;
  find('#demo').hidden = cards.size > 0;
}

/** A reading that is no longer wanted when its turn comes, or when it ends, is dropped. */
async function inspect(card: LogCard): Promise<void> {
  const turn = ++card.turn;
  card.showBusy();
  await client.idle();
  if (turn !== card.turn) return;
  const inspected = await client
    .run('inspect', {log: card.log, hints: hints()})
    .catch((refusal: Refusal) => ({refusal, choices: {topics: [], columns: []}}));
  if (turn !== card.turn) return;
  card.show(inspected);
  offerChoices();
  const {topics, columns} = inspected.choices;
  if (!card.inspected?.inspection?.usable && topics.length + columns.length > 0)
    find<HTMLDetailsElement>('#choices').open = true;
}

function remove({element, log}: LogCard): void {
  element.remove();
  cards.delete(log.name);
  offerChoices();
}

function add(logs: DroppedLog[]): void {
  show(
    find('#drop-note'),
    logs.length === 0 &&
      refusalNotice({code: 'usage', problem: 'That holds no log.', remedy: "Drop a bag, a bag's folder or CSV files."}),
  );
  for (const log of logs) {
    const removed = (): void => {
      remove(card);
      find('#files').focus();
    };
    const card: LogCard = new LogCard(log, {trimmed: () => void inspect(card), removed});
    // The simulated car is not the team's, so their logs are never fitted together.
    for (const other of cards.values()) if (other.log.name === log.name || other.log.isDemo) remove(other);
    cards.set(log.name, card);
    find('#logs').append(card.element);
    void inspect(card);
  }
}

/** Shows progress and a way to stop while `work` runs, and a refusal if it ends in one. */
async function busy(work: () => Promise<void>): Promise<void> {
  if (!find('#busy').hidden) return;
  show(find('#refusal'), undefined);
  find('#busy').hidden = false;
  find('#stop').focus();
  try {
    await work();
  } catch (error) {
    if ((error as Refusal).code !== STOPPED) show(find('#refusal'), refusalNotice(error as Refusal));
    find('#fit').focus();
  }
  find('#busy').hidden = true;
}

async function fit(): Promise<void> {
  find('#result').hidden = true;
  const request: FitRequest = {
    logs: [...cards.values()].map(({log}) => ({...log})),
    hints: hints(),
    names: typed('names'),
    readings: typed('readings'),
  };
  const {report, comparison, session, car} = await client.run('fit', request);
  pointAt(find<HTMLIFrameElement>('#report'), report, 'text/html');
  pointAt(find<HTMLAnchorElement>('#car'), car, 'application/zip');
  pointAt(find<HTMLAnchorElement>('#session'), session, 'text/yaml');
  show(find('#comparison'), new Html(comparison));
  find('#exports').onclick = () =>
    busy(async () => {
      const link = Object.assign(document.createElement('a'), {download: 'exports.zip'});
      pointAt(link, await client.run('exports', request), 'application/zip');
      link.click();
      find('#exports').focus();
    });
  find('#result').hidden = false;
  find('#result h2').focus();
}

for (const input of [find<HTMLInputElement>('#files'), find<HTMLInputElement>('#folder')])
  input.onchange = () => {
    add(chosenLogs(input.files!));
    input.value = '';
  };
document.ondragover = event => event.preventDefault();
document.ondrop = async event => {
  event.preventDefault();
  add(await droppedLogs(event.dataTransfer!));
};
find('#choices').onchange = () => cards.forEach(card => void inspect(card));
find('#demo').onclick = async () => add([await client.run('demo', undefined)]);
find('#stop').onclick = () => client.stop();
form.onsubmit = event => {
  event.preventDefault();
  void busy(fit);
};
