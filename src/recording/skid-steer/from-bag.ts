import {Refusal} from '../../domain/refusal.js';
import type {MessageLog} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {topicsText} from '../examine.js';
import {bagSignals} from '../sources/bag-signals.js';
import {chooseCar} from '../sources/choose-car.js';
import {isOriginal, namedTopics, theBest, varies} from '../sources/choose-topic.js';
import {type RawTopic, collectTopics} from '../sources/collect-topics.js';
import {type Logged, SIDES, type Side, type SkidSteerReadOptions, namesOnSide} from './logged.js';

const SENSED = new Set(['joints', 'imu', 'odometry', 'pose', 'point', 'transforms']);

function wheelsOn(joints: readonly RawTopic[], topic: string, side: Side, options: SkidSteerReadOptions): RawTopic[] {
  const own = joints.filter(({name}) => name === topic);
  const names =
    options[side] ??
    namesOnSide(
      own.map(({joint}) => joint!),
      side,
    );
  const found = own.filter(({joint}) => names.includes(joint!));
  return found.length === names.length ? found : [];
}

export async function fromBag(
  log: MessageLog,
  name: string,
  options: SkidSteerReadOptions,
  diagnosis: Diagnosis,
): Promise<Logged & {simulated: boolean}> {
  const {
    contents,
    topics: all,
    requests,
  } = await collectTopics(log, {...options.topics, wheels: undefined, drive: undefined});
  diagnosis.findings.push(...contents.findings);
  const topics = chooseCar(all, options, name).filter(({kind}) => SENSED.has(kind));
  const hint = options.topics?.wheels;
  const everyJoint = topics.filter(({kind}) => kind === 'joints');
  const joints = hint === undefined ? everyJoint : namedTopics(everyJoint, hint, 'wheels', name);
  const candidates = [...new Set(joints.map(joint => joint.name))].flatMap(topic => {
    const [left, right] = SIDES.map(side => wheelsOn(joints, topic, side, options));
    return left.length > 0 && right.length > 0 ? [left[0]] : [];
  });
  const chosen = theBest(candidates, [({columns}) => columns.some(varies), isOriginal], 'wheels', name);
  if (!chosen) {
    const seen =
      joints.length > 0
        ? `Its joints are ${[...new Set(joints.map(({joint}) => joint))].join(', ')}.`
        : topicsText(contents);
    throw new Refusal(
      'signal-missing',
      `${name} has no JointState with the left and the right wheels. ${seen}`,
      joints.length > 0
        ? 'Name the joints with --left and --right.'
        : "Record /joint_states: the odometry's twist does not give each side's speed.",
    );
  }
  // The bag is read as one with four encoders, in which a single wheel stands for both of its side.
  const [left, right] = SIDES.map(side => wheelsOn(joints, chosen.name, side, options).map(({joint}) => joint!));
  const corners = {FL: left[0], FR: right[0], RL: left.at(-1)!, RR: right.at(-1)!};
  const hints = {topics: {...options.topics, wheels: chosen.name, wheel_names: corners}};
  const {duration, wheels, gyro, pose} = await bagSignals(
    name,
    {log, topics, contents, requests, isSkidSteer: true},
    hints,
    diagnosis,
  );
  if (wheels?.kind !== 'encoders') {
    const problem = `${chosen.name} in ${name} has no velocity or position for some of ${[...left, ...right].join(', ')}.`;
    throw new Refusal('signal-missing', problem, 'Name the joints that report with --left and --right.');
  }
  const names = Object.values(corners);
  const tracks = wheels.tracks.map((track, i) => ({...track, source: `${chosen.name} (${names[i]})`}));
  const side = (front: number): Logged[Side] =>
    names[front] === names[front + 2] ? [tracks[front]] : [tracks[front], tracks[front + 2]];
  return {duration, gyro, pose, left: side(0), right: side(1), unit: 'rad/s', simulated: contents.simulated};
}
