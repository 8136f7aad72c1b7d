import type {View} from 'vega';
import type {TopLevelSpec} from 'vega-lite';
import {mapRecord} from '../../domain/records.js';
import type {Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {type ChartData, pickedRows} from '../chart/columns.js';
import {PADDING} from '../chart/config.js';
import {peakIndices} from '../chart/thin.js';
import type {Player} from './player.js';
import {dataOf, drawPlot, whenNeeded} from './plots.js';

/** More points than this show no more, and make a pan slow. */
const BUCKETS = 150;
/** Seconds. A sample further than this from the cursor is not its value. */
const NEAR = 0.5;

/** One time chart. It draws the samples in view at the detail that fits, and reads out those at the cursor. */
export class TimePlot {
  private readonly columns: Record<string, Float64Array>;
  private view?: View;
  private shown?: Span;
  private isSetting = false;

  constructor(
    private readonly figure: HTMLElement,
    private span: Span,
    private cursor: number,
    player: Player,
  ) {
    const element = figure.querySelector<HTMLElement>('.plot')!;
    const spec = dataOf<TopLevelSpec & {datasets: {samples: ChartData[]}}>(element);
    const [samples] = spec.datasets.samples;
    this.columns = mapRecord(samples, values => Float64Array.from(values, value => Number(value ?? NaN)));
    whenNeeded(element, async () => {
      const view = await drawPlot(element, {...spec, datasets: {samples: []}});
      view.addSignalListener('zoom_time', (_, ends: number[] | null) => {
        if (!this.isSetting) player.showSpan(ends ? {from: ends[0], to: ends[1]} : undefined);
      });
      for (const type of ['pointermove', 'click'] as const) {
        element.addEventListener(type, ({clientX}) => {
          const left = element.getBoundingClientRect().left + PADDING.left + view.origin()[0];
          player.point(view.scale('x').invert(clientX - left), type === 'click');
        });
      }
      this.view = view;
      await this.show(this.span, this.cursor);
    });
  }

  async show(span: Span, cursor: number): Promise<void> {
    [this.span, this.cursor] = [span, cursor];
    this.readOut();
    const {view} = this;
    if (!view) return;
    view.signal('cursor', cursor);
    if (span !== this.shown)
      view.signal('zoom_time', [span.from, span.to]).data('samples', [this.inView((this.shown = span))]);
    this.isSetting = true;
    await view.runAsync();
    this.isSetting = false;
  }

  private inView({from, to}: Span): ChartData {
    const {time, ...signals} = this.columns;
    const first = Math.max(indexAtOrBefore(time, from), 0);
    const end = Math.min(indexAtOrBefore(time, to) + 2, time.length);
    return pickedRows(this.columns, peakIndices(Object.values(signals), BUCKETS, first, end));
  }

  private readOut(): void {
    const {time} = this.columns;
    const before = indexAtOrBefore(time, this.cursor);
    const row = before < 0 || time[before + 1] - this.cursor < this.cursor - time[before] ? before + 1 : before;
    for (const output of this.figure.querySelectorAll<HTMLElement>('[data-field]')) {
      const value = Math.abs(time[row] - this.cursor) < NEAR ? this.columns[output.dataset.field!][row] : NaN;
      output.textContent = Number.isNaN(value)
        ? '–'
        : value.toFixed(Number(output.dataset.decimals)).replace(/^-(?=[0.]+$)/, '');
    }
  }
}
