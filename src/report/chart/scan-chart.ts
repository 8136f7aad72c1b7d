import type {PoseTrack, ScanMap} from '../../domain/recording.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {spanText} from '../../signal/spans.js';
import {quantile} from '../../signal/statistics.js';
import {COLOURS, MEASURED} from '../theme.js';
import {type Chart, fromAbove} from './chart.js';

/** Enough for a wall to be a line, and for a blurred one to look blurred. */
const MOST_POINTS = 6000;
/** The share of the returns at each edge that may be cut off, so that a few far ones do not shrink the rest. */
const OUTLYING = 0.02;
/** Metres. */
const MARGIN = 0.5;

/** The scans, each placed where the path says that it was taken. */
export function scanChart(log: string, map: ScanMap, {time, x, y}: Pick<PoseTrack, 'time' | 'x' | 'y'>): Chart {
  const [first, last] = [map.from, map.to].map(at => Math.max(indexAtOrBefore(time, at), 0));
  const path = {x: x.subarray(first + 1, last), y: y.subarray(first + 1, last)};
  const domain = (axis: 'x' | 'y'): [number, number] => [
    Math.min(quantile(map[axis], OUTLYING), quantile(path[axis], 0)) - MARGIN,
    Math.max(quantile(map[axis], 1 - OUTLYING), quantile(path[axis], 1)) + MARGIN,
  ];
  return {
    title: `Scans of ${log}`,
    description: `Scans from ${spanText(map)}, each drawn from where the car was found to be. Sharp walls mean that the motion is right. Double or blurred walls mean that it is wrong. A walking person shows as a trail.`,
    ...fromAbove('m', [domain('x'), domain('y')]),
    height: 340,
    layers: [
      {mark: 'points', name: 'Scans', colour: MEASURED, size: 1.3, most: MOST_POINTS, x: map.x, y: map.y},
      {mark: 'line', name: 'Path found', colour: COLOURS.blue, width: 1.2, ...path},
    ],
  };
}
