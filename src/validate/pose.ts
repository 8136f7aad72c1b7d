import type {PoseTrack} from '../domain/recording.js';
import {hasAny, indexAtOrBefore} from '../signal/series.js';
import {STEP, reader, usualInterval} from './grid.js';
import type {Placement} from './sensors.js';

export interface Path {
  x: Float64Array;
  y: Float64Array;
  yaw: Float64Array;
}

/** The centre of gravity's pose and its rates, unsmoothed. All are NaN in a gap and across a jump, and all but the turning where scans are blind. */
export interface MeasuredPose extends Path {
  forward: Float64Array;
  yawRate: Float64Array;
}

export function measuredPose(track: PoseTrack, mount: Placement, time: Float64Array): MeasuredPose {
  const [readX, readY, readYaw] = [track.x, track.y, track.yaw].map(value =>
    reader({time: track.time, value}, mount.latency),
  );
  const pathAt = (shift: number): Path => {
    const yaw = time.map(at => readYaw(at + shift) - mount.yaw);
    for (const jump of track.jumps) {
      // Whichever side of a jump its time stands for, the samples round it are not interpolated.
      const sample = Math.max(indexAtOrBefore(track.time, jump), 0);
      const rowOf = (index: number): number => indexAtOrBefore(time, track.time[index] - mount.latency);
      const [before, after] = [Math.max(sample - 1, 0), Math.min(sample + 1, track.time.length - 1)];
      yaw.fill(NaN, Math.max(rowOf(before), 0), rowOf(after) + 2);
    }
    return {
      x: time.map((at, i) => readX(at + shift) - mount.x * Math.cos(yaw[i]) + mount.y * Math.sin(yaw[i])),
      y: time.map((at, i) => readY(at + shift) - mount.x * Math.sin(yaw[i]) - mount.y * Math.cos(yaw[i])),
      yaw,
    };
  };
  const [before, now, after] = [-STEP / 2, 0, STEP / 2].map(pathAt);
  const along = (yaw: number, i: number): number =>
    (after.x[i] - before.x[i]) * Math.cos(yaw) + (after.y[i] - before.y[i]) * Math.sin(yaw);
  const reach = STEP + usualInterval(track.time);
  const isBlind = (i: number): boolean =>
    hasAny(track.blind?.time ?? [], time[i] + mount.latency - reach, time[i] + mount.latency + reach);
  const seen = (value: number, i: number): number => (isBlind(i) ? NaN : value);
  return {
    x: now.x.map(seen),
    y: now.y.map(seen),
    yaw: now.yaw,
    forward: now.yaw.map((yaw, i) => seen(along(yaw, i) / STEP, i)),
    yawRate: after.yaw.map((yaw, i) => (yaw - before.yaw[i]) / STEP),
  };
}
