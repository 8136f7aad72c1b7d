// Finds each side's wheels among a bag's joints or a table's columns, and reads them beside the gyro and the pose.
import {Refusal} from '../../domain/refusal.js';
import type {MessageLog, TableColumn, TableLog} from '../../logs/log.js';
import {topicsText} from '../examine.js';
import type {ReadContext, ReadOptions} from '../read-options.js';
import type {Signals, Track} from '../signals.js';
import {chooseSignals, timedBag} from '../sources/bag-signals.js';
import {jointSpeed} from '../sources/bag-wheels.js';
import {chooseCar} from '../sources/choose-car.js';
import {isOriginal, namedTopics, theBest, varies} from '../sources/choose-topic.js';
import {collectTopics, type RawTopic} from '../sources/collect-topics.js';
import {columnsCalled, headersText} from '../tables/named-columns.js';
import {openTable, tableSignals} from '../tables/table-signals.js';

export const SIDES = ['left', 'right'] as const;
type Side = (typeof SIDES)[number];
export type Sides = Record<Side, Track[]>;

export interface SkidSteerReadOptions extends ReadOptions, Partial<Record<Side, readonly string[]>> {}

/** A robot's signals in the log's own units and signs, with one or more wheels on each side. */
export interface Logged extends Pick<Signals, 'duration' | 'gyro' | 'pose' | 'pauses'>, Sides {
  simulated: boolean;
  /** Of the wheel speeds, where the log states it. */
  unit?: 'rad/s' | 'm/s';
}

const SIDE_WORDS = {
  left: /left|(^|[^a-z])(l|[frbm]l|l[frbm]|[vw]l|omegal)([^a-z]|$)/i,
  right: /right|(^|[^a-z])(r|[frbm]r|r[fbm]|[vw]r|omegar)([^a-z]|$)/i,
};
const NOT_A_WHEEL_SPEED =
  /steer|hinge|suspension|rocker|bogie|caster|flipper|arm|gripper|finger|cmd|command|target|setpoint|truth|pwm|duty|current|effort|torque|pos|angle|tick|count|dist|range|temp/i;
const AXLE = /front|rear|back|mid|cent|\d+|(?<![a-z])([frbm][lr]|[lr][frbm])(?![a-z])/i;
const A_WHEEL = /wheel|speed|vel|omega|rpm|track/i;

/** The names that stand for a side's wheels. Where some say that they are wheels, the others are not. */
export function namesOnSide(names: readonly string[], side: Side): string[] {
  const other = side === 'left' ? 'right' : 'left';
  const isSpelt = (name: string, word: Side): boolean => name.toLowerCase().includes(word);
  const sided = names.filter(
    name =>
      SIDE_WORDS[side].test(name) && !isSpelt(name, other) && !NOT_A_WHEEL_SPEED.test(name.replace(/skid.?steer/i, '')),
  );
  const plainest = [sided.filter(name => A_WHEEL.test(name)), sided.filter(name => name.length > 1), sided];
  return plainest.find(found => found.length > 0) ?? [];
}

/** Two names on one axle are one wheel, logged twice or in two units. */
function areSeparateWheels(names: readonly string[]): boolean {
  const axles = names.map(name => AXLE.exec(name)?.[0]);
  return names.length < 2 || (!axles.includes(undefined) && new Set(axles).size === names.length);
}

const SENSED = new Set(['joints', 'imu', 'odometry', 'pose', 'point', 'transforms']);

function wheelsOn(joints: readonly RawTopic[], topic: string, side: Side, options: SkidSteerReadOptions): RawTopic[] {
  const own = joints.filter(({name}) => name === topic);
  const jointNames = own.map(({joint}) => joint!);
  const names = options[side] ?? namesOnSide(jointNames, side);
  const found = own.filter(({joint}) => names.includes(joint!));
  return found.length === names.length ? found : [];
}

