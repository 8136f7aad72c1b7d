import {Refusal} from '../../domain/refusal.js';
import type {MessageLog} from '../../logs/log.js';
import type {Diagnosis} from '../diagnosis.js';
import {topicsText} from '../examine.js';
import {chooseSignals, timedBag} from '../sources/bag-signals.js';
import {jointSpeed} from '../sources/bag-wheels.js';
import {chooseCar} from '../sources/choose-car.js';
import {isOriginal, namedTopics, theBest, varies} from '../sources/choose-topic.js';
import {collectTopics, type RawTopic} from '../sources/collect-topics.js';
import {type Logged, namesOnSide, type Side, SIDES, type SkidSteerReadOptions} from './logged.js';

const SENSED = new Set(['joints', 'imu', 'odometry', 'pose', 'point', 'transforms']);

function wheelsOn(joints: readonly RawTopic[], topic: string, side: Side, options: SkidSteerReadOptions): RawTopic[] {
  const own = joints.filter(({name}) => name === topic);
  const jointNames = own.map(({joint}) => joint!);
  const names = options[side] ?? namesOnSide(jointNames, side);
  const found = own.filter(({joint}) => names.includes(joint!));
  return found.length === names.length ? found : [];
}

export async function fromBag(
  log: MessageLog,
  name: string,
  options: SkidSteerReadOptions,
  diagnosis: Diagnosis,
): Promise<Logged> {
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
  const chosen = theBest(candidates, [({columns}) => columns.some(varies), isOriginal], 'wheels', name);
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
  const timed = timedBag(name, {topics, contents, requests}, options, diagnosis);
  const [left, right] = SIDES.map(side =>
    wheelsOn(timed.bag.ofKind('joints'), chosen.name, side, options).map(wheel => {
      const track = jointSpeed(wheel, timed.bag, diagnosis);
      if (track) return {...track, source: `${chosen.name} (${wheel.joint})`};
      throw new Refusal(
        'signal-missing',
        `${chosen.name} in ${name} has no velocity or position for ${wheel.joint}.`,
        'Use --left and --right to name joints that have a velocity or a position.',
      );
    }),
  );
  const {duration, gyro, pose} = await chooseSignals(timed, diagnosis, {
    wheels: () => ({wheels: {kind: 'encoders', tracks: [...left, ...right]}}),
  });
  return {duration, gyro, pose, left, right, unit: 'rad/s', simulated: contents.simulated};
}
