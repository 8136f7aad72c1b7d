import {Refusal} from '../../domain/refusal.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {columnsCalled, headersText} from '../tables/named-columns.js';
import {openTable, tableSignals} from '../tables/table-signals.js';
import {areSeparateWheels, type Logged, namesOnSide, type Side, SIDES, type SkidSteerReadOptions} from './logged.js';

const ANGULAR_UNITS = ['rad/s', 'mrad/s', 'deg/s', 'rpm'];
const LINEAR_UNITS = ['m/s', 'cm/s', 'mm/s', 'km/h', 'mph', 'ft/s'];

function wheelColumns({columns}: TableLog, name: string, side: Side, given?: readonly string[]): TableColumn[] {
  const columnNames = columns.map(column => column.name);
  const names = given ?? namesOnSide(columnNames, side);
  const found = names.map(wanted => columnsCalled(columns, wanted));
  if (!given && names.length > 1 && !areSeparateWheels(names)) {
    const problem = `${name} has ${names.length} columns that could be the ${side} speed: ${headersText(found.flat())}.`;
    throw new Refusal('ambiguous-column', problem, `Choose with --${side} HEADER, once for each wheel.`);
  }
  if (found.length > 0 && found.every(matches => matches.length === 1)) return found.flat();
  const wanted = given ? given.map(header => `"${header}"`).join(' or ') : `that is clearly the ${side} wheels' speed`;
  throw new Refusal(
    found.some(matches => matches.length > 1) ? 'ambiguous-column' : 'signal-missing',
    `${name} has no single column ${wanted}. It has ${headersText(columns)}.`,
    `Name it with --${side} HEADER.`,
  );
}

function unitOf(wheels: readonly TableColumn[], name: string): Logged['unit'] {
  const units = wheels.map(({unit}) => unit);
  if (units.every(unit => unit === undefined)) return undefined;
  if (units.every(unit => unit && ANGULAR_UNITS.includes(unit))) return 'rad/s';
  if (units.every(unit => unit && LINEAR_UNITS.includes(unit))) return 'm/s';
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
): Promise<Logged> {
  const [left, right] = SIDES.map(side => wheelColumns(log, name, side, options[side]));
  const wheels = [...left, ...right];
  const unit = unitOf(wheels, name);
  const {table, own} = await openTable(log, name, options, diagnosis, wheels);
  const [leftTracks, rightTracks] = [own.slice(0, left.length), own.slice(left.length)].map(topics =>
    topics.flatMap(topic => table.track(topic, diagnosis) ?? []),
  );
  const tracks = [...leftTracks, ...rightTracks];
  const {duration, gyro, pose, pauses} = await tableSignals(table, diagnosis, {kind: 'encoders', tracks});
  return {duration, gyro, pose, pauses, left: leftTracks, right: rightTracks, unit, simulated: log.simulated};
}
