import {remembered} from '../../domain/records.js';
import type {Span} from '../../domain/series.js';
import {clamp} from '../../signal/statistics.js';
import type {Clip} from '../top-down/scene.js';
import {dataOf} from './plots.js';
import type {ReplayView} from './replay.js';
import {TimePlot} from './time-plot.js';

/** What a viewer holds of one log, beside its charts. */
export interface RunData {
  span: Span;
  /** Where the cursor starts. */
  start: number;
  clip?: Clip;
}

/** Seconds. */
const SHORTEST_SPAN = 0.25;
const MOMENT_SPAN = 6;

/** The chosen log, the cursor and the span in view, which its charts and its replay share. */
export class Player {
  private readonly runs: HTMLElement[];
  private readonly opened = new Map<number, Player['run']>();
  private run!: RunData & {plots: TimePlot[]};
  private span!: Span;
  private time = 0;
  private animation?: number;
  private isDrawAsked = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly replay?: ReplayView,
  ) {
    this.runs = [...root.querySelectorAll<HTMLElement>('.run')];
    this.choose(Number(this.control('run').value));
  }

  control(name: string): HTMLInputElement {
    return this.root.querySelector(`[name=${name}]`)!;
  }

  choose(index: number): void {
    this.runs.forEach((element, each) => (element.hidden = each !== index));
    this.control('run').value = String(index);
    this.run = remembered(this.opened, index, () => this.open(this.runs[index]));
    this.span = this.run.span;
    Object.assign(this.control('time'), {min: this.span.from, max: this.span.to});
    this.replay?.load(this.run.clip);
    this.seek(this.run.start);
  }

  /** The charts turn a page when the cursor leaves them. */
  seek(time: number): void {
    this.time = clamp(time, this.run.span.from, this.run.span.to);
    const {from, to} = this.span;
    if (this.time < from || this.time > to) this.centre(to - from, this.time > to ? 0.1 : 0.9);
    this.draw();
  }

  skip(seconds: number): void {
    this.seek(this.time + seconds);
  }

  /** Kept within the log. */
  showSpan({from, to} = this.run.span): void {
    const whole = this.run.span;
    const length = Math.min(Math.max(to - from, SHORTEST_SPAN), whole.to - whole.from);
    const start = clamp((from + to - length) / 2, whole.from, whole.to - length);
    this.span = {from: start, to: start + length};
    this.draw();
  }

  zoomTime(factor: number): void {
    this.centre((this.span.to - this.span.from) / factor);
  }

  showMoment(time: number): void {
    this.seek(time);
    this.centre(MOMENT_SPAN);
    this.replay?.follow();
  }

  togglePlay(): void {
    if (this.animation !== undefined) return this.pause();
    if (this.time >= this.run.span.to) this.seek(this.run.start);
    let before: number | undefined;
    const advance = (now: number): void => {
      // A hidden tab gets no frames, and must not skip ahead when it returns.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      this.animation = requestAnimationFrame(advance);
      this.skip(seconds * Number(this.control('speed').value));
      if (this.time >= this.run.span.to) this.pause();
    };
    this.animation = requestAnimationFrame(advance);
    this.draw();
  }

  /** The pointer moves the cursor, but only a click does so while it plays. */
  point(time: number, isClick: boolean): void {
    if (isClick || this.animation === undefined) this.seek(clamp(time, this.span.from, this.span.to));
  }

  private open(element: HTMLElement): Player['run'] {
    const data = dataOf<RunData>(element);
    const figures = [...element.querySelectorAll('figure')];
    return {...data, plots: figures.map(figure => new TimePlot(figure, data.span, data.start, this))};
  }

  /** Shows `length` seconds, with the cursor at this share of them. */
  private centre(length: number, share = 0.5): void {
    this.showSpan({from: this.time - share * length, to: this.time + (1 - share) * length});
  }

  private pause(): void {
    cancelAnimationFrame(this.animation!);
    this.animation = undefined;
    this.draw();
  }

  private draw(): void {
    const clock = `${this.time.toFixed(2)} s`;
    Object.assign(this.control('time'), {value: this.time, ariaValueText: clock});
    this.root.querySelector('.clock')!.textContent = clock;
    const action = this.animation === undefined ? 'Play' : 'Pause';
    if (this.control('play').textContent !== action) this.control('play').textContent = action;
    this.replay?.draw(this.time);
    // A chart may be in the middle of the event that led here, and many events can come in one frame.
    if (this.isDrawAsked) return;
    this.isDrawAsked = true;
    requestAnimationFrame(() => {
      this.isDrawAsked = false;
      for (const plot of this.run.plots) void plot.show(this.span, this.time);
    });
  }
}
