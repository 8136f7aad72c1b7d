import type {RacingLine} from '../../pace/line.js';
import type {Lap, Pace} from '../../pace/pace.js';
import type {Profile} from '../../pace/profile.js';
import {clamp} from '../../signal/statistics.js';
import {advice, list, notice, verdict} from '../blocks.js';
import {type Chart, fromAbove, type Layer} from '../chart/chart.js';
import {chartFigure} from '../chart/figure.js';
import {html} from '../html.js';
import {renderPage} from '../page.js';
import {table} from '../tables.js';
import {COLOURS} from '../theme.js';
import {circleTable, lapSentence, unknownSentences} from './words.js';

/** Viridis, from slow to fast. */
const SPEED_COLOURS = ['#440154', '#3b528b', '#21918c', '#5ec962', '#e8d52a'];

const closed = (values: Float64Array): number[] => [...values, values[0]];

function mapChart(line: RacingLine, {speed}: Profile, {slowest, fastest}: Lap): Chart {
  const count = clamp(Math.floor((fastest - slowest) / 0.1), 1, SPEED_COLOURS.length);
  const width = (fastest - slowest) / count;
  const bands = closed(speed).map(value => Math.min(Math.floor((value - slowest) / width) || 0, count - 1));
  const layers = SPEED_COLOURS.slice(0, count).map((colour, band): Layer => {
    const within = (value: number, i: number): number => (bands[i] === band || bands[i - 1] === band ? value : NaN);
    const name = `${(slowest + band * width).toFixed(1)} to ${(slowest + (band + 1) * width).toFixed(1)} m/s`;
    return {mark: 'line', name, colour, width: 5, x: closed(line.x).map(within), y: closed(line.y).map(within)};
  });
  return {
    title: 'The line, by speed',
    description: 'The racing line from above, coloured by the speed that the car may have there.',
    ...fromAbove('m'),
    wide: true,
    height: 380,
    layers: [
      ...layers,
      {mark: 'labels', colour: COLOURS.ink, labels: [{x: line.x[0], y: line.y[0], text: '\u2002Start'}]},
    ],
  };
}

function profileChart({steps}: RacingLine, {speed}: Profile): Chart {
  let travelled = 0;
  return {
    title: 'Speed along the line',
    description: 'The speed at each distance from the start.',
    x: {title: 'Distance', unit: 'm'},
    y: {title: 'Speed', unit: 'm/s', include: [0]},
    wide: true,
    layers: [{mark: 'line', colour: COLOURS.blue, x: [0, ...steps.map(step => (travelled += step))], y: closed(speed)}],
  };
}

export function renderPacePage(pace: Pace, lap: Lap, line: RacingLine, profile: Profile): string {
  const [heading = [], ...rows] = circleTable(pace.circles);
  const columns = heading.map((title, i) => ({title, cell: (row: string[]) => row[i]}));
  const [gravest, ...others] = pace.caveats;
  const unknowns = unknownSentences(lap);
  return renderPage({
    kind: 'Pace',
    title: pace.car,
    label: pace.label,
    simulated: pace.simulated,
    lead: [
      notice('warning', advice(gravest)),
      verdict(html`<b>${lapSentence(lap)}</b>`),
      others.map(text => html`<p>${advice(text)}</p>`),
    ],
    sections: [
      {
        id: 'line',
        title: 'Speeds',
        body: [chartFigure(mapChart(line, profile, lap)), chartFigure(profileChart(line, profile))],
      },
      unknowns.length > 0 && {id: 'next', title: 'To go faster', body: list('steps', unknowns)},
      {id: 'circles', title: 'On a circle', body: table('Speeds on a circle', columns, rows)},
    ],
  });
}
