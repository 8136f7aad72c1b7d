import type {Span} from '../../domain/series.js';
import type {TimeChart} from '../chart/chart.js';
import type {Content} from '../html.js';
import {MEASURED_LINE, MODELLED_LINE} from '../theme.js';
import type {Scene} from '../top-down/scene.js';

/** One log in a viewer. */
export interface ViewedRun {
  name: string;
  /** How the model was driven. */
  note?: Content;
  span: Span;
  charts: readonly TimeChart[];
  scene?: Scene;
}

type Signal = Pick<TimeChart, 'title' | 'unit' | 'time' | 'shades'>;

/** A signal as it was measured and as the model has it, with the residual where there are both. */
export function comparisonChart(signal: Signal, measured?: ArrayLike<number>, modelled?: ArrayLike<number>): TimeChart {
  return {
    ...signal,
    lines: [
      measured && {name: 'Measured', ...MEASURED_LINE, values: measured},
      modelled && {name: 'Model', ...MODELLED_LINE, values: modelled},
    ].filter(line => !!line),
    residual: measured && modelled && Float64Array.from(measured, (value, row) => value - modelled[row]),
  };
}
