import {MANOEUVRES} from '../../domain/manoeuvre.js';
import type {Span} from '../../domain/series.js';
import type {LogOutcome} from '../../identify/outcome.js';
import {merged} from '../../signal/spans.js';
import type {Chart, Layer} from '../chart/chart.js';
import {COLOURS, PALETTE} from '../theme.js';
import {MANOEUVRE_TITLES} from './driving.js';

const MOST_LOGS = 16;
/** Spans closer than this share of the axis are drawn as one. */
const RESOLUTION = 1 / 400;

/** What was found in each log, what was left out, and what the fit used. */
export function timelineChart(logs: readonly LogOutcome[]): Chart {
  const longest = logs.toSorted((first, second) => second.recording.duration - first.recording.duration);
  const shown = logs.filter(log => longest.indexOf(log) < MOST_LOGS);
  const {duration} = longest[0].recording;
  const layer = (name: string, colour: string, band: number[], spansOf: (log: LogOutcome) => Span[]): Layer | false => {
    const boxes = shown.flatMap((log, row) =>
      merged(spansOf(log), RESOLUTION * duration).map(({from, to}) => ({
        x: [from, Math.max(to, from + RESOLUTION * duration)] as const,
        y: [row + band[0], row + band[1]] as const,
      })),
    );
    return boxes.length > 0 && {mark: 'boxes', name, colour, opacity: 1, boxes};
  };
  const [bar, underline] = [
    [-0.34, 0.16],
    [0.22, 0.32],
  ];
  return {
    title: 'Timeline',
    description: `The manoeuvres found in ${shown.length < logs.length ? `the ${MOST_LOGS} longest logs` : 'each log'}. The thin line below marks the driving that the fit used.`,
    x: {title: 'Time', unit: 's', domain: [0, duration]},
    y: {title: '', categories: shown.map(({recording}) => recording.name)},
    wide: true,
    height: Math.max(26 * shown.length, 48),
    layers: [
      layer('No manoeuvre', '#e6eaee', bar, ({recording}) => [{from: 0, to: recording.duration}]),
      ...MANOEUVRES.map((name, index) =>
        layer(MANOEUVRE_TITLES[name], PALETTE[index], bar, ({recording}) =>
          recording.segments.filter(({manoeuvre}) => manoeuvre === name),
        ),
      ),
      layer('Left out', '#f0e442', bar, ({recording}) => recording.excluded),
      layer('Fitted', COLOURS.grey, underline, ({windows}) => windows),
    ],
  };
}
