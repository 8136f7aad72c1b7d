// What a column may be, by the words of its header and of its file's name. Its content decides later.
import {MAX_NAME_LENGTH} from '../../logs/csv/units.js';
import type {TableColumn} from '../../logs/log.js';

export type Quantity = (typeof RULES)[number][0];

export interface Meaning {
  quantity: Quantity;
  /** x, y, z or w. */
  axis?: string;
  isCommand: boolean;
  /** Its words say that a wheel sensor or an IMU measured it. */
  isOnBoard: boolean;
  /** The words that are left, such as `vicon` or `imu 1`. The axes of one sensor share them. */
  qualifiers: string[];
  /** How many of those are unknown. */
  strangeness: number;
}

/** The first word of each line stands for the others. */
const SYNONYMS = [
  'time t timestamp stamp datetime date clock elapsed ts epoch',
  'sec s secs second seconds',
  'nsec ns nsecs nanosec nanosecs nanoseconds nanos',
  'run trial episode experiment',
  'steer steering str',
  'delta',
  'servo',
  'vel v velocity speed spd',
  'wheel wheels encoder encoders enc tacho erpm',
  'rpm',
  'motor vesc esc core',
  'gyro gyr gyroscope',
  'omega w av angular ang rate dot',
  'acc a accel acceleration accelerometer',
  'yaw heading theta psi phi hdg',
  'quat q quaternion orientation ori orient rotation rot',
  'x long lon longitudinal forward fwd east translational',
  'y lat lateral side north',
  'z vertical',
  'longitude',
  'latitude',
  'current curr amps iq',
  'voltage volt volts vbat vbatt',
  'cmd command commands commanded ref reference target desired des setpoint sp set control ctrl request requested req demand action u drive ackermann teleop',
  'imu mpu bmi bno',
  'odom odometry',
  'corner fl fr rl rr front rear left right',
  // Where a pose came from.
  'mocap vicon optitrack vrpn qualisys natnet',
  'pf amcl slam ekf gps gnss est estimated filtered filt inferred gt true truth',
  // These say nothing more.
  'field data msg header pos p position pose translation twist linear lin angle meas measured actual act raw sensor sensors state value id idx index number no car vehicle ego body base link in of the world global map frame viz log',
  // A column with one of these is about something else.
  'other opp opponent goal waypoint wp wpt wypt lookahead err error cov covariance std stddev var pred predicted next prev previous last sin cos slip sideslip roll pitch mag magnetic lidar scan ranges range seq jerk mode status flag torque max min limit gain offset transforms duty frenet dt diff',
];
const CANONICAL = new Map(SYNONYMS.flatMap(line => line.split(' ').map(word => [word, line.split(' ')[0]])));
const SOURCES = ['imu', 'odom', 'mocap', 'pf', 'corner', 'motor', 'wheel', 'rpm'];

/** `yawrate`, `accx` or `vx` as known words. A single letter counts only at either end. */
function unglued(token: string, isFirst = true): string[] | undefined {
  if (CANONICAL.has(token) && (token.length > 1 || isFirst || /[xyzw]/.test(token))) return [token];
  for (let cut = token.length - 1; cut > 0; cut--) {
    const [head, tail] = [token.slice(0, cut), token.slice(cut)];
    const fits =
      cut > 2 ? CANONICAL.has(head) : isFirst && (/^[xyzw]$/.test(tail) ? /^([avgwqp]|av)$/ : /^[xyv]$/).test(head);
    const rest = fits && unglued(tail, false);
    if (rest) return [head === 'g' ? 'gyro' : head, ...rest];
  }
  return undefined;
}

const LONGEST_WORD = 30;

