// How far the model misses the yaw rate, window by window.
import {TURNING_CHANNELS} from '../sensors/sensors.js';
import {quantile, rms} from '../signal/statistics.js';
import type {Setup, Solved} from './problem.js';
import {type ChannelTrace, channelTrace, type WindowTrace} from './traces.js';
import type {Window} from './window.js';

/** rad/s. Below this a window is straight, and its yaw rate is mostly noise. */
const TURNING = 0.3;
/** A few windows in which the car or the model spins say nothing against the rest. */
const TYPICAL_WINDOWS = 0.7;
/** The yaw rate's residual, as a share of its size, beyond which the model does not describe the car. */
export const POOR_FIT = 0.25;
/** Times the typical miss. No window of four real cars came within half of this. */
const LOST = 8;

/** Each window's RMS residual and the one that most turning windows stay under, over the RMS of their yaw rate. */
function missesOf(windows: readonly (ChannelTrace | undefined)[]): {each: number[]; typical: number} {
  const rates = windows.map(trace => trace?.measured ?? []);
  const isTurning = (_: unknown, i: number): boolean => rms(rates[i]) > TURNING;
  const size = rms(rates.filter(isTurning).flat());
  const each = windows.map(
    (trace, i) => rms(trace?.modelled.map((value, row) => value - rates[i][row]).filter(Number.isFinite) ?? []) / size,
  );
  return {each, typical: quantile(each.filter(isTurning), TYPICAL_WINDOWS)};
}

/** NaN where no window turns. */
export function yawRateMisfit(traces: readonly WindowTrace[]): number {
  return missesOf(traces.map(({channels}) => TURNING_CHANNELS.map(name => channels[name]).find(Boolean))).typical;
}

/**
 * The windows in which the model has lost the car, as in a spin. A rollout there is chaotic: its slopes are huge
 * and wrong, and they stall the solver however little the loss weighs them.
 */
export async function lostWindows<One extends Window>(solved: Solved<Setup<string, One>>): Promise<One[]> {
  const {windows} = solved.setup;
  const {each, typical} = missesOf(
    (await solved.problem.resultsAt(solved.point)).map(({residuals}, i) => {
      const channel = TURNING_CHANNELS.find(name => windows[i].channels.some(one => one.channel === name));
      return channel && channelTrace(windows[i], residuals, channel);
    }),
  );
  return windows.filter((_, i) => each[i] > Math.max(POOR_FIT, LOST * typical));
}
