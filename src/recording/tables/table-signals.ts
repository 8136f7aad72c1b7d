// Chooses among a table's columns by how they move together, and where that leaves several, by their words.
import {once} from '../../domain/records.js';
import type {ColumnRole} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import {extremes, relate} from '../../signal/rough-statistics.js';
import {mean} from '../../signal/statistics.js';
import {cellCount, trackOnGrid, unknown} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {ReadContext} from '../read-options.js';
import {LIKE_ERPM} from '../repair/wheels.js';
import {seriesOf, type Signals, type Track, type Wheels} from '../signals.js';
import {isSteering, obedience} from '../sources/bag-commands.js';
import {gyroAgreement} from '../sources/bag-imu.js';
import {isPlainDeadReckoning} from '../sources/bag-pose.js';
import {chooseSignals} from '../sources/bag-signals.js';
import {hasNumbers} from '../sources/bag.js';
import {type Criterion, nearBest, theBest, type TopicRole, varies} from '../sources/choose-topic.js';
import type {RawTopic} from '../sources/collect-topics.js';
import type {TopicKind} from '../sources/message-kinds.js';
import {loggedPoses} from '../sources/pose-candidates.js';
import {isRateOf} from '../sources/pose-quality.js';
import {followedPublisher} from '../sources/publishers.js';
import {type Witnesses, witnessesOf} from '../sources/witnesses.js';
import {readMeantColumns, type SignalColumn, UNKNOWN_STRANGENESS} from './columns.js';
import {labelOf} from './named-columns.js';
import {poseTopics, velocitySensors, withoutWraps} from './poses.js';
import {companionsOf, sensorsAmong, Table} from './table.js';

/** A speed with less than this share of a rival's agreement with the car's motion loses. */
const WORSE_SPEED = 0.9;
/** Two candidates that correlate this well are one signal, logged twice. */
const SAME_SIGNAL = 0.98;
/** A speed that keeps its value from row to row this often, and whose words name no sensor, is a set-point. */
const SET_POINT_REPEATS = 0.9;

interface Candidate extends RawTopic {
  column: SignalColumn;
}

class ColumnChooser {
  constructor(
    private readonly table: Table,
    private readonly diagnosis: Diagnosis,
    private readonly robotWheels?: Wheels,
  ) {}

  private candidates(columns: readonly SignalColumn[], role: ColumnRole, kind: TopicKind): Candidate[] {
    const named = columns.filter(({isNamed}) => isNamed);
    return (named.length > 0 ? named : columns).map(column => ({...this.table.topic(kind, {[role]: column}), column}));
  }

  private onGrid(topic: RawTopic): Float64Array {
    const track = this.table.track(topic);
    return trackOnGrid(track, cellCount(this.table.bag.duration), (track?.columns.length ?? 1) - 1);
  }

  private best(candidates: Candidate[], role: TopicRole, criteria: Criterion<Candidate>[]): Candidate | undefined {
    const isSame = (a: RawTopic, b: RawTopic): boolean =>
      a === b || !a.columns.some(varies) || Math.abs(relate(this.onGrid(a), this.onGrid(b)).correlation) > SAME_SIGNAL;
    const last: Criterion<Candidate>[] = [
      ({column}) => -column.strangeness,
      (one, rivals) => rivals.find(rival => isSame(one, rival)) === one,
    ];
    return theBest(role, this.table.bag.name, candidates, [({columns}) => columns.some(varies), ...criteria, ...last]);
  }

  /** For a signal that a fit can do without: the live one with the plainest words, unless that is a tie. */
  private extra(columns: readonly SignalColumn[], role: ColumnRole): Track | undefined {
    const [first, second] = this.candidates(columns, role, 'number').filter(
      one => one.column.isNamed || varies(one.columns[0]),
    );
    return first?.column.strangeness === second?.column.strangeness
      ? undefined
      : this.table.track(first, this.diagnosis);
  }

  private readonly poses = once(() =>
    loggedPoses(this.table.bag, unknown(cellCount(this.table.bag.duration)))
      .filter(one => !isPlainDeadReckoning(one))
      .map(({pose}) => pose),
  );