export async function fromBag(log: MessageLog, context: ReadContext<SkidSteerReadOptions>): Promise<Logged> {
  const {name, options, diagnosis} = context;
  const sensorHints = {...options.topics, wheels: undefined, drive: undefined};
  const {contents, topics: all, requests} = await collectTopics(log, sensorHints);
  diagnosis.findings.push(...contents.findings);
  const topics = chooseCar(all, options, name).filter(({kind}) => SENSED.has(kind));
  const hint = options.topics?.wheels;
  const everyJoint = topics.filter(({kind}) => kind === 'joints');
  const joints = hint === undefined ? everyJoint : namedTopics(everyJoint, hint, 'wheels', name);
  const candidates = [...new Set(joints.map(joint => joint.name))].flatMap(topic => {
    const [left, right] = SIDES.map(side => wheelsOn(joints, topic, side, options));
    return left.length > 0 && right.length > 0 ? [left[0]] : [];
  });
  const chosen = theBest('wheels', name, candidates, [({columns}) => columns.some(varies), isOriginal]);
  if (!chosen) {
    const jointNames = [...new Set(joints.map(({joint}) => joint))];
    const [seen, remedy] =
      joints.length > 0
        ? [`Its joints are ${jointNames.join(', ')}.`, 'Name the joints with --left and --right.']
        : [topicsText(contents), "Record /joint_states: the odometry's twist does not give each side's speed."];
    throw new Refusal(
      'signal-missing',
      `${name} has no JointState with the left and the right wheels. ${seen}`,
      remedy,
    );
  }
  const bag = timedBag({topics, contents, requests}, context);
  const [left, right] = SIDES.map(side =>
    wheelsOn(bag.ofKind('joints'), chosen.name, side, options).map(wheel => {
      const track = jointSpeed(wheel, bag, diagnosis);
      if (track) return {...track, source: `${chosen.name} (${wheel.joint})`};
      throw new Refusal(
        'signal-missing',
        `${chosen.name} in ${name} has no velocity or position for ${wheel.joint}.`,
        'Use --left and --right to name joints that have a velocity or a position.',
      );
    }),
  );
  const {duration, gyro, pose} = await chooseSignals(bag, diagnosis, {
    wheels: () => ({wheels: {kind: 'encoders', tracks: [...left, ...right]}}),
  });
  return {duration, gyro, pose, left, right, unit: 'rad/s', simulated: contents.simulated};
}

const ANGULAR_UNITS = ['rad/s', 'mrad/s', 'deg/s', 'rpm'];
const LINEAR_UNITS = ['m/s', 'cm/s', 'mm/s', 'km/h', 'mph', 'ft/s'];

function wheelColumns({columns}: TableLog, name: string, side: Side, given?: readonly string[]): TableColumn[] {
  const columnNames = columns.map(column => column.name);
  const names = given ?? namesOnSide(columnNames, side);
  const found = names.map(wanted => columnsCalled(columns, wanted));
  if (!given && !areSeparateWheels(names)) {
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

export async function fromTable(log: TableLog, context: ReadContext<SkidSteerReadOptions>): Promise<Logged> {
  const {name, options, diagnosis} = context;
  const [left, right] = SIDES.map(side => wheelColumns(log, name, side, options[side]));
  const wheels = [...left, ...right];
  const unit = unitOf(wheels, name);
  const table = await openTable(log, context, wheels);
  const [leftTracks, rightTracks] = [table.extra.slice(0, left.length), table.extra.slice(left.length)].map(side =>
    side.flatMap(column => table.track(table.topic('vesc', {column}), diagnosis) ?? []),
  );
  const tracks = [...leftTracks, ...rightTracks];
  const {duration, gyro, pose, pauses} = await tableSignals(table, diagnosis, {kind: 'encoders', tracks});
  return {duration, gyro, pose, pauses, left: leftTracks, right: rightTracks, unit, simulated: log.simulated};
}
