import type {Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {spanText} from '../format.js';
import {MEASURED_LINE, MODELLED_LINE} from '../theme.js';
import type {ScenePath} from '../top-down/scene.js';
import type {Chart} from './chart.js';

/** Laps on top of laps add size to a page and nothing to its picture. */
const MOST_SECONDS = 120;

function trackLine({time, x, y, jumps = []}: ScenePath, {from, to}: Span): {x: number[]; y: number[]} {
  const line = {x: [] as number[], y: [] as number[]};
  let next = 0;
  for (let index = Math.max(indexAtOrBefore(time, from), 0); time[index] <= to; index++) {
    for (; jumps[next] <= time[index]; next++) {
      line.x.push(NaN);
      line.y.push(NaN);
    }
    line.x.push(x[index]);
    line.y.push(y[index]);
  }
  return line;
}

/** A run from above, as it was measured and as the model has it. */
export function pathChart(description: string, measured?: ScenePath, ghost?: ScenePath): Chart {
  const [from = 0] = [ghost, measured].flatMap(
    track => track?.time[Array.from(track.x).findIndex(Number.isFinite)] ?? [],
  );
  const shown = {from, to: from + MOST_SECONDS};
  const cutShort = [ghost, measured].some(track => track && track.time[track.time.length - 1] > shown.to);
  return {
    title: 'Path',
    description: cutShort ? `${description} Shown: ${spanText(shown)}.` : description,
    x: {title: 'x', unit: 'm'},
    y: {title: 'y', unit: 'm'},
    equalScale: true,
    height: 220,
    layers: [
      measured && {mark: 'line', name: 'Measured', ...MEASURED_LINE, ...trackLine(measured, shown)},
      ghost && {mark: 'line', name: 'Model', ...MODELLED_LINE, ...trackLine(ghost, shown)},
    ],
  };
}
