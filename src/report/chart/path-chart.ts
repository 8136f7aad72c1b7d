import {MEASURED, MODELLED} from '../theme.js';
import type {Track} from '../top-down/scene.js';
import type {Chart, Layer} from './chart.js';

function trackLine({time, x, y, jumps = []}: Track, name: string, colour: string, width: number): Layer {
  const line = {x: [] as number[], y: [] as number[]};
  let next = 0;
  for (let index = 0; index < time.length; index++) {
    for (; jumps[next] <= time[index]; next++) {
      line.x.push(NaN);
      line.y.push(NaN);
    }
    line.x.push(x[index]);
    line.y.push(y[index]);
  }
  return {mark: 'line', name, colour, width, opacity: 0.85, ...line};
}

/** A run from above, as it was measured and as the model has it. */
export function pathChart(description: string, measured?: Track, ghost?: Track): Chart {
  return {
    title: 'Path',
    description,
    x: {title: 'x', unit: 'm'},
    y: {title: 'y', unit: 'm'},
    equalScale: true,
    height: 220,
    layers: [
      measured && trackLine(measured, 'Measured', MEASURED, 1),
      ghost && trackLine(ghost, 'Model', MODELLED, 1.2),
    ],
  };
}
