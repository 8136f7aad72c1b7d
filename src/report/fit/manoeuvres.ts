import {significant} from '../../domain/estimate.js';
import type {Identification} from '../../domain/identification.js';
import type {ManoeuvreName} from '../../domain/manoeuvre.js';
import {PARAMETERS} from '../../domain/parameters.js';
import {GRAVITY} from '../../domain/vehicle.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {type Channel, CHANNELS} from '../../sensors/sensors.js';
import {rms} from '../../signal/statistics.js';
import {labelBadge} from '../blocks.js';
import type {Chart} from '../chart/chart.js';
import {pathChart} from '../chart/path-chart.js';
import {chartFigure, chartGrid} from '../chart/render.js';
import {counted, listed, quantity, spanText} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import type {Section} from '../page.js';
import {MEASURED_LINE, MODELLED_LINE} from '../theme.js';
import {joinedChannel} from './channels.js';
import {hardestPart, type ManoeuvreDriving, spanOf, type Stretch} from './driving.js';
import {stretchTracks} from './scene.js';
import {timelineChart} from './timeline.js';
import {parameterName} from './values.js';

/** The channels that tell most come first. The model is driven to follow the wheel speed, so that tells least. */
const CORNERING: readonly Channel[] = [
  'yaw_rate',
  'ay',
  'pose_turn',
  'scan_turn',
  'pose_across',
  'scan_across',
  'ax',
  'pose_along',
  'scan_along',
  'wheel_speed',
];
const STRAIGHT: readonly Channel[] = [
  'rolling_speed',
  'ax',
  'pose_along',
  'scan_along',
  'wheel_speed',
  'yaw_rate',
  'pose_turn',
  'scan_turn',
];
const MOST_LOGS_NAMED = 4;

/** Few enough seconds for the manoeuvre's own time scale to show. */
const SECONDS_SHOWN: Partial<Record<ManoeuvreName, number>> = {'step-steer': 10, launch: 12, laps: 20};
const USUAL_SECONDS_SHOWN = 60;

function signalChart(stretch: Stretch, channel: Channel): Chart {
  const {time: x, measured, modelled} = joinedChannel(stretch.windows, channel);
  const {title, unit} = CHANNELS[channel];
  const error = rms(measured.map((value, index) => value - modelled[index]).filter(Number.isFinite));
  const span = spanOf(stretch);
  return {
    title,
    description: `${stretch.log.recording.name}, ${spanText(span)}. They differ by ${quantity(significant(error, 2), unit)} RMS.`,
    x: {title: 'Time', unit: 's', domain: [span.from, span.to]},
    y: {title, unit},
    layers: [
      {mark: 'line', name: 'Measured', ...MEASURED_LINE, x, y: measured},
      {mark: 'line', name: 'Model', ...MODELLED_LINE, x, y: modelled},
    ],
  };
}

function stretchPath(stretch: Stretch): Chart {
  const {measured, ghost} = stretchTracks(stretch);
  const description = measured
    ? 'The centre of gravity from above. The model starts each window on the measured pose.'
    : "The log has no pose, so this is the model's path alone, with its windows end to end.";
  return pathChart(description, measured, ghost);
}

/** The main manoeuvre gets a third channel and its path. */
function drivingCharts({manoeuvre, stretches}: ManoeuvreDriving, main: boolean): Chart[] {
  const stretch = hardestPart(stretches, (manoeuvre && SECONDS_SHOWN[manoeuvre]) ?? USUAL_SECONDS_SHOWN);
  const signals = (manoeuvre === 'launch' || manoeuvre === 'coastdown' ? STRAIGHT : CORNERING)
    .filter(channel => stretch.windows.some(window => window.channels[channel]?.time.length))
    .filter((channel, _, present) => !(channel.endsWith('_turn') && present.includes('yaw_rate')))
    .slice(0, main ? 3 : 2)
    .map(channel => signalChart(stretch, channel));
  return main ? [...signals, stretchPath(stretch)] : signals;
}

function summary({stretches, seconds}: ManoeuvreDriving): string {
  const motions = stretches.flatMap(({windows}) => windows.map(window => window.motion));
  const largest = (key: 'vx' | 'ax' | 'ay'): number =>
    motions.reduce((most, motion) => Math.max(most, Math.max(...motion[key]), -Math.min(...motion[key])), 0);
  const names = stretches.map(({log}) => log.recording.name);
  const source = names.length > MOST_LOGS_NAMED ? counted(names.length, 'log') : listed(names);
  const [along, across] = [largest('ax'), largest('ay')].map(acceleration => (acceleration / GRAVITY).toFixed(2));
  return `${seconds.toFixed(0)} s from ${source}. The model reaches ${largest('vx').toFixed(1)} m/s, ${quantity(across, 'g')} across and ${quantity(along, 'g')} along.`;
}

function purpose({parameters}: Identification, manoeuvre?: ManoeuvreName): Content {
  const aims = PARAMETERS.filter(entry => manoeuvre && entry.manoeuvre === manoeuvre && parameters[entry.name]);
  const byLabel = (['identified', 'provisional'] as const).flatMap(label => {
    const names = aims.filter(({name}) => parameters[name].label === label).map(({name}) => [parameterName(name), ' ']);
    return names.length > 0 ? html`${labelBadge(label)} ${names}` : [];
  });
  return byLabel.length > 0 && html`<p class="note names">It is driven for: ${byLabel}</p>`;
}

export async function manoeuvresSection(
  outcome: FitOutcome,
  driving: ManoeuvreDriving[],
  withSamples: boolean,
): Promise<Section> {
  const longest = Math.max(...driving.map(({seconds}) => seconds));
  const main = driving.find(({seconds}) => seconds === longest);
  const part = async (kind: ManoeuvreDriving): Promise<Html> =>
    html`<h3>${kind.title}</h3>
      <p>${summary(kind)}</p>
      ${purpose(outcome.identification, kind.manoeuvre)}
      ${withSamples && (await chartGrid(drivingCharts(kind, kind === main)))}`;
  const body = [
    outcome.logs.length > 0 && (await chartFigure(timelineChart(outcome.logs))),
    await Promise.all(driving.map(part)),
  ];
  return {id: 'manoeuvres', title: 'Manoeuvres', body};
}
