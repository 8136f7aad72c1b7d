import type {Series, Span} from '../../domain/series.js';
import {evenSlope, gaussianSmooth} from '../../signal/even-grid.js';
import {interpolate} from '../../signal/series.js';
import {clamp, median} from '../../signal/statistics.js';
import {merged, padded} from '../../recording/spans.js';
import {GRID_STEP, POSE_SPEED_SMOOTHING} from './sources.js';

/** m/s beyond ordinary slip, growing with speed, while the car accelerates by this many m/s². */
const SPIN = {speed: 0.2, perSpeed: 0.03, accel: 2};
/** Seconds by which a gripping wheel may lead the pose: the pose's latency and the tyre's slip together. */
const ORDINARY_LEAD = [-0.1, 0.15] as const;
/** Seconds. A wheel takes a while to slow down again. */
const MARGIN = {before: 0.1, after: 0.25};

/** Where the driven wheels spin or lock, so that their speed says little of the car's. */
export function spinSpans(wheel: Series, metresPerReading: number, {time, value: ground}: Series): Span[] {
  const rim = time.map(at => metresPerReading * interpolate(wheel, at));
  const ahead = gaussianSmooth(rim, POSE_SPEED_SMOOTHING / GRID_STEP).map((speed, i) => speed - ground[i]);
  const accel = evenSlope(gaussianSmooth(ground, POSE_SPEED_SMOOTHING / GRID_STEP), GRID_STEP);
  const hard = [...time.keys()].filter(i => Math.abs(accel[i]) > SPIN.accel);
  const lead = clamp(median(hard.map(i => ahead[i] / accel[i])), ...ORDINARY_LEAD);
  const spinning = hard.filter(
    i => Math.sign(accel[i]) * (ahead[i] - lead * accel[i]) > SPIN.speed + SPIN.perSpeed * ground[i],
  );
  return merged(
    padded(
      spinning.map(i => ({from: time[i], to: time[i]})),
      MARGIN.before,
      MARGIN.after,
    ),
  );
}