  /** A speed or a yaw rate that was worked out from a pose is no second measurement. A sensor's own words rule that out. */
  private isFromPose(one: Candidate): boolean {
    const track = one.column.isOnBoard ? undefined : this.table.track(one);
    const series = track && seriesOf(track, track.columns.length - 1);
    const from = series && this.poses().find(pose => isRateOf(pose, series, one.kind === 'imu' ? 'turning' : 'speed'));
    if (from && one.column.isNamed)
      this.diagnosis.inform(
        'derived-signal',
        `${one.name} is calculated from the pose, so it is not a separate measurement. The pose was used instead.`,
      );
    return from !== undefined;
  }

  private speeds(isCommand: boolean): SignalColumn[] {
    const measured = velocitySensors(this.table).map(({x}) => x);
    const forward = this.table
      .of('velocity', isCommand)
      .filter(column => column.axis === 'x' && !measured.includes(column));
    return [...withCornersJoined(this.table.of('speed', isCommand)), ...forward].sort(
      (a, b) => a.strangeness - b.strangeness,
    );
  }

  wheels(trustsNamed = false): Pick<Signals, 'wheels' | 'motorCurrent' | 'packVoltage'> {
    if (this.robotWheels) return {wheels: this.robotWheels};
    const ground = once(() => witnessesOf({duration: this.table.bag.duration, mounts: {}}, this.poses()).speed);
    const agreement = (one: RawTopic): number => relate(this.onGrid(one).map(Math.abs), ground()).agreement;
    const repeats = ({columns: [values]}: RawTopic): number =>
      values.filter((value, i) => value === values[i - 1]).length / values.length;
    const isOwn = ({column}: Candidate): boolean => column.isNamed || column.isOnBoard;
    const able = this.candidates(this.speeds(false), 'speed', 'vesc').filter(
      one => (trustsNamed && one.column.isNamed) || !this.isFromPose(one),
    );
    const chosen = this.best(able, 'wheels', [
      nearBest(agreement, WORSE_SPEED),
      one => isOwn(one) || repeats(one) < SET_POINT_REPEATS,
      ({name}) => /rpm/i.test(name),
      isOwn,
    ]);
    const speed = this.table.track(chosen, this.diagnosis);
    return {
      wheels: speed && {kind: isErpm(speed) ? 'erpm' : 'speed', tracks: [speed]},
      motorCurrent: this.extra(this.table.of('current'), 'motor_current'),
      packVoltage: this.extra(this.table.of('voltage'), 'pack_voltage'),
    };
  }

  imu(witnesses: () => Witnesses): Partial<Signals> {
    const {table, diagnosis} = this;
    const gyros = sensorsAmong(table.of('rate')).flatMap(({x, y, z}) => {
      if (!z) return [];
      const axes = x && y && !z.isNamed ? {roll_rate: x, pitch_rate: y, yaw_rate: z} : {yaw_rate: z};
      return {...table.topic('imu', axes), column: z};
    });
    const named = gyros.filter(({column}) => column.isNamed);
    const measured = (named.length > 0 ? named : gyros).filter(one => !this.isFromPose(one));
    const gyro = this.best(measured, 'imu', [
      nearBest(one => gyroAgreement(one, table.bag, witnesses())),
      ({name}) => !/odom/i.test(name),
      ({column}) => column.isOnBoard,
    ]);
    const accel = this.accelerometer(gyro?.column);
    const rates = gyro && (gyro.column.isOnBoard ? gyro : withoutWraps(gyro, table.bag, diagnosis));
    return {gyro: table.track(rates, diagnosis), accel};
  }

  /** The live one that is named most like the gyro. */
  private accelerometer(gyro?: SignalColumn): Signals['accel'] {
    const {table, diagnosis} = this;
    const all = sensorsAmong(table.of('acceleration')).filter(({x, y}) => x ?? y);
    const live = all.filter(({x, y}) => all.length === 1 || [x, y].some(axis => axis && varies(axis.values)));
    const leads = live.map(({x, y}) => (y ?? x)!);
    const [nearest = leads[0]] = gyro ? companionsOf(gyro, leads) : [];
    const forces = live[leads.indexOf(nearest)];
    const has = (axis: string): boolean => hasNumbers(forces?.[axis]?.values ?? []);
    const axes = [...'xyz'].filter(axis => has(axis) && (axis !== 'z' || (has('x') && has('y'))));
    if (axes.length === 0) return undefined;
    const columns = Object.fromEntries(axes.map(axis => [`a${axis}`, forces[axis]]));
    const accel = table.track(table.topic('imu', columns), diagnosis);
    return accel && {...accel, axes: axes.join('')};
  }

