import {once} from '../../domain/records.js';
import {extremes} from '../../signal/rough-statistics.js';
import {cellCount, wheelSpeedOnGrid} from '../cells.js';
import {Diagnosis} from '../diagnosis.js';
import type {ReadContext} from '../read-options.js';
import type {ScanSource} from '../scans/read-scans.js';
import type {Signals} from '../signals.js';
import {bagCommands} from './bag-commands.js';
import {bagImu} from './bag-imu.js';
import {deadReckoning, isPlainDeadReckoning, PoseJudge} from './bag-pose.js';
import {bagWheels, odometryGain} from './bag-wheels.js';
import {Bag} from './bag.js';
import {chooseCar} from './choose-car.js';
import {inOneEpoch, onSharedClock, requireUsableDuration} from './clocks.js';
import type {Collected} from './collect-topics.js';
import {dropRepeatedCommands} from './dead-reckoning.js';
import {requireNamedFields} from './named-fields.js';
import {loggedPoses, type PoseCandidate, scanPose} from './pose-candidates.js';
import {type Witnesses, witnessesOf} from './witnesses.js';

/** Seconds. A latched message can carry a time from long before the recording. */
const LONGEST_LEAD = 3600;

/** How each signal but the pose is chosen, for a log whose topics do not say what they are. */
export interface Choosers {
  wheels(): Pick<Signals, 'wheels' | 'motorCurrent' | 'packVoltage'>;
  imu(witnesses: () => Witnesses): Partial<Signals>;
  commands(witnesses: () => Witnesses): Partial<Signals>;
  scansIn: ScanSource;
}

/** The wheels come first, then the IMU, the commands and the pose, each judged by those before it and by the poses. */
export async function chooseSignals(bag: Bag, diagnosis: Diagnosis, own: Partial<Choosers>): Promise<Signals> {
  // A robot has no steering, reads its own wheels, and gets its distances from any pose that has a heading.
  const isSkidSteer = bag.subject === 'robot';
  const signals: Signals = {duration: bag.duration, mounts: {}, ...(own.wheels?.() ?? bagWheels(bag, diagnosis))};
  const speed = wheelSpeedOnGrid(signals.wheels, cellCount(bag.duration));
  const logged = loggedPoses(bag, speed).filter(one => !(isSkidSteer && one.logged.positionOnly));
  // A robot's true pose may have no sideways motion, so a table's is judged later, by the wheels.
  const mayNeverSlip = isSkidSteer && bag.topics.every(({type}) => type === 'column');
  const deadReckoned = logged.filter(one => !mayNeverSlip && isPlainDeadReckoning(one, signals.wheels));
  const unmatched = new Diagnosis(bag.subject);
  const scans = once(async () => (own.scansIn ? scanPose(bag, speed, own.scansIn, unmatched) : []));
  const independent = logged.filter(one => !deadReckoned.includes(one));
  const poses = (independent.length > 0 ? independent : await scans()).map(({pose}) => pose);

  const byPoses = once(() => witnessesOf(signals, poses));
  Object.assign(signals, own.imu?.(byPoses) ?? bagImu(bag, byPoses, diagnosis));
  const witnesses = once(() => witnessesOf(signals, poses));
  if (!isSkidSteer) Object.assign(signals, own.commands?.(witnesses) ?? bagCommands(bag, witnesses, diagnosis));
  const remaining = dropRepeatedCommands(signals, diagnosis) ? witnessesOf(signals, poses) : witnesses();
  signals.driver = {...signals.driver, ...odometryGain(bag)};

  const judge = new PoseJudge(bag, signals, remaining);
  const localiser = judge.best(independent);
  const hasScans = bag.ofKind('scan').length > 0;
  const rivals: PoseCandidate[] = hasScans && !(localiser && judge.isPrecise(localiser)) ? await scans() : [];
  const chosen = judge.best(localiser ? [localiser, ...rivals] : rivals);
  if (!chosen) {
    diagnosis.adopt(unmatched);
    // Dead reckoning is on every car, so it is named only where nothing better was turned down.
    const [turnedDown] = [...rivals, ...independent].flatMap(one => judge.objectionTo(one) ?? []);
    const objection = turnedDown ?? (deadReckoned[0] && deadReckoning(deadReckoned[0].logged));
    if (objection) diagnosis.warn(objection.code, objection.message);
    return signals;
  }
  diagnosis.adopt(chosen.diagnosis);
  const {pose, mount} = judge.upright(chosen, diagnosis);
  return {...signals, pose, localiser: localiser?.logged, mounts: {...signals.mounts, ...(mount && {pose: mount})}};
}

/** One vehicle's topics on one clock. */
export function timedBag({topics, contents, requests}: Collected, {name, options, diagnosis}: ReadContext): Bag {
  requireNamedFields(requests, name);
  const own = chooseCar(topics, options, name);
  const streams = own.filter(({received}) => received.length > 1);
  if (streams.length === 0) return new Bag(name, [], {}, 0, contents.end - contents.start || 0, diagnosis.subject);
  const [first] = extremes(streams.map(({received}) => extremes(received)[0]));
  const [timed, origin] = onSharedClock(
    inOneEpoch(own, diagnosis),
    first - contents.start < LONGEST_LEAD ? contents.start : first,
    diagnosis,
  );
  const [, last] = extremes(timed.map(({received}) => (received.length > 1 ? extremes(received)[1] : NaN)));
  return new Bag(name, timed, options, origin, requireUsableDuration(name, last - origin), diagnosis.subject);
}
