// Reads the columns that may be signals, each with its meaning.
import {entriesOf} from '../../domain/records.js';
import {COLUMN_ROLES, type ColumnRole} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import type {ReadContext} from '../read-options.js';
import {type NamedColumns, namedColumns} from './named-columns.js';
import {isAboutOther, type Meaning, meaningOf, type Quantity} from './words.js';

export type StoredColumn = TableColumn & {values: Float64Array};

export interface SignalColumn extends StoredColumn, Meaning {
  /** The user chose it. */
  isNamed: boolean;
}

// prettier-ignore
const ROLES: Record<ColumnRole, [Quantity, axis?: string]> = {
  time: ['time'], nanoseconds: ['nanoseconds'], run: ['run'], steer: ['steering'], speed: ['speed'], speed_command: ['speed'],
  x: ['position', 'x'], y: ['position', 'y'], z: ['position', 'z'], yaw: ['heading'], vx: ['velocity', 'x'], vy: ['velocity', 'y'],
  qx: ['quaternion', 'x'], qy: ['quaternion', 'y'], qz: ['quaternion', 'z'], qw: ['quaternion', 'w'], yaw_rate: ['rate', 'z'],
  ax: ['acceleration', 'x'], ay: ['acceleration', 'y'], az: ['acceleration', 'z'], motor_current: ['current'], pack_voltage: ['voltage'],
};

/** Of one quantity and axis in one file. A wide table has hundreds of waypoints whose names hold an x. */
const MOST_RIVALS = 6;
/** A table with no steering by its words is searched by content if it has no more unknown columns than this. */
const MOST_UNKNOWN = 30;

const PLAIN: Omit<Meaning, 'quantity'> = {isCommand: false, isOnBoard: false, qualifiers: [], strangeness: 0};
/** Of an unnamed index that may be the time, and of a column that only its content could show to be the steering. */
export const INDEX_STRANGENESS = 50;
export const UNKNOWN_STRANGENESS = 99;

type Meant = Omit<SignalColumn, 'values'> & {stored: TableColumn};

function meantByRole(role: ColumnRole, stored: TableColumn): Meant {
  const [quantity, axis] = ROLES[role];
  const {isOnBoard = false} = meaningOf(stored) ?? {};
  return {...stored, ...PLAIN, quantity, axis, isOnBoard, isCommand: role === 'speed_command', isNamed: true, stored};
}

/**
 * A named column stands for its role alone. A user who names the time, the steering and a sensor has described the file,
 * and gets beyond that only columns with a role's own name: the others may be dead or mean something else.
 */
function meantColumns(log: TableLog, named: NamedColumns, taken: readonly TableColumn[]): Meant[] {
  const chosen = entriesOf(named).flatMap(([role, columns]) => columns.map(column => meantByRole(role, column)));
  const isDescribed = named.time && named.steer && (named.x ?? named.yaw_rate);
  const isPlain = ({name}: TableColumn): boolean =>
    COLUMN_ROLES.some(role => role.replace('_', '') === name.replace(/[\W_]/g, ''));
  const free = log.columns.filter(column => !taken.includes(column) && !chosen.some(({stored}) => stored === column));
  const indices = free.filter(({name}) => /^(|unnamed: 0|__index_level_0__|index)$/.test(name));
  const hasTime = named.time !== undefined || free.some(column => meaningOf(column)?.quantity === 'time');
  const guessed = free.flatMap((stored): Meant | [] => {
    // pandas leaves its index unnamed, and that is often the time.
    const isIndex = indices.includes(stored) && (stored.position === 1 || (indices.length === 1 && !hasTime));
    const meaning: Meaning | undefined = isIndex
      ? {...PLAIN, quantity: 'time', strangeness: INDEX_STRANGENESS}
      : meaningOf(stored);
    if (!meaning || (log.simulated && /truth/.test(stored.name))) return [];
    const {quantity, axis, isCommand, strangeness} = meaning;
    const rivals = chosen.filter(one => one.quantity === quantity && (one.file === stored.file || !isClock(one)));
    // A guess must not join an axis of one sensor to the named axis of another.
    const isReplaced = rivals.some(one =>
      !one.axis ? quantity !== 'speed' || one.isCommand === isCommand : one.axis === (axis ?? 'z') || !isPlain(stored),
    );
    const isText = stored.isText && quantity !== 'run' && (isIndex || strangeness > 0);
    if (isReplaced || isText || (isDescribed && !isPlain(stored) && quantity !== 'nanoseconds' && quantity !== 'run'))
      return [];
    return {...stored, ...meaning, isNamed: false, stored};
  });
  const kind = ({file, quantity, axis}: Meant): string => `${file} ${quantity} ${axis}`;
  const counts = new Map<string, number>();
  const likeliest = guessed
    .toSorted((a, b) => a.strangeness - b.strangeness)
    .filter(one => counts.set(kind(one), (counts.get(kind(one)) ?? 0) + 1).get(kind(one))! <= MOST_RIVALS);

  const all = [...chosen, ...likeliest];
  const unknown = free.filter(
    column => !column.isText && column.header !== '' && !meaningOf(column) && !isAboutOther(column),
  );
  if (taken.length > 0 || all.some(({quantity}) => quantity === 'steering') || unknown.length > MOST_UNKNOWN)
    return all;
  return [
    ...all,
    ...unknown.map(stored => ({...meantByRole('steer', stored), isNamed: false, strangeness: UNKNOWN_STRANGENESS})),
  ];
}

export const isClock = ({quantity}: Meaning): boolean => ['time', 'nanoseconds', 'run'].includes(quantity);

/** `ros2 topic echo --csv` writes no headers, and starts each row with the stamp's seconds and nanoseconds. */
function echoedStamps({columns}: TableLog, named: NamedColumns): NamedColumns {
  const used = new Set(Object.values(named).flatMap(list => list.map(({file}) => file)));
  const at = (position: number): TableColumn[] =>
    columns.filter(column => column.isHeaderless && column.position === position && used.has(column.file));
  return named.time ? {} : {time: at(1), nanoseconds: at(2)};
}

/** @param extra Columns that the caller reads for itself. Their values come back beside the others. */
export async function readMeantColumns(
  log: TableLog,
  {name, options, diagnosis}: ReadContext,
  extra: readonly TableColumn[],
): Promise<{columns: SignalColumn[]; extra: StoredColumn[]}> {
  const given = namedColumns(log.columns, options.columns, name);
  const stamps = entriesOf(options.rate ? {} : echoedStamps(log, given)).filter(([, list]) => list.length > 0);
  const meant = meantColumns(log, {...Object.fromEntries(stamps), ...given}, extra);
  const wanted = meant.map(({stored, quantity}) => (quantity === 'run' ? {...stored, asLabels: true} : stored));
  const {values, findings} = await log.read([...wanted, ...extra]);
  diagnosis.findings.push(...findings);
  const columns = meant.map((column, i) => ({...column, values: values[i]}));
  return {columns, extra: extra.map((column, i) => ({...column, values: values[meant.length + i]}))};
}
