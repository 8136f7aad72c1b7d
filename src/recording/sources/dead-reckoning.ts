import {indexAtOrBefore} from '../../signal/series.js';
import {mean} from '../../signal/statistics.js';
import {relate, roughQuantiles, typicalInterval} from '../estimates.js';
import {MOVING} from '../grid.js';
import {type Track, type Wheels, wrapAngle} from '../signals.js';

/** Radians between heading and travel. Tyres slip by far more. */
const NO_SLIP = 2e-4;
/** A filter that fuses wheels and a gyro leaks a little sideways motion. */
const NO_SLIP_IN_ODOM_FRAME = 3e-3;
/** Metres. A position that is rounded more coarsely hides too much to be given the benefit. */
const ROUNDINGS = [1e-3, 1e-4];
const TURNING = 0.15;
const STRETCH_SECONDS = 0.4;
const FEWEST_STRETCHES = 3;
const MOST_STRETCHES = 100;
/** How closely distance follows the wheel speed when it was summed from it. */
const SAME_RATIO = 2e-3;

/** Sums over some steps, in which rounding and held rows cancel. */
interface Stretch {
  from: number;
  to: number;
  distance: number;
  turn: number;
  /** Radians of travel to the left of the heading at the start of each step, and of turn in one step. */
  slip: number;
  stepTurn: number;
}

function movingStretches({time, columns: [x, y, yaw]}: Track): Stretch[] {
  const rows = Math.max(Math.round(STRETCH_SECONDS / typicalInterval(time)), 1);
  const stride = Math.max(rows, Math.ceil(time.length / MOST_STRETCHES));
  const stretches: Stretch[] = [];
  for (let first = 0; first + rows < time.length; first += stride) {
    const sums = {from: time[first], to: time[first + rows], distance: 0, turn: 0, slip: 0, stepTurn: 0};
    for (let i = first; i < first + rows; i++) {
      const [dx, dy, turn] = [x[i + 1] - x[i], y[i + 1] - y[i], wrapAngle(yaw[i + 1] - yaw[i])];
      const step = Math.sqrt(dx * dx + dy * dy);
      sums.distance += step;
      sums.turn += turn;
      // Doubling the angle makes reversing the same as driving forwards.
      sums.slip += (step * wrapAngle(2 * (Math.atan2(dy, dx) - yaw[i]))) / 2;
      sums.stepTurn += step * turn;
    }
    const {distance, slip, stepTurn} = sums;
    if (distance > MOVING * (sums.to - sums.from))
      stretches.push({...sums, slip: slip / distance, stepTurn: stepTurn / distance});
  }
  return stretches;
}

function roundingOf(values: Float64Array): number {
  const isRoundedTo = (unit: number): boolean =>
    values.every(value => Math.abs(value / unit - Math.round(value / unit)) < 1e-3);
  return ROUNDINGS.find(isRoundedTo) ?? 0;
}

/** An integrator steps along the heading at the start, middle or end of its interval; logged more slowly, between them. */
function possibleShares(stretches: readonly Stretch[]): number[] {
  const speeds = stretches.map(({distance, from, to}) => distance / (to - from));
  const [slow, fast] = roughQuantiles(speeds, 0.1, 0.9);
  const {gain} = relate(
    stretches.map(({stepTurn}) => stepTurn),
    stretches.map(({slip}) => slip),
  );
  // At one speed, a free share would also explain a true slip.
  return [0, 0.5, 1, ...(fast > 1.3 * slow && gain > 0 && gain < 1 ? [gain] : [])];
}

function followsWheels(stretches: readonly Stretch[], wheels: Wheels | undefined): boolean {
  if (!wheels || wheels.kind === 'encoders') return false;
  const [{time, columns}] = wheels.tracks;
  const ratios = stretches.map(({from, to, distance}) => {
    const speeds = columns[0].subarray(indexAtOrBefore(time, from) + 1, indexAtOrBefore(time, to) + 1);
    return (Math.abs(mean(speeds)) * (to - from)) / distance;
  });
  const [low, high] = roughQuantiles(ratios, 0.2, 0.8);
  return high - low < SAME_RATIO * high;
}

/**
 * Dead reckoning moves exactly where it points, which no car does in a turn. On a straight a noise-free true pose does
 * so too, and there the frame or a distance that is the wheels' own decides.
 */
export function isDeadReckoned(pose: Track, inOdomFrame: boolean, wheels: Wheels | undefined): boolean {
  const moving = movingStretches(pose);
  if (moving.length < FEWEST_STRETCHES) return inOdomFrame;
  const turning = moving.filter(({turn, from, to}) => Math.abs(turn) > TURNING * (to - from));
  const turns = turning.length >= FEWEST_STRETCHES;
  const stretches = turns ? turning : moving;
  const rounding = roundingOf(pose.columns[0]);
  const neverSlips = possibleShares(stretches).some(share => {
    const angles = stretches.map(
      ({slip, stepTurn, distance}) => Math.abs(slip - share * stepTurn) - rounding / distance,
    );
    return roughQuantiles(angles, 0.75)[0] < (inOdomFrame && turns ? NO_SLIP_IN_ODOM_FRAME : NO_SLIP);
  });
  return neverSlips && (turns || inOdomFrame || followsWheels(moving, wheels));
}

export function deadReckoningText(source: string): string {
  return `${source} is dead reckoning: it never slips sideways, so it only repeats the commands. It was not used as a pose.`;
}
