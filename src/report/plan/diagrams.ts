import {type Space, startsOf} from '../../simulate/footprint.js';
import type {RunLayout} from '../../simulate/layout.js';
import type {Layer} from '../chart/chart.js';
import {COLOURS, type Chart} from '../toolkit.js';
import {startText} from './summary.js';

type PlacedRun = RunLayout['runs'][number];

/** Of the length that the run needs. */
const ARROW_LENGTH = 0.09;
const BARB_ANGLE = 2.7;
/** In lengths of what the run needs. */
const MOST_SPACE_SHOWN = 4;

function arrow({x, y, heading}: PlacedRun['footprint']['start'], length: number): {x: number[]; y: number[]} {
  const along = (from: number, project: (angle: number) => number): number[] => {
    const tip = from + length * project(heading);
    const barb = (side: number): number => tip + 0.35 * length * project(heading + side * BARB_ANGLE);
    return [from, tip, barb(1), tip, barb(-1)];
  };
  return {x: along(x, Math.cos), y: along(y, Math.sin)};
}

/** The space's edge, and axes that show it. In a space much larger than the run needs, only the middle is drawn. */
function frameOf({length, width}: Space, needs: Space): Pick<Chart, 'x' | 'y'> & {edge: Layer} {
  const shown = length > MOST_SPACE_SHOWN * needs.length ? 2 * needs.length : length;
  const domain = (side: number): [number, number] => [
    side / 2 - 0.52 * Math.min(side, shown),
    side / 2 + 0.52 * Math.min(side, shown),
  ];
  return {
    x: {title: 'Along the space', unit: 'm', domain: domain(length)},
    y: {title: 'Across', unit: 'm', domain: domain(width)},
    edge: {mark: 'line', name: 'Edge', colour: COLOURS.ink, x: [0, length, length, 0, 0], y: [0, 0, width, width, 0]},
  };
}

/** The run from above: in the space, or with none in the track's own axes. */
export function pathDiagram({name, repeat, footprint}: PlacedRun, space?: Space): Chart {
  const {planned, strays, needs} = footprint;
  const {edge, ...axes} = space
    ? frameOf(space, needs)
    : {x: {title: 'x', unit: 'm'}, y: {title: 'y', unit: 'm'}, edge: undefined};
  const starts = [...new Set(startsOf(footprint, repeat, space ?? needs))];
  return {
    title: name,
    description: `Set the car down at ${starts.map(startText).join('. For the way back: ')}.`,
    ...axes,
    equalScale: true,
    layers: [
      edge,
      ...strays.map(
        path =>
          ({mark: 'line', name: 'At the margins', colour: COLOURS.grey, opacity: 0.4, width: 0.8, ...path}) as const,
      ),
      {mark: 'line', name: 'Planned', colour: COLOURS.blue, ...planned},
      ...starts.flatMap((start): Layer[] => [
        {
          mark: 'line',
          name: 'Start',
          colour: COLOURS.vermilion,
          width: 2.5,
          ...arrow(start, ARROW_LENGTH * needs.length),
        },
        {mark: 'points', name: 'Start', colour: COLOURS.vermilion, opacity: 1, size: 9, x: [start.x], y: [start.y]},
      ]),
    ],
  };
}

/** So that the steering command can be read on the speed's axis. */
const STEER_MAGNIFICATION = 10;

export function commandDiagram({name, schedule: {points, rate}}: PlacedRun): Chart {
  const x = points.map((_, i) => i / rate);
  const coasts = points.some(({speed}) => speed === undefined);
  return {
    title: `${name}: commands`,
    description: `Positive steering is to the left.${coasts ? ' In the gap nothing is sent, and the car rolls.' : ''}`,
    x: {title: 'Time', unit: 's'},
    y: {title: 'Command', include: [0]},
    height: 170,
    layers: [
      {mark: 'line', name: 'Speed (m/s)', colour: COLOURS.blue, x, y: points.map(({speed}) => speed ?? NaN)},
      {
        mark: 'line',
        name: `Steering × ${STEER_MAGNIFICATION}`,
        colour: COLOURS.orange,
        dashed: true,
        x,
        y: points.map(({steer, speed}) => (speed === undefined ? NaN : STEER_MAGNIFICATION * steer)),
      },
    ],
  };
}
