import {type Space, startsOf} from '../../simulate/footprint.js';
import type {RunLayout} from '../../simulate/layout.js';
import {type Axis, type Chart, fromAbove, type Layer} from '../chart/chart.js';
import {COLOURS, PALETTE} from '../theme.js';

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

function edgeOf({length, width}: Space): Layer {
  return {mark: 'line', colour: COLOURS.ink, x: [0, length, length, 0, 0], y: [0, 0, width, width, 0]};
}

/** In a space much larger than the run needs, only the middle is drawn. */
function domainsOf({length, width}: Space, needed: number): Axis['domain'][] {
  const shown = length > MOST_SPACE_SHOWN * needed ? 2 * needed : length;
  return [length, width].map(side => {
    const half = 0.52 * Math.min(side, shown);
    return [side / 2 - half, side / 2 + half];
  });
}

/** A log's runs from above: in the space, or with none in the track's own axes. */
export function pathDiagram(runs: readonly PlacedRun[], space?: Space): Chart {
  const length = Math.max(...runs.map(({footprint}) => footprint.needs.length));
  // One line, broken between the paths.
  const strays = (axis: 'x' | 'y'): number[] =>
    runs.flatMap(({footprint}) => footprint.strays.flatMap(path => [...Array.from(path[axis]), NaN]));
  const styles = runs.map(({name}, index) => ({name, colour: PALETTE[index % PALETTE.length]}));
  const starts = runs.flatMap(({repeat, footprint}, index) =>
    [...new Set(startsOf(footprint, repeat, space ?? footprint.needs))].flatMap((start): Layer[] => [
      {mark: 'line', colour: COLOURS.ink, width: 2, ...arrow(start, ARROW_LENGTH * length)},
      {mark: 'points', ...styles[index], opacity: 1, size: 10, x: [start.x], y: [start.y]},
    ]),
  );
  return {
    title: 'From above',
    description: 'Put the car on the dot, facing along the arrow. Grey shows where it may go.',
    ...fromAbove('m', space && domainsOf(space, length)),
    height: 230,
    layers: [
      space && edgeOf(space),
      {mark: 'line', colour: COLOURS.grey, opacity: 0.35, width: 0.8, x: strays('x'), y: strays('y')},
      ...runs.map(({footprint}, index): Layer => ({mark: 'line', ...styles[index], width: 1.2, ...footprint.planned})),
      ...starts,
    ],
  };
}
