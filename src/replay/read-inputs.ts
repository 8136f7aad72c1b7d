import {significant} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import type {Host} from '../host/host.js';
import type {TableColumn, TableLog} from '../logs/log.js';
import {openLog} from '../logs/open-log.js';
import {firstFew} from '../domain/list.js';
import type {ReplayInputs} from './replay.js';

/** The first name of each is the documented one. */
const COLUMNS = [
  {names: ['time', 't', 'timestamp'], si: 's', units: /^(.?s|min|h)$/},
  {names: ['steer', 'steering', 'steering_angle'], si: 'rad', units: /^(m?rad|deg|1|%|us|ms)$/},
  {names: ['speed', 'vx', 'velocity'], si: 'm/s', units: /^(.?m\/s|km\/h|mph|ft\/s)$/},
];
/** Both are far beyond a small car, and are what a wrong unit looks like. */
const MOST_SECONDS = 3 * 3600;
const MOST_SPEED = 60;
const FORM = 'Give a CSV with the columns time (s), steer (the command) and speed (m/s).';

export interface InputFile extends ReplayInputs {
  /** Of every row. */
  time: Float64Array;
  simulated: boolean;
  findings: Finding[];
}

function findColumn(file: string, {columns}: TableLog, {names, si, units}: (typeof COLUMNS)[number]): TableColumn {
  const name = names.find(candidate => columns.some(column => column.name === candidate));
  const [found, twin] = columns.filter(column => column.name === name);
  if (!found) {
    const headers = columns.map(({header}) => header.trim());
    throw new Refusal('signal-missing', `${file} has no ${names[0]} column; it has ${firstFew(headers, 12)}.`, FORM);
  }
  if (twin) throw new Refusal('ambiguous-column', `${file} has two ${name} columns.`, 'Remove or rename one.');
  if (found.unit && !units.test(found.unit)) {
    throw new Refusal('wrong-unit', `${file} gives ${name} in ${found.unit}, where ${si} is needed.`, FORM);
  }
  return found;
}

function requireUsableTimes(file: string, time: Float64Array): void {
  if (time.length < 2) throw new Refusal('no-motion', `${file} has fewer than two rows.`, FORM);
  const row = time.findIndex((at, i) => !Number.isFinite(at) || at < time[i - 1]);
  if (row >= 0) {
    const fault = Number.isFinite(time[row]) ? `goes back from ${time[row - 1]} s to ${time[row]} s` : 'has no time';
    throw new Refusal('time-order', `${file}: data row ${row + 1} ${fault}.`, 'Give each row a time, and sort by it.');
  }
  const seconds = time[time.length - 1] - time[0];
  if (seconds > 0 && seconds <= MOST_SECONDS) return;
  throw new Refusal(
    seconds > 0 ? 'limit-exceeded' : 'no-motion',
    `${file} lasts ${significant(seconds)} s, but a replay needs more than 0 s and at most ${MOST_SECONDS} s.`,
    'If its time is not in seconds, state the unit in the header, as in "time (ms)".',
  );
}

/** Empty cells are left out, and of rows with one time the last counts. */
function seriesOf(file: string, name: string, time: Float64Array, values: Float64Array, findings: Finding[]): Series {
  const byTime = new Map<number, number>();
  values.forEach((value, row) => Number.isFinite(value) && byTime.set(time[row], value));
  if (byTime.size === 0) throw new Refusal('signal-missing', `${file} has no number in its ${name} column.`, FORM);
  const empty = values.filter(value => !Number.isFinite(value)).length;
  if (empty > 0) {
    const repair = name === 'steer' ? 'The last command was held' : 'It was interpolated';
    const message = `${empty} of ${values.length} rows have no ${name}. ${repair} there.`;
    findings.push({code: 'not-a-number', severity: 'warning', message});
  }
  return {time: Float64Array.from(byTime.keys()), value: Float64Array.from(byTime.values())};
}

export async function readInputs(host: Host, file: string): Promise<InputFile> {
  const log = await openLog(host, file);
  if (log.kind !== 'table') {
    const remedy = `${FORM} To replay a bag, use slipx-id validate.`;
    throw new Refusal('not-a-table', `${file} holds ROS topics (${log.container}), not a table of inputs.`, remedy);
  }
  if (log.columns[0].file)
    throw new Refusal('not-a-table', `${file} holds several tables, and a replay takes one.`, FORM);
  if (log.columns[0].isHeaderless) throw new Refusal('csv-no-header', `${file} has no row of column names.`, FORM);
  const {values, findings} = await log.read(COLUMNS.map(wanted => findColumn(file, log, wanted)));
  const [time] = values;
  requireUsableTimes(file, time);
  const steer = seriesOf(file, 'steer', time, values[1], findings);
  const speed = seriesOf(file, 'speed', time, values[2], findings);
  const fastest = speed.value.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (fastest > MOST_SPEED) {
    throw new Refusal(
      'wrong-unit',
      `${file} has a speed of ${significant(fastest)} m/s, and the limit for a replay is ${MOST_SPEED} m/s.`,
      'Give the ground speed in m/s, or state its unit in the header, as in "speed (cm/s)".',
    );
  }
  return {time, steer, speed, simulated: log.simulated, findings};
}
