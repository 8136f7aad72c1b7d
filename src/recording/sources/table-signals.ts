import {Refusal} from '../../domain/refusal.js';
import type {SignalHints} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {extremes, quantileOf, roughQuantiles} from '../../signal/rough-statistics.js';
import type {Signals, Track} from '../signals.js';
import {deadReckoningText, isDeadReckoned} from './dead-reckoning.js';
import {chooseColumns, headersText, type TableRole} from './table-columns.js';
import {hasNumbers, requireUsableDuration, tidyRows} from './tidy-rows.js';

const TIME_UNITS = [
  {name: 'seconds', factor: 1},
  {name: 'milliseconds', factor: 1e-3},
  {name: 'microseconds', factor: 1e-6},
  {name: 'nanoseconds', factor: 1e-9},
];
/** Seconds. No log of driving is slower, so a longer interval means a smaller unit. */
const LONGEST_INTERVAL = 0.5;
/** A column that fills less than this share of the rows is written at its own, slower rate. */
const DENSE = 0.9;
/** Seconds. A time this far outside the bulk of the log is a corrupt cell. */
const STRAY_TIME = 3600;

export function secondsFromStart(
  stored: Float64Array,
  column: TableColumn,
  logName: string,
  diagnosis: Diagnosis,
): Float64Array {
  const interval = quantileOf(stored.length - 1, 0.5, i => Math.abs(stored[i + 1] - stored[i]) || NaN);
  const unit = TIME_UNITS.find(({factor}) => interval * factor <= LONGEST_INTERVAL);
  const isCounter = interval === 1 && stored.every(time => Number.isInteger(time) || Number.isNaN(time));
  if (!unit || (unit.factor !== 1 && (column.unit !== undefined || isCounter))) {
    throw new Refusal(
      'stamps-missing',
      Number.isNaN(interval)
        ? `The time in "${column.header}" of ${logName} does not advance.`
        : `The time in "${column.header}" of ${logName} advances by ${interval} a row, and at most ${LONGEST_INTERVAL} s is needed.`,
      'Give each row its own time, and state the unit in the header, as in `time [ms]`.',
    );
  }
  if (unit.factor !== 1) {
    diagnosis.warn('units', `"${column.header}" advances by ${interval} a row. It was read as ${unit.name}.`);
  }
  const [low, high] = roughQuantiles(stored, 0.05, 0.95);
  const margin = STRAY_TIME / unit.factor;
  const kept = stored.map(time => (time > low - margin && time < high + margin ? time : NaN));
  const [start] = extremes(kept);
  return kept.map(time => (time - start) * unit.factor);
}

export async function tableSignals(
  logName: string,
  log: TableLog,
  hints: SignalHints,
  diagnosis: Diagnosis,
): Promise<Signals> {
  const chosen = chooseColumns(log.columns, hints.columns, logName);
  const timeColumn = chosen.get('time');
  if (!timeColumn) {
    throw new Refusal(
      'signal-missing',
      `${logName} has no column that is plainly the time. It has ${headersText(log.columns)}.`,
      'Name it with --column time=HEADER, or under `columns` in the session.',
    );
  }
  const {values, findings} = await log.read([...chosen.values()]);
  diagnosis.findings.push(...findings);
  const stored = new Map([...chosen.keys()].map((role, i) => [role, values[i]]));
  const time = secondsFromStart(values[[...chosen.keys()].indexOf('time')], timeColumn, logName, diagnosis);
  const duration = requireUsableDuration(logName, extremes(time)[1]);

  const read = (...roles: TableRole[]): Track | undefined => {
    const columns = roles.flatMap(role => stored.get(role) ?? []);
    if (roles.length === 0 || columns.length < roles.length) return undefined;
    const source = roles.map(role => `"${chosen.get(role)?.header}"`).join(', ');
    const filled = columns[0].reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
    return tidyRows({source, time, columns}, diagnosis, filled > 0 && filled < DENSE * time.length);
  };
  const has = (role: TableRole): boolean => hasNumbers(stored.get(role) ?? []);
  const axes = (['ax', 'ay', 'az'] as const).filter(role => has(role) && (role !== 'az' || (has('ax') && has('ay'))));
  const accel = read(...axes);
  const speed = read('speed');
  const isErpm = /erpm/i.test(chosen.get('speed')?.header ?? '');
  const signals: Signals = {
    duration,
    mounts: {},
    steer: read('steer'),
    speedCommand: read('speed_command'),
    wheels: speed && {kind: isErpm ? 'erpm' : 'speed', tracks: [speed]},
    motorCurrent: read('motor_current'),
    packVoltage: read('pack_voltage'),
    gyro: read('yaw_rate'),
    accel: accel && {...accel, axes: axes.map(role => role[1]).join('')},
  };
  const lacking = (['x', 'y', 'yaw'] as const).filter(role => !chosen.has(role));
  if (lacking.length === 1 || lacking.length === 2) {
    diagnosis.warn('signal-missing', `A pose needs x, y and yaw, and no column was found for ${lacking.join(' or ')}.`);
  }
  const pose = read('x', 'y', 'yaw');
  if (!pose || !isDeadReckoned(pose, /odom/i.test(pose.source), signals.wheels)) return {...signals, pose};
  diagnosis.warn('dead-reckoned-odometry', deadReckoningText(pose.source));
  return signals;
}