function wordsOf(text: string): string[] {
  const tokens = text.slice(0, MAX_NAME_LENGTH).replace(/(\p{Ll}{2})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1$3 $2$4');
  const spelt = tokens.toLowerCase().replace(/δ/g, ' delta ').replace(/[ψθ]/g, ' yaw ').replace(/ω/g, ' omega ');
  return (spelt.match(/\p{L}+|\d+/gu) ?? []).flatMap(token => (token.length < LONGEST_WORD && unglued(token)) || token);
}

type Has = (...words: string[]) => boolean;
type Rule = readonly [quantity: string, accounted: string, holds: (has: Has, axis?: string) => unknown];

/** The first that holds, with the words that it accounts for. `has` takes a word as written, or one that stands for others. */
const RULES = [
  ['nanoseconds', 'nsec time', has => has('nsec')],
  ['time', 'time sec', has => has('time', 'sec') && !has('delta', 'vel', 'lap', 'step')],
  ['run', 'run', has => has('run')],
  [
    'steering',
    'steer delta servo wheel corner',
    (has, axis) => has('steer', 'delta', 'servo') && !axis && !has('vel', 'omega', 'acc', 'yaw', 'current'),
  ],
  ['steering', 'omega', (has, axis) => has('angular') && has('control') && !has('vel') && !axis],
  ['quaternion', 'quat', (has, axis) => has('quat') && axis && !has('vel', 'rate')],
  ['current', 'current motor', has => has('current') && !has('input', 'battery', 'vel', 'yaw', 'x', 'y', 'id')],
  ['voltage', 'voltage input battery pack', has => has('voltage')],
  [
    'speed',
    'wheel rpm motor vel omega',
    has =>
      has('rpm') ||
      (has('wheel') && !has('angle', 'pos', 'position', 'ticks', 'count')) ||
      (has('motor') && has('vel', 'omega')),
  ],
  ['acceleration', 'acc', (has, axis) => has('acc') && !has('omega', 'yaw', 'steer') && (axis || has('cmd'))],
  ['velocity', 'omega', (has, axis) => has('dot') && !has('yaw', 'vel') && /[xy]/.test(axis ?? '')],
  [
    'rate',
    'gyro omega vel yaw r',
    has =>
      (has('gyro', 'omega') || (has('r') && !has('yaw')) || (has('yaw') && has('vel', 'd'))) &&
      !has('steer', 'delta', 'acc') &&
      (has('yaw') || !has('dot')),
  ],
  ['velocity', 'vel', (has, axis) => has('vel', 'linear', 'translational') && axis && !has('steer')],
  ['speed', 'vel', has => has('vel') && !has('steer', 'delta')],
  ['longitude', 'longitude', has => has('longitude')],
  ['latitude', 'latitude', has => has('latitude')],
  ['heading', 'yaw quat', (has, axis = 'z') => has('yaw', 'orientation') && axis === 'z' && !has('delta', 'acc')],
  ['position', '', (has, axis) => axis && axis !== 'w' && !has('delta', 'cmd')],
] as const satisfies readonly Rule[];

function axisOf(words: string[]): string | undefined {
  const isQuaternion = words.some(word => CANONICAL.get(word) === 'quat');
  if (isQuaternion && /^[0-3]$/.test(words.at(-1)!)) return 'wxyz'[Number(words.at(-1))];
  if (isQuaternion && words.at(-1) === 'w') return 'w';
  return words.map(word => CANONICAL.get(word)).findLast(word => word === 'x' || word === 'y' || word === 'z');
}

/** Undefined where its words name no signal of the car. */
export function meaningOf({header, name, file = ''}: TableColumn): Meaning | undefined {
  // The name is the header without its unit, but has lost the capitals that part its words.
  const words = wordsOf(header.trim().replace(/\s+/g, ' ').slice(0, name.length));
  const ofFile = wordsOf(file.replace(/\.\w+$/, ''));
  const hasIn =
    (list: string[]): Has =>
    (...wanted) =>
      list.some(word => wanted.includes(word) || wanted.includes(CANONICAL.get(word)!));
  // A topic with one bare number is named by its file.
  const own = words.length > 0 && words.every(word => /^(field|data|value)$/.test(word)) ? ofFile : words;
  const [has, inFile] = [hasIn(own), hasIn(ofFile)];
  const axis = axisOf(own);
  const [quantity, accounted] = (!has('other') && RULES.find(([, , holds]) => holds(has, axis))) || [];
  if (!quantity) return undefined;

  const silent = ['field', 'cmd', 'x', 'y', 'z', ...accounted!.split(' ')];
  const isAxis = (i: number): boolean => quantity === 'quaternion' && i === own.length - 1;
  const qualifiers = own.filter((word, i) => !isAxis(i) && !silent.includes(CANONICAL.get(word) ?? word));
  const isMeasured = has('meas', 'measured', 'actual', 'odom', 'imu', 'encoder', 'enc');
  return {
    quantity,
    axis,
    isCommand: !isMeasured && (has('cmd') || inFile('cmd')),
    isOnBoard: has('imu', 'gyro', 'wheel', 'rpm', 'motor', 'odom') || inFile('imu', 'motor', 'wheel', 'odom'),
    qualifiers,
    strangeness: qualifiers.filter(word => !SOURCES.includes(CANONICAL.get(word)!)).length,
  };
}

export const isAboutOther = ({name}: TableColumn): boolean =>
  wordsOf(name).some(word => CANONICAL.get(word) === 'other');
