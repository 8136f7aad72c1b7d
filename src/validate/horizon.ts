import {rms} from '../signal/statistics.js';
import {rounded} from './channels.js';
import {STEP, stretches} from './grid.js';
import type {MeasuredRun} from './measured-run.js';
import type {Path} from './pose.js';
import type {HorizonPoint, PoseTrace} from './validation.js';

const HORIZON_SECONDS = [0.1, 0.2, 0.5, 1, 2, 3, 5];
const START_EVERY_SECONDS = 0.2;
const LEAST_STARTS = 3;
/** A ghost runs free for this long: about a corner and a straight. */
const GHOST_SECONDS = 3;

const rows = (seconds: number): number => Math.round(seconds / STEP);

/** Where the model is at `row`, had it been placed on the measured pose at `start`. */
function placed(model: Path, measured: Path, start: number, row: number): {x: number; y: number; yaw: number} {
  const turn = measured.yaw[start] - model.yaw[start];
  const [dx, dy] = [model.x[row] - model.x[start], model.y[row] - model.y[start]];
  return {
    x: measured.x[start] + dx * Math.cos(turn) - dy * Math.sin(turn),
    y: measured.y[start] + dx * Math.sin(turn) + dy * Math.cos(turn),
    yaw: model.yaw[row] + turn,
  };
}

/** With no pose, the gyro still says how far the car turned. */
function gyroPath({time, yawRate}: MeasuredRun): Path {
  let turned = 0;
  const nowhere = time.map(() => NaN);
  const yaw = yawRate.map((rate, i) => (turned += (STEP * (rate + yawRate[i - 1])) / 2 || 0));
  return {x: nowhere, y: nowhere, yaw};
}

export function horizonErrors(run: MeasuredRun, model: Path): HorizonPoint[] {
  const measured = run.pose ?? gyroPath(run);
  const unbroken = stretches(run.scored.map((flag, i) => flag && !Number.isNaN(measured.yaw[i])));
  return HORIZON_SECONDS.flatMap(seconds => {
    const position: number[] = [];
    const heading: number[] = [];
    for (const {from, to} of unbroken) {
      for (let start = from; start + rows(seconds) < to; start += rows(START_EVERY_SECONDS)) {
        const end = start + rows(seconds);
        const {x, y, yaw} = placed(model, measured, start, end);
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

/** The rows at which a ghost is put on the measured pose: every few seconds, and when driving starts or a pose returns. */
export function restartRows({pose, scored}: MeasuredRun): number[] {
  if (!pose) return [];
  const restarts: number[] = [];
  pose.x.forEach((x, i) => {
    if (Number.isNaN(x)) return;
    const due = restarts.length === 0 || i - restarts[restarts.length - 1] >= rows(GHOST_SECONDS);
    if (due || Number.isNaN(pose.x[i - 1]) || (scored[i] && !scored[i - 1])) restarts.push(i);
  });
  return restarts;
}

export function ghost(model: Path, measured: Path, restarts: readonly number[]): PoseTrace {
  const unknown = (): number[] => Array.from(model.x, () => NaN);
  const trace = {x: unknown(), y: unknown(), yaw: unknown()};
  restarts.forEach((start, k) => {
    for (let row = start; row < (restarts[k + 1] ?? model.x.length); row++) {
      ({x: trace.x[row], y: trace.y[row], yaw: trace.yaw[row]} = placed(model, measured, start, row));
    }
  });
  return trace;
}
