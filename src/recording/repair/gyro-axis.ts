// Before the gyro is understood, its liveliest axis in its own unit and sign shows when the car turns.
import {knownMean, relate} from '../estimates.js';
import {onGrid, unknown} from '../grid.js';
import type {Signals, Track} from '../signals.js';
import {winsorised} from './spikes.js';

export interface GyroAxis {
  /** On the grid. */
  rate: Float64Array;
  column: number;
  /** 1 or -1 where gravity shows whether a positive rate is a left turn, otherwise 0. */
  leftwards: number;
}

const smoothed = new WeakMap<Track, Float64Array[]>();

/** Each axis on the grid. Remembered, since several stages ask. */
export function smoothAxes(track: Track, cells: number): Float64Array[] {
  const axes = smoothed.get(track) ?? track.columns.map(column => onGrid(track.time, winsorised(column), cells));
  smoothed.set(track, axes);
  return axes;
}

export function gyroAxis({gyro, accel}: Pick<Signals, 'gyro' | 'accel'>, cells: number): GyroAxis | undefined {
  if (!gyro) return undefined;
  const rates = smoothAxes(gyro, cells);
  const spreads = rates.map(rate => relate(rate, rate).spreadX || 0);
  const column = spreads.indexOf(Math.max(...spreads));
  const levels = rates.length === 3 && accel?.axes === 'xyz' ? smoothAxes(accel, cells).map(knownMean) : [];
  const isVertical = Math.abs(levels[column]) > 0.8 * Math.hypot(...levels);
  return {rate: rates[column], column, leftwards: isVertical ? Math.sign(levels[column]) : 0};
}

export function liveliestRate({gyro}: Signals, cells: number): Float64Array {
  return gyroAxis({gyro}, cells)?.rate ?? unknown(cells);
}
