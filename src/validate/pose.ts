import type {Values} from '../domain/parameters.js';
import {type PoseTrack, sensorOf} from '../domain/recording.js';
import type {Path} from '../domain/series.js';
import {unmounted} from '../sensors/pose.js';
import {mountOf} from '../sensors/sensor.js';
import {type Grid, GRID_STEP, reader} from '../signal/grid.js';
import {typicalInterval} from '../signal/rough-statistics.js';
import {hasAny, indexAtOrBefore} from '../signal/series.js';

/** The centre of gravity's pose and its rates, unsmoothed. All are NaN in a gap and across a jump, and all but the turning where scans are blind. */
export interface MeasuredPose extends Path {
  forward: Float64Array;
  yawRate: Float64Array;
}

export function measuredPose(track: PoseTrack, sensors: Values, {time}: Grid): MeasuredPose {
  const [mount, latency] = [mountOf(sensors, sensorOf(track)), sensors[`${sensorOf(track)}_latency`]];
  const [readX, readY, readYaw] = [track.x, track.y, track.yaw].map(value =>
    reader({time: track.time, value}, latency),
  );
  const pathAt = (shift: number): Path => {
    const yaw = time.map(at => readYaw(at + shift));
    for (const jump of track.jumps) {
      // Whichever side of a jump its time stands for, the samples round it are not interpolated.
      const sample = Math.max(indexAtOrBefore(track.time, jump), 0);
      const rowOf = (index: number): number => indexAtOrBefore(time, track.time[index] - latency);
      const [before, after] = [Math.max(sample - 1, 0), Math.min(sample + 1, track.time.length - 1)];
      yaw.fill(NaN, Math.max(rowOf(before), 0), rowOf(after) + 2);
    }
    return unmounted({time, x: time.map(at => readX(at + shift)), y: time.map(at => readY(at + shift)), yaw}, mount);
  };
  const [before, now, after] = [-GRID_STEP / 2, 0, GRID_STEP / 2].map(pathAt);
  const along = (yaw: number, i: number): number =>
    (after.x[i] - before.x[i]) * Math.cos(yaw) + (after.y[i] - before.y[i]) * Math.sin(yaw);
  const reach = GRID_STEP + typicalInterval(track.time);
  const isBlind = (i: number): boolean =>
    hasAny(track.blind?.time ?? [], time[i] + latency - reach, time[i] + latency + reach);
  const seen = (value: number, i: number): number => (isBlind(i) ? NaN : value);
  return {
    time,
    x: now.x.map(seen),
    y: now.y.map(seen),
    yaw: now.yaw,
    forward: now.yaw.map((yaw, i) => seen(along(yaw, i) / GRID_STEP, i)),
    yawRate: after.yaw.map((yaw, i) => (yaw - before.yaw[i]) / GRID_STEP),
  };
}