  commands(witnesses: () => Witnesses): Partial<Signals> {
    const {table, diagnosis} = this;
    const steering = [...table.of('steering', true), ...table.of('steering')];
    const isServo = (column: SignalColumn): boolean =>
      !column.isNamed && /servo/i.test(labelOf(column)) && isServoPosition(column.values);
    const notServos = steering.filter(column => !isServo(column));
    const angles = this.candidates(notServos, 'steer', 'number').filter(
      one => one.column.strangeness !== UNKNOWN_STRANGENESS || isSteering(one, table.bag, witnesses()),
    );
    const turns = angles.length > 0 ? [] : this.candidates(table.yawRates(true), 'steer', 'twist');
    const chosen = this.best([...angles, ...turns], 'drive', [
      nearBest(one => obedience(one, table.bag, witnesses())),
      ({column}) => column.isCommand,
      ({column}) => column.name === 'steer',
    ]);
    if (chosen?.column.strangeness === UNKNOWN_STRANGENESS)
      diagnosis.warn(
        'steering-source',
        `${chosen.name} matches how the car turns, so it was used as the steering command.`,
      );
    const topic = chosen?.column.file ? followedPublisher(chosen, table.bag, witnesses, diagnosis) : chosen;
    const command = table.track(topic, diagnosis);
    const setPoints = this.speeds(true).filter(({file, name}) => file === chosen?.column.file && !/rpm/.test(name));
    return {
      ...(turns.length > 0 ? {turnCommand: command} : {steer: command}),
      servo: this.extra(steering.filter(isServo), 'steer'),
      speedCommand: this.extra(setPoints, 'speed_command'),
    };
  }
}

const isErpm = ({source, columns: [values]}: Track): boolean =>
  /erpm/i.test(source) ||
  (/rpm|core|vesc/i.test(source) && extremes(values).some(value => Math.abs(value) > LIKE_ERPM));

/** The VESC's servo runs from 0 to 1. */
const isServoPosition = (values: Float64Array): boolean => extremes(values)[0] >= 0 && extremes(values)[1] <= 1;

/** Several wheels' speeds as their mean, since one wheel also turns with the yaw rate. */
function withCornersJoined(speeds: readonly SignalColumn[]): SignalColumn[] {
  const isCorner = ({qualifiers}: SignalColumn): boolean =>
    qualifiers.length > 0 && qualifiers.every(word => /^([fr][lr]|front|rear|left|right)$/.test(word));
  const corners = speeds.filter(isCorner).filter(({file}, _, [first]) => file === first.file);
  if (corners.length < 2) return [...speeds];
  const values = corners[0].values.map((_, row) => mean(corners.map(corner => corner.values[row])));
  const header = corners.map(corner => corner.header).join('", "');
  return [...speeds.filter(column => !corners.includes(column)), {...corners[0], header, values}];
}

export async function openTable(log: TableLog, context: ReadContext, own: readonly TableColumn[] = []): Promise<Table> {
  const {columns, extra} = await readMeantColumns(log, context, own);
  const table = new Table(log, context, columns, extra);
  table.bag.topics.push(...poseTopics(table, context.diagnosis));
  return table;
}

/** @param wheels A robot's, which it reads for itself. */
export async function tableSignals(table: Table, diagnosis: Diagnosis, wheels?: Wheels): Promise<Signals> {
  const chooser = new ColumnChooser(table, diagnosis, wheels);
  const signals = await chooseSignals(table.bag, diagnosis, chooser);
  const restored = table.bag.hints.trustsColumns && !signals.wheels && chooser.wheels(true);
  return {...signals, ...restored, pauses: table.pauses};
}
