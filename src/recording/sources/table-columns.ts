import {Refusal} from '../../domain/refusal.js';
import {COLUMN_ROLES, type ColumnRole, type SignalHints} from '../../domain/session.js';
import type {TableColumn} from '../../logs/log.js';

export type TableRole = ColumnRole | 'az' | 'speed_command' | 'pack_voltage';

/** Headers that need no `columns`, reduced to letters and digits. An earlier group wins over a later one. */
const COMMON_HEADERS: Record<TableRole, string[]> = {
  time: ['time', 't timestamp stamp times timesec seconds secs datetime elapsed elapsedtime'],
  x: ['x', 'posex posx positionx xpos xposition xm px viconx mocapx'],
  y: ['y', 'posey posy positiony ypos yposition ym py vicony mocapy'],
  yaw: ['yaw', 'heading theta psi poseyaw posetheta yawangle yawrad viconyaw mocapyaw'],
  yaw_rate: [
    'yawrate',
    'gyroz gz wz omegaz imugyroz imuwz imuyawrate gyro',
    'angularvelocityz angularvelz angularz yawvelocity omega psidot r',
  ],
  ax: [
    'ax',
    'accx accelx accelerationx imuax imuaccx imuaccelx linearaccelerationx longitudinalacceleration longaccel',
  ],
  ay: ['ay', 'accy accely accelerationy imuay imuaccy imuaccely linearaccelerationy lateralacceleration lataccel'],
  az: ['az', 'accz accelz accelerationz imuaz imuaccz imuaccelz linearaccelerationz'],
  speed: ['speed', 'wheelspeed erpm velencoder encoderspeed', 'velocity vel v vx linearvelx linearvelocityx odomspeed'],
  steer: [
    'steer',
    'steercmd steercommand steeringcmd steeringcommand cmdsteer cmdsteering steeringanglecmd angularcontrol',
    'steering steeringangle steerangle delta',
  ],
  motor_current: ['motorcurrent', 'currentmotor', 'current'],
  speed_command: ['speedcommand speedcmd cmdspeed targetspeed speedsetpoint'],
  pack_voltage: ['packvoltage', 'voltageinput batteryvoltage', 'voltage'],
};
const HEADERS_LISTED = 24;

const reduced = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function headersText(columns: readonly TableColumn[]): string {
  const more = columns.length - HEADERS_LISTED;
  const listed = columns.slice(0, HEADERS_LISTED).map(({header}) => `"${header}"`);
  return listed.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function theOnly(matches: TableColumn[], role: TableRole, logName: string): TableColumn {
  if (matches.length === 1) return matches[0];
  const sameHeader = new Set(matches.map(({header}) => header)).size === 1;
  throw new Refusal(
    'ambiguous-column',
    `${logName} has ${matches.length} columns that could be ${role}: ${headersText(matches)}.`,
    sameHeader
      ? 'Rename or remove all but one.'
      : `Choose one with --column "${role}=${matches[0].header}", or with columns.${role} in the session.`,
  );
}

function namedColumn(columns: TableColumn[], wanted: string, role: ColumnRole, logName: string): TableColumn {
  const withoutUnit = wanted.replace(/\s*[[(][^\])]*[\])]\s*$/, '');
  const tests: ((column: TableColumn) => boolean)[] = [
    ({header}) => header.trim() === wanted.trim(),
    ({header}) => reduced(header) === reduced(wanted),
    ({name}) => reduced(name) === reduced(wanted),
    ({name}) => reduced(name) === reduced(withoutUnit),
  ];
  const matches = tests.map(test => columns.filter(test)).find(found => found.length > 0);
  if (matches) return theOnly(matches, role, logName);
  throw new Refusal(
    'signal-missing',
    `${logName} has no column "${wanted}" for ${role}. It has ${headersText(columns)}.`,
    `Correct --column or the session's columns.${role}.`,
  );
}

function timeLike(columns: TableColumn[]): TableColumn[] | undefined {
  const matches = columns.filter(({name}) => /time|stamp/.test(name));
  return matches.length > 0 ? matches : undefined;
}

function commonColumn(
  columns: TableColumn[],
  role: TableRole,
  plainOnly: boolean,
  logName: string,
): TableColumn | undefined {
  const matches =
    COMMON_HEADERS[role]
      .slice(0, plainOnly ? 1 : undefined)
      .map(group => columns.filter(({name}) => group.split(' ').includes(reduced(name))))
      .find(found => found.length > 0) ?? (role === 'time' ? timeLike(columns) : undefined);
  if (!matches) return undefined;
  // No flag chooses among the extras, and a fit does without them.
  const isExtra = !(COLUMN_ROLES as readonly string[]).includes(role);
  return isExtra && matches.length > 1 ? undefined : theOnly(matches, role, logName);
}

/**
 * Which column serves as what. A user who names the time, the steering and a sensor has described the file, and gets beyond
 * that only columns with a role's own name: the others may be dead or mean something else.
 */
export function chooseColumns(
  columns: TableColumn[],
  given: SignalHints['columns'] = {},
  logName: string,
): Map<TableRole, TableColumn> {
  const chosen = new Map<TableRole, TableColumn>();
  for (const role of COLUMN_ROLES) {
    const wanted = given[role];
    if (wanted !== undefined) chosen.set(role, namedColumn(columns, wanted, role, logName));
  }
  const isDescribed = chosen.has('time') && chosen.has('steer') && (chosen.has('x') || chosen.has('yaw_rate'));
  // A table may hold two IMUs, and a guess must not join an axis of one to the named axis of the other.
  const isOtherAxis = (role: TableRole): boolean => /^a[xyz]$/.test(role) && (given.ax ?? given.ay) !== undefined;

  const free = columns.filter(column => ![...chosen.values()].includes(column));
  for (const role of Object.keys(COMMON_HEADERS) as TableRole[]) {
    const column = chosen.get(role) ?? commonColumn(free, role, isDescribed || isOtherAxis(role), logName);
    if (column) chosen.set(role, column);
  }
  return chosen;
}
