// A pose, from a localiser or from the scan matcher. It is scored by its increments, so its frame and drift do not matter.
import {type PoseSensor, type PoseTrack, sensorOf} from '../domain/recording.js';
import type {Path} from '../domain/series.js';
import {compose, inverse, type Placement} from '../signal/planar.js';
import {tabulate, typicalInterval} from '../signal/rough-statistics.js';
import {hasAny, valuesDuring} from '../signal/series.js';
import {Signal} from '../signal/signals.js';
import {mean} from '../signal/statistics.js';
import {pathAlong, placementAt} from '../signal/trajectory.js';
import {binMeans, type Binning, binsOf} from './bins.js';
import {lowPass, odometryBlend, tracker} from './filters.js';
import {mountOf, type Observation, type Sensor} from './sensor.js';

/** The outputs. A bin's mean cosine and sine are not those of its mean yaw. */
const [X, Y, YAW, COS, SIN, OUTPUTS] = [0, 1, 2, 3, 4, 5];
/** Radians. Blind directions that lie further apart within one increment leave no direction known. */
const ONE_DIRECTION = 0.02;

/** From one bin to the next. */
export interface Increment {
  bin: number;
  seconds: number;
  /** Radians from the heading: a direction along which the scans did not fix it. */
  blind?: number;
  positionOnly?: boolean;
}

/**
 * How far the pose went along, across and round, in the frame of its mean heading. A part that is not measured is NaN:
 * with a blind direction only the motion across it is known, and with no heading only the distance and the turn of the path.
 */
function incrementOf(means: Float64Array, {bin, blind, positionOnly}: Increment): number[] {
  const from = bin * OUTPUTS;
  const to = from + OUTPUTS;
  const dx = means[to + X] - means[from + X];
  const dy = means[to + Y] - means[from + Y];
  if (positionOnly) {
    const [nextX, nextY] = [X, Y].map(axis => means[to + OUTPUTS + axis] - means[to + axis]);
    return [Math.hypot(dx, dy), NaN, Math.atan2(dx * nextY - dy * nextX, dx * nextX + dy * nextY)];
  }
  const cos = means[from + COS] + means[to + COS];
  const sin = means[from + SIN] + means[to + SIN];
  const length = Math.sqrt(cos * cos + sin * sin);
  const along = (dx * cos + dy * sin) / length;
  const across = (dy * cos - dx * sin) / length;
  const turn = means[to + YAW] - means[from + YAW];
  return blind === undefined ? [along, across, turn] : [NaN, across * Math.cos(blind) - along * Math.sin(blind), turn];
}

function rows(means: Float64Array, {increments = []}: Pick<Observation, 'increments'>): number[][] {
  const parts = increments.map(increment => incrementOf(means, increment));
  return [0, 1, 2].map(k => parts.map(part => part[k]));
}

/** NaN where they do not agree. A direction and its opposite are one, so the angles are doubled. */
function commonDirection(directions: Float64Array, heading: number): number {
  const [cos, sin] = [Math.cos, Math.sin].map(of => mean(directions.map(angle => of(2 * (angle - heading)))));
  return Math.hypot(cos, sin) > Math.cos(2 * ONE_DIRECTION) ? Math.atan2(sin, cos) / 2 : NaN;
}

function observePose({time, x, y, yaw, jumps, blind, positionOnly}: PoseTrack, binning: Binning): Observation {
  const bins = binsOf(time, binning);
  const {sampleTimes, edges} = bins;
  const [at, ...place] = [time, x, y, yaw].map(values => binMeans(bins, i => values[i]));
  const [cos, sin] = [Math.cos, Math.sin].map(of => binMeans(bins, i => of(yaw[i])));
  const outputs = [...place, cos, sin];
  const reach = positionOnly ? 2 : 1;
  const increments = [...at.keys()].slice(0, -reach).flatMap((bin): Increment | [] => {
    const [first, last] = [sampleTimes[edges[bin]], sampleTimes[edges[bin + reach + 1] - 1]];
    if (at[bin + reach] - at[bin] >= (reach + 1) * binning.width || hasAny(jumps, first, last)) return [];
    const directions = blind && valuesDuring(blind.time, blind.value, {from: first, to: last});
    const heading = Math.atan2(sin[bin] + sin[bin + 1], cos[bin] + cos[bin + 1]);
    const seconds = at[bin + 1] - at[bin];
    return directions?.length
      ? {bin, seconds, blind: commonDirection(directions, heading)}
      : {bin, seconds, positionOnly};
  });
  const means = tabulate(at.length * OUTPUTS, i => outputs[i % OUTPUTS][Math.floor(i / OUTPUTS)]);
  return {
    bins,
    increments,
    time: increments.map(({bin}) => (at[bin] + at[bin + 1]) / 2),
    measured: rows(means, {increments}),
  };
}

function poseSensor<Name extends PoseSensor>(
  name: Name,
  title: string,
  binWidth: number,
): Sensor<`${Name}_${'along' | 'across' | 'turn'}`> {
  const channels = {
    [`${name}_along`]: {title: `Forward speed, from ${title}`, unit: 'm/s', noiseFloor: 0.0005},
    [`${name}_across`]: {title: `Sideways speed, from ${title}`, unit: 'm/s', noiseFloor: 0.0003},
    [`${name}_turn`]: {title: `Yaw rate, from ${title}`, unit: 'rad/s', noiseFloor: 0.0005},
  };
  return {
    channels: channels as Sensor['channels'],
    binWidth,
    latency: `${name}_latency`,
    parameters: ['lr', `${name}_x`, `${name}_y`, `${name}_yaw`],
    filters: name === 'pose' ? [odometryBlend('pose_blend'), tracker('pose_tracker'), lowPass('pose_filter')] : [],
    signals: [Signal.x, Signal.sinYaw],
    outputs: OUTPUTS,
    equation(values) {
      const {x, y, yaw} = mountOf(values, name);
      const [cosTurn, sinTurn] = [Math.cos(yaw), Math.sin(yaw)];
      return (at, into, first) => {
        const cos = at[Signal.cosYaw];
        const sin = at[Signal.sinYaw];
        into[first + X] = at[Signal.x] + x * cos - y * sin;
        into[first + Y] = at[Signal.y] + x * sin + y * cos;
        into[first + YAW] = at[Signal.yaw] + yaw;
        into[first + COS] = cos * cosTurn - sin * sinTurn;
        into[first + SIN] = sin * cosTurn + cos * sinTurn;
      };
    },
    observe({pose}, binning) {
      if (!pose || sensorOf(pose) !== name) return undefined;
      // A slow sensor would leave some bins empty.
      return observePose(pose, {
        ...binning,
        width: Math.max(binning.width, name === 'scan' ? typicalInterval(pose.time) : 0),
      });
    },
    rows,
  };
}

export const LOCALISER = poseSensor('pose', 'the pose', 0.3);
export const SCAN_MATCHER = poseSensor('scan', 'the scans', 0.12);

/** The plant's own path, from that of a sensor on it. */
export function unmounted(path: Path, mount: Placement): Path {
  const back = inverse(mount);
  return pathAlong(path.time, row => compose(placementAt(path, row), back));
}
