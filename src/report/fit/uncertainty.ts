import {significant} from '../../domain/estimate.js';
import type {Identification} from '../../domain/identification.js';
import {findParameter} from '../../domain/parameters.js';
import type {ChannelOutcome} from '../../estimator/traces.js';
import type {FitOutcome} from '../../identify/outcome.js';
import {CHANNELS} from '../../sensors/sensors.js';
import type {Chart, Layer} from '../chart/chart.js';
import {chartGrid} from '../chart/figure.js';
import {NO_NUMBER, percent} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import type {Section} from '../page.js';
import {type Column, table} from '../tables.js';
import {PALETTE} from '../theme.js';
import {CAR_GROUPS, estimateRows, parameterName} from './values.js';

const MOST_CORRELATIONS = 8;
const WEAKEST_CORRELATION = 0.3;
const MOST_SOURCES = 3;
/** A log with a smaller share of the information on a value is not named. */
const LEAST_SHARE = 0.05;

const STYLE = `.meter { display: inline-block; height: .6rem; margin-right: .5rem; border-radius: 2px; background: var(--accent) }`;

interface Correlation {
  names: [string, string];
  value: number;
}

const identifiedNames = (identification: Identification): string[] =>
  estimateRows(identification, CAR_GROUPS).flatMap(({name, estimate}) => (estimate.label === 'identified' ? name : []));

/** Of an identified value of the car with any other, the strongest first. */
export function strongestCorrelations(identification: Identification): Correlation[] {
  const {names, matrix} = identification.covariance;
  const identified = identifiedNames(identification);
  return names
    .flatMap((first, row) =>
      names.slice(0, row).map((second, column): Correlation => ({
        names: identified.includes(second) ? [second, first] : [first, second],
        value: matrix[row][column] / Math.sqrt(matrix[row][row] * matrix[column][column]),
      })),
    )
    .filter(pair => identified.includes(pair.names[0]) && Math.abs(pair.value) >= WEAKEST_CORRELATION)
    .sort((first, second) => Math.abs(second.value) - Math.abs(first.value))
    .slice(0, MOST_CORRELATIONS);
}

function correlationPart(identification: Identification): Html {
  const pairs = strongestCorrelations(identification);
  if (pairs.length === 0)
    return html`<p>No identified value is correlated with another by ${WEAKEST_CORRELATION} or more.</p>`;
  const meaning = (name: string): string => findParameter(name)?.meaning ?? name;
  const strength = ({value}: Correlation): Html =>
    html`<span class="meter" style="width: ${(3 * Math.abs(value)).toFixed(2)}rem"></span
      >${value > 0 ? '+' : '−'}${Math.abs(value).toFixed(2)}`;
  const columns: Column<Correlation>[] = [
    {title: 'Value', cell: ({names}) => meaning(names[0])},
    {title: 'Is correlated with', cell: ({names}) => meaning(names[1])},
    {title: 'Correlation', cell: strength, numeric: true},
  ];
  return html`<p>
      Near +1 or −1, an error in one value comes with an error in the other. Use the two values together, from the same
      fit.
    </p>
    ${table('The strongest correlations', columns, pairs)}`;
}

function autocorrelationChart(title: string, channels: ChannelOutcome[]): Chart | false {
  const lines = channels.map(({channel, autocorrelation, lagSeconds}, index): Layer => ({
    mark: 'line',
    name: CHANNELS[channel].title,
    colour: PALETTE[index % PALETTE.length],
    x: autocorrelation.map((_, lag) => lag * lagSeconds),
    y: autocorrelation,
  }));
  if (lines.length === 0) return false;
  return {
    title,
    description:
      'For pure noise this drops to 0 at once. If it drops slowly, the model or the sensor has an error that lasts.',
    x: {title: 'Lag', unit: 's', include: [0]},
    y: {title: 'Autocorrelation', include: [0, 1]},
    height: 180,
    layers: [{mark: 'rules', rules: [{y: 0}]}, ...lines],
  };
}

function residualPart(channels: ChannelOutcome[]): Html {
  const memory = ({autocorrelation, lagSeconds}: ChannelOutcome): string => {
    const lag = autocorrelation.findIndex(value => value < 1 / Math.E);
    if (lag >= 0) return `${significant(lag * lagSeconds, 2)} s`;
    return autocorrelation.length > 1
      ? `over ${significant((autocorrelation.length - 1) * lagSeconds, 2)} s`
      : NO_NUMBER;
  };
  const columns: Column<ChannelOutcome>[] = [
    {title: 'Signal', cell: ({channel}) => CHANNELS[channel].title},
    {title: 'RMS residual', cell: ({rms, unit}) => `${significant(rms, 2)} ${unit}`, numeric: true},
    {title: 'An error lasts about', cell: memory, numeric: true},
  ];
  const ofPose = channels.filter(({channel}) => CHANNELS[channel].sensor.rows);
  const onCar = channels.filter(outcome => !ofPose.includes(outcome));
  const charts = [autocorrelationChart('Sensors on the car', onCar), autocorrelationChart('The pose', ofPose)];
  return html`<p>
      A residual is the measured value minus the model's value. When errors last for many samples, the error bars are
      made wider to allow for it.
    </p>
    ${table('Residuals', columns, channels)} ${chartGrid(charts)}`;
}

function informationPart({identification, logs}: FitOutcome): Content {
  const names = identifiedNames(identification).filter(name => logs.some(log => log.information[name] > 0));
  const sources = (name: string): string =>
    logs
      .toSorted((first, second) => (second.information[name] || 0) - (first.information[name] || 0))
      .filter((log, rank) => rank === 0 || (rank < MOST_SOURCES && log.information[name] >= LEAST_SHARE))
      .map(({recording, information}) => `${recording.name} (${percent(information[name], 0)})`)
      .join(', ');
  const columns = [
    {title: 'Value', cell: parameterName},
    {title: 'Largest shares of the information', cell: sources},
  ];
  return (
    logs.length > 1 &&
    names.length > 0 &&
    html`<h3>Which log gave which value</h3>
      ${table('Which log gave which value', columns, names)}`
  );
}

export function uncertaintySection(outcome: FitOutcome): Section {
  const body = html`<h3>The strongest correlations</h3>
    ${correlationPart(outcome.identification)} ${informationPart(outcome)}
    <h3>Residuals</h3>
    ${residualPart(outcome.channels)}`;
  return {id: 'uncertainty', title: 'Uncertainty', body, style: STYLE};
}
