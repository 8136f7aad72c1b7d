import {MOVING} from '../domain/recording.js';
import type {Series} from '../domain/series.js';
import {Grid} from '../signal/grid.js';
import {robustSpread} from '../signal/statistics.js';

const STEP = 0.01;
/** Stddevs of the filters that are tried, in seconds. */
const WIDTHS = [0.015, 0.03, 0.06, 0.12, 0.24];
/** m/s². Against some 9 of grip, jitter of this size takes under 0.1% off the lateral force. */
const QUIET_ACCELERATION = 0.25;

/** A dropout sends the speed away and back. Where the acceleration has ROUGH m/s² of detail finer than DETAIL_WIDTH s, its trend over TREND_WIDTH s is taken. */
const [ROUGH, DETAIL_WIDTH, TREND_WIDTH] = [0.4, 0.06, 0.5];

/**
 * A recorded speed and its rate of change, smoothed no more than its noise asks for. Noise that was differentiated
 * would become drive force, and take grip that the real tyres still had.
 */
export function speedProfile(recorded: Series, keepsDropouts = false): Record<'speed' | 'acceleration', Series> {
  const grid = Grid.over(recorded, STEP);
  const [{time}, raw] = [grid, grid.interpolated(recorded)];

  let chosen = 0;
  let acceleration = grid.smoothSlope(raw, WIDTHS[0]);
  for (; chosen + 1 < WIDTHS.length; chosen++) {
    const calmer = grid.smoothSlope(raw, WIDTHS[chosen + 1]);
    const jitter = acceleration.map((value, i) => value - calmer[i]).filter((_, i) => raw[i] > MOVING);
    if (!(robustSpread(jitter, 0) > QUIET_ACCELERATION)) break;
    acceleration = calmer;
  }
  // a = trend + (a - trend) / (1 + (roughness / ROUGH)⁴), with roughness the local RMS of the fine detail.
  const trend = grid.smoothSlope(raw, TREND_WIDTH);
  const calm = grid.smoothSlope(raw, Math.hypot(WIDTHS[chosen], DETAIL_WIDTH));
  const power = grid.smoothed(
    acceleration.map((value, i) => ((value - calm[i]) / ROUGH) ** 2),
    TREND_WIDTH / 2,
  );
  if (!keepsDropouts) acceleration = trend.map((value, i) => value + (acceleration[i] - value) / (1 + power[i] ** 2));
  // At the ends the filter can overshoot, and that must not make a car reverse.
  const slowest = raw.reduce((least, value) => Math.min(least, value));
  const speed = grid.smoothed(raw, WIDTHS[chosen] / 2).map(value => Math.max(value, slowest));
  return {speed: {time, value: speed}, acceleration: {time, value: acceleration}};
}
