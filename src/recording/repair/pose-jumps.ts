import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {DEGREE, unwrapped, wrapAngle} from '../../signal/planar.js';
import {quantileOf, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
import {instant, middleOf, spansOf, whereText} from '../../signal/spans.js';
import {median} from '../../signal/statistics.js';
import {dropoutLimit, secondsAbove} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {type Pose, without} from '../signals.js';

/** Metres for x and y, radians for yaw: the least step that counts, and the fastest that the rate can change. */
const AXES = [
  {smallest: 0.06, acceleration: 15},
  {smallest: 0.06, acceleration: 15},
  {smallest: 0.05, acceleration: 20},
];
/** Multiples of the usual change between successive steps (its 75th percentile, about 2.8 stddevs of the noise). */
const NOISE_MULTIPLE = 3;
/** Seconds by which a stamp may miss its sample. */
const STAMP_JITTER = 0.015;
const NEIGHBOURS = 4;
/** Seconds. Between two jumps this close the localiser was lost. */
const LONGEST_EXCURSION = 1;

/** Intervals, each named by its first row, whose step is far from what their neighbours' rate gives. */
function jumpsAlong(time: Float64Array, values: Float64Array, axis: (typeof AXES)[number], limit: number): number[] {
  const count = time.length - 1;
  const rates = tabulate(count, i => (values[i + 1] - values[i]) / (time[i + 1] - time[i]));
  const interval = typicalInterval(time);
  const noise = interval * quantileOf(count - 1, 0.75, i => Math.abs(rates[i + 1] - rates[i]));
  const floor = Math.max(axis.smallest, NOISE_MULTIPLE * noise);
  const rows: number[] = [];
  for (let i = 0; i < count; i++) {
    const dt = time[i + 1] - time[i];
    const change = Math.max(
      Math.abs(rates[i] - rates[Math.max(i - 1, 0)]),
      Math.abs(rates[i] - rates[Math.min(i + 1, count - 1)]),
    );
    if (change * dt < floor || dt > limit) continue;
    const usual = median(rates.subarray(Math.max(i - NEIGHBOURS, 0), i + NEIGHBOURS + 1));
    const allowed = floor + STAMP_JITTER * Math.abs(usual) + axis.acceleration * dt * dt;
    if (Math.abs(rates[i] - usual) * dt > allowed) rows.push(i);
  }
  return rows;
}

/** Lists the jumps, and drops what lies between two that are close. `speed` is from another sensor. */
export function withJumps(pose: Pose, speed: Float64Array, diagnosis: Diagnosis): Pose | undefined {
  const {time, columns} = pose;
  const [x, y, yaw] = columns;
  const limit = dropoutLimit(time);
  const rows = [
    ...new Set((pose.positionOnly ? [x, y] : columns).flatMap((values, c) => jumpsAlong(time, values, AXES[c], limit))),
  ].sort((a, b) => a - b);
  const middle = (row: number): number => (time[row] + time[row + 1]) / 2;
  const events = spansOf(rows.map(middle), LONGEST_EXCURSION);
  const isParked = ({from, to}: Span): boolean => {
    const around = {from: from - 0.2, to: to + 0.2};
    return secondsAbove(speed, around, -1) > 0 && secondsAbove(speed, around, MOVING) === 0;
  };
  const [parked, driving] = [events.filter(isParked), events.filter(event => !isParked(event))];
  const during = rows.filter(row => !isParked(instant(time[row])));
  const furthest = during.reduce((most, i) => Math.max(most, Math.hypot(x[i + 1] - x[i], y[i + 1] - y[i])), 0);
  const widest = during.reduce((most, i) => Math.max(most, Math.abs(wrapAngle(yaw[i + 1] - yaw[i]))), 0);
  const size = `up to ${furthest.toFixed(2)} m and ${(widest / DEGREE).toFixed(0)}°`;
  diagnosis.warnAt('pose-jump', `${pose.source} jumps by ${size}`, driving, 'The jumps are not counted as motion.');
  const moved = `The pose jumps while the ${diagnosis.subject} is parked, ${whereText(parked)}. The jump is not counted as motion.`;
  diagnosis.inform('carried', moved, parked);
  const left = without(pose, events);
  if (!left) return undefined;
  const jumps = events.map(middleOf);
  // Whole turns can go missing in a silence, so that is a jump too.
  for (let i = 1; i < time.length; i++) if (time[i] - time[i - 1] > limit) jumps.push(middle(i - 1));
  const [keptX, keptY, keptYaw] = left.columns;
  return {
    ...left,
    columns: [keptX, keptY, left === pose ? yaw : unwrapped(keptYaw)],
    jumps: jumps.sort((a, b) => a - b),
  };
}
