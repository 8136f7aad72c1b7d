import type {Path} from '../domain/series.js';
import {GRID_STEP} from '../signal/grid.js';
import {runs} from '../signal/spans.js';
import {rms} from '../signal/statistics.js';
import {anchored, placedAt} from '../signal/trajectory.js';
import {rounded} from './channels.js';
import type {MeasuredRun} from './measured-run.js';
import type {HorizonPoint, RunTrace} from './validation.js';

const HORIZON_SECONDS = [0.1, 0.2, 0.5, 1, 2, 3, 5];
const START_EVERY_SECONDS = 0.2;
const LEAST_STARTS = 3;
/** A ghost runs free for this long: about a corner and a straight. */
const GHOST_SECONDS = 3;

/** With no pose, the gyro still says how far the car turned. */
function gyroPath({time, yawRate}: MeasuredRun): Path {
  let turned = 0;
  const nowhere = time.map(() => NaN);
  const yaw = yawRate.map((rate, i) => (turned += (GRID_STEP * (rate + yawRate[i - 1])) / 2 || 0));
  return {time, x: nowhere, y: nowhere, yaw};
}

export function horizonErrors(run: MeasuredRun, model: Path): HorizonPoint[] {
  const measured = run.pose ?? gyroPath(run);
  const unbroken = runs(run.time.length, i => run.scored[i] && !Number.isNaN(measured.yaw[i]));
  return HORIZON_SECONDS.flatMap(seconds => {
    const position: number[] = [];
    const heading: number[] = [];
    for (const {from, to} of unbroken) {
      for (let start = from; start + run.grid.rows(seconds) < to; start += run.grid.rows(START_EVERY_SECONDS)) {
        const end = start + run.grid.rows(seconds);
        const {x, y, yaw} = placedAt(model, measured, start, end);
        if (!measured.x.subarray(start, end + 1).includes(NaN))
          position.push(Math.hypot(x - measured.x[end], y - measured.y[end]));
        heading.push(yaw - measured.yaw[end]);
      }
    }
    if (heading.length < LEAST_STARTS) return [];
    const strayed = position.length > 0 ? {position: rounded(rms(position))} : {};
    return [{seconds, starts: heading.length, ...strayed, heading: rounded(rms(heading))}];
  });
}

/** The model's path, put on the measured pose every few seconds, and when driving starts or a pose returns. */
export function ghostOf({time, pose, scored, grid}: MeasuredRun, model: Path): RunTrace['ghost'] {
  if (!pose) return undefined;
  const restarts: number[] = [];
  pose.x.forEach((x, i) => {
    if (Number.isNaN(x)) return;
    const due = restarts.length === 0 || i - restarts[restarts.length - 1] >= grid.rows(GHOST_SECONDS);
    if (due || Number.isNaN(pose.x[i - 1]) || (scored[i] && !scored[i - 1])) restarts.push(i);
  });
  return {...anchored(model, pose, restarts), jumps: restarts.map(row => time[row])};
}
