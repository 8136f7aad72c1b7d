import {Refusal} from '../../domain/refusal.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {extremes} from '../../signal/rough-statistics.js';
import type {Track} from '../signals.js';
import {chooseColumns, headersText} from '../sources/table-columns.js';
import {secondsFromStart} from '../sources/table-signals.js';
import {requireUsableDuration, tidyRows} from '../sources/tidy-rows.js';
import {areSeparateWheels, type Logged, namesOnSide, type Side, SIDES, type SkidSteerReadOptions} from './logged.js';

/** A column that fills less than this share of the rows is written at its own, slower rate. */
const DENSE = 0.9;
const ANGULAR_UNITS = ['rad/s', 'mrad/s', 'deg/s', 'rpm'];
const LINEAR_UNITS = ['m/s', 'cm/s', 'mm/s', 'km/h', 'mph', 'ft/s'];

function wheelColumns({columns}: TableLog, name: string, side: Side, given?: readonly string[]): TableColumn[] {
  const names =
    given ??
    namesOnSide(
      columns.map(column => column.name),
      side,
    );
  const found = names.map(wanted =>
    columns.filter(column => [column.header.trim().toLowerCase(), column.name].includes(wanted.trim().toLowerCase())),
  );
  if (!given && names.length > 1 && !areSeparateWheels(names)) {
    const problem = `${name} has ${names.length} columns that could be the ${side} speed: ${headersText(found.flat())}.`;
    throw new Refusal('ambiguous-column', problem, `Choose with --${side} HEADER, once for each wheel.`);
  }
  if (found.length > 0 && found.every(matches => matches.length === 1)) return found.flat();
  const wanted = given ? given.map(header => `"${header}"`).join(' or ') : `that is plainly the ${side} wheels' speed`;
  throw new Refusal(
    found.some(matches => matches.length > 1) ? 'ambiguous-column' : 'signal-missing',
    `${name} has no single column ${wanted}. It has ${headersText(columns)}.`,
    `Name it with --${side} HEADER.`,
  );
}

function unitOf(wheels: readonly TableColumn[], name: string): Logged['unit'] {
  const kinds = wheels.map(({unit}) =>
    unit === undefined
      ? undefined
      : ANGULAR_UNITS.includes(unit)
        ? 'rad/s'
        : LINEAR_UNITS.includes(unit)
          ? 'm/s'
          : null,
  );
  if (kinds[0] !== null && kinds.every(kind => kind === kinds[0])) return kinds[0];
  throw new Refusal(
    'units',
    `The wheel columns of ${name}, ${headersText(wheels)}, are not all speeds of one kind.`,
    'State one unit in each header, such as [rad/s], [rpm] or [m/s], or choose others with --left and --right.',
  );
}

export async function fromTable(
  log: TableLog,
  name: string,
  options: SkidSteerReadOptions,
  diagnosis: Diagnosis,
): Promise<Logged & {simulated: boolean}> {
  const [left, right] = SIDES.map(side => wheelColumns(log, name, side, options[side]));
  const wheels = [...left, ...right];
  const unit = unitOf(wheels, name);
  const roles = chooseColumns(
    log.columns.filter(column => !wheels.includes(column)),
    options.columns,
    name,
  );
  const clock = roles.get('time');
  if (!clock) {
    const problem = `${name} has no column that is plainly the time. It has ${headersText(log.columns)}.`;
    throw new Refusal('signal-missing', problem, 'Name it with --column time=HEADER.');
  }
  const [gyro, pose] = [['yaw_rate'] as const, ['x', 'y', 'yaw'] as const].map(wanted =>
    wanted.flatMap(role => roles.get(role) ?? []),
  );
  const columns = [clock, ...wheels, ...gyro, ...pose];
  const {values, findings} = await log.read(columns);
  diagnosis.findings.push(...findings);
  const time = secondsFromStart(values[0], clock, name, diagnosis);
  const read = (...wanted: TableColumn[]): Track | undefined => {
    const stored = wanted.map(column => values[columns.indexOf(column)]);
    const filled = stored[0].filter(value => !Number.isNaN(value)).length;
    return tidyRows({source: headersText(wanted), time, columns: stored}, diagnosis, filled < DENSE * time.length);
  };
  if (pose.length === 1 || pose.length === 2)
    diagnosis.warn('signal-missing', `A pose needs x, y and yaw, and only ${headersText(pose)} was found.`);
  return {
    duration: requireUsableDuration(name, extremes(time)[1]),
    left: left.flatMap(column => read(column) ?? []),
    right: right.flatMap(column => read(column) ?? []),
    gyro: gyro.length === 1 ? read(...gyro) : undefined,
    pose: pose.length === 3 ? read(...pose) : undefined,
    unit,
    simulated: log.simulated,
  };
}
