import {interpolate} from '../../signal/series.js';
import {roughQuantiles} from '../estimates.js';
import {MOVING} from '../grid.js';
import {seriesOf, type Track, type Wheels, wrapAngle} from '../signals.js';

/** Radians between heading and travel. Tyres slip by far more, and any sensor's noise is larger still. */
const NO_SLIP = 2e-4;
/** A filter that fuses wheels and a gyro leaks a little sideways motion. */
const NO_SLIP_IN_ODOM_FRAME = 3e-3;
const TURNING = 0.15;
const FEWEST_STEPS = 20;
const MOST_STEPS = 400;
/** How closely distance follows the wheel speed when it was summed from it. */
const SAME_RATIO = 2e-3;

interface Step {
  time: number;
  speed: number;
  turn: number;
  turnRate: number;
  /** From the heading at the step's start to its direction of travel. */
  slip: number;
}

function movingSteps({time, columns: [x, y, yaw]}: Track): Step[] {
  const steps: Step[] = [];
  for (let i = 1; i < time.length; i += Math.ceil(time.length / MOST_STEPS)) {
    const [dx, dy, dt] = [x[i] - x[i - 1], y[i] - y[i - 1], time[i] - time[i - 1]];
    const speed = Math.sqrt(dx * dx + dy * dy) / dt;
    if (speed < MOVING) continue;
    const turn = wrapAngle(yaw[i] - yaw[i - 1]);
    // Doubling the angle makes reversing the same as driving forwards.
    const slip = wrapAngle(2 * (Math.atan2(dy, dx) - yaw[i - 1])) / 2;
    steps.push({time: time[i], speed, turn, turnRate: turn / dt, slip});
  }
  return steps;
}

function followsWheels(steps: readonly Step[], wheels: Wheels | undefined): boolean {
  if (!wheels || wheels.kind === 'encoders') return false;
  const series = seriesOf(wheels.tracks[0]);
  const ratios = steps.map(({time, speed}) => Math.abs(interpolate(series, time)) / speed);
  const [low, high] = roughQuantiles(ratios, 0.2, 0.8);
  return high - low < SAME_RATIO * high;
}

/**
 * Dead reckoning moves exactly where it points, which no car does in a turn. On a straight a noise-free true pose does
 * so too, and there the frame or a distance that is the wheels' own decides.
 */
export function isDeadReckoned(pose: Track, inOdomFrame: boolean, wheels: Wheels | undefined): boolean {
  const steps = movingSteps(pose);
  if (steps.length < FEWEST_STEPS) return inOdomFrame;
  const turning = steps.filter(({turnRate}) => Math.abs(turnRate) > TURNING);
  const turns = turning.length >= FEWEST_STEPS;
  // An integrator steps along the heading at the start, the middle or the end of its interval.
  const slips = [0, 0.5, 1].map(share => {
    const angles = (turns ? turning : steps).map(({slip, turn}) => Math.abs(slip - share * turn));
    return roughQuantiles(angles, 0.75)[0];
  });
  if (Math.min(...slips) > (inOdomFrame ? NO_SLIP_IN_ODOM_FRAME : NO_SLIP)) return false;
  return turns || inOdomFrame || followsWheels(steps, wheels);
}

export function deadReckoningText(source: string): string {
  return `${source} is dead reckoning: it never slips sideways, so it only repeats the commands. It was not used as a pose.`;
}
