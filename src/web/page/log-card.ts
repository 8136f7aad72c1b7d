// One log on the page: what `inspect` says of it, and the part of it to use.
import type {Series} from '../../domain/series.js';
import {formText, verdictText} from '../../recording/inspection.js';
import {notice} from '../../report/blocks.js';
import {listed} from '../../domain/list.js';
import {type Content, html, svg} from '../../report/html.js';
import {findingList} from '../../report/tables.js';
import {extremes} from '../../signal/rough-statistics.js';
import type {DroppedLog, Inspected} from '../messages.js';
import {find, pointAt, refusalNotice, show} from './dom.js';

/** Seconds. */
const TRIM_STEP = 0.1;

function trace({time, value}: Series, duration: number): Content {
  const [low, high] = extremes(value);
  const points = Array.from(time, (at, i) =>
    Number.isFinite(value[i]) ? `${at / duration},${(high - value[i]) / (high - low) || 0}` : '',
  );
  return svg`<svg viewBox="0 -0.1 1 1.2" preserveAspectRatio="none" role="img" aria-label="The steering command against time"><polyline points="${points.join(' ')}" /></svg>`;
}

function summaryOf({inspection, refusal}: Inspected): Content {
  if (!inspection) return refusal && refusalNotice(refusal);
  const {usable, simulated, manoeuvres, findings} = inspection;
  const driven = listed([...new Set(manoeuvres.map(({manoeuvre}) => manoeuvre))]);
  const faults = findings.filter(({severity}) => severity !== 'info');
  const about = `${formText(inspection)}${simulated ? ', simulated' : ''}.${driven && ` It holds ${driven}.`}`;
  return [
    notice(usable ? 'good' : 'bad', html`<b>${verdictText(inspection)}</b> ${about}`),
    faults.length > 0 && findingList(faults),
  ];
}

export class LogCard {
  readonly element = document.createElement('article');
  inspected?: Inspected;
  /** How often it has been sent to be read. */
  turn = 0;
  private readonly ends: HTMLInputElement[];

  constructor(
    readonly log: DroppedLog,
    on: {trimmed(): void; removed(): void},
  ) {
    show(
      this.element,
      html`<div class="heading">
          <h3>${log.name}</h3>
          <label><input type="checkbox" /> Hold it out, to test the fit</label>
          <button type="button" aria-label="Remove ${log.name}">Remove</button>
        </div>
        ${log.isDemo && html`<p class="note">This log is fitted with the measurements of its own simulated car, and not with yours.</p>`}
        <div class="summary" aria-live="polite"></div>
        <div class="trim" hidden>
          <div class="strip">
            <div class="trace"></div>
            <input type="range" min="0" step="${TRIM_STEP}" aria-label="Use ${log.name} from, in seconds" />
            <input type="range" min="0" step="${TRIM_STEP}" aria-label="Use ${log.name} up to, in seconds" />
          </div>
          <p class="note">The steering command. Drag the ends to trim the log. <output></output></p>
        </div>
        <details hidden>
          <summary>Its signals, and where each comes from</summary>
          <iframe title="The signals of ${log.name}" sandbox="allow-scripts" loading="lazy"></iframe>
        </details>`,
    );
    this.ends = [...this.element.querySelectorAll<HTMLInputElement>('[type=range]')];
    const heldOut = find<HTMLInputElement>('[type=checkbox]', this.element);
    heldOut.onchange = () => (log.heldOut = heldOut.checked);
    find('button', this.element).onclick = on.removed;
    for (const end of this.ends) Object.assign(end, {oninput: () => this.readTrim(), onchange: on.trimmed});
  }

  private readTrim(): void {
    const [from, to] = extremes(this.ends.map(end => end.valueAsNumber));
    const last = Number(this.ends[1].max);
    this.log.trim = from > 0 || to < last ? {from, to} : undefined;
    find('output', this.element).textContent = `Used: ${from.toFixed(1)} to ${to.toFixed(1)} s.`;
    find('.trace', this.element).style.cssText = `--from: ${(100 * from) / last}%; --to: ${(100 * to) / last}%`;
  }

  showBusy(): void {
    show(find('.summary', this.element), notice('neutral', 'Reading…'));
  }

  show(inspected: Inspected): void {
    const {steering, page, inspection: {duration = 0} = {}} = (this.inspected = inspected);
    show(find('.summary', this.element), summaryOf(inspected));
    find('details', this.element).hidden = !page;
    if (page) pointAt(find<HTMLIFrameElement>('iframe', this.element), page, 'text/html');
    if (!steering || duration === 0) return;
    find('.trim', this.element).hidden = false;
    show(find('.trace', this.element), trace(steering, duration));
    const last = (Math.ceil(duration / TRIM_STEP) * TRIM_STEP).toFixed(1);
    const {from = 0, to = last} = this.log.trim ?? {};
    this.ends.forEach((end, i) => Object.assign(end, {max: last, value: [from, to][i]}));
    this.readTrim();
  }
}
