import type {Mount} from '../../domain/recording.js';
import {Diagnosis} from '../diagnosis.js';
import {extremes, relate, tabulate} from '../estimates.js';
import {cellCount, poseMotion, wheelSpeedOnGrid} from '../grid.js';
import type {Signals, Track} from '../signals.js';
import type {Bag} from './bag.js';
import {namedTopics, theBest} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {deadReckoningText, isDeadReckoned} from './dead-reckoning.js';
import {planarColumns, type Placement, type TransformTree} from './transforms.js';

const NOT_THE_CAR = /truth|goal|initial_?pose|target|waypoint|lookahead|setpoint|reference|(^|[/_])opp(onent)?[/_]/i;
const MOTION_CAPTURE = /vicon|optitrack|vrpn|mocap|qualisys|natnet/i;
const PARTICLE_FILTER = /(^|\/)pf\/|particle/i;
const ODOM_FRAME = /(^|\/)odom(_combined)?$/;
const FEWEST_POSES = 10;
/** A candidate with less than this share of a rival's samples, or of its agreement with the wheels, loses. */
const CLEARLY_FEWER = 0.7;
const CLEARLY_WORSE = 0.8;
/** Metres within which two topics cover the same ground, and so relay one localiser. */
const SAME_GROUND = 0.02;

interface Candidate {
  name: string;
  /** The topic, or the links of /tf from the outermost in. */
  chain: RawTopic[];
  track: Track;
  /** Held back until the candidate is chosen. */
  diagnosis: Diagnosis;
}

function candidateOf(chain: RawTopic[], bag: Bag, tree: TransformTree): Candidate[] {
  const diagnosis = new Diagnosis();
  const read = (topic: RawTopic): Track | undefined => bag.reader(topic, diagnosis)(...planarColumns(topic));
  const [{kind, name: topicName, frame}] = chain;
  const name = kind === 'transforms' ? `${topicName}:${chain[chain.length - 1].childFrame}` : topicName;
  const track = tree.poseAlong(chain, read);
  if (!track || track.time.length < FEWEST_POSES) return [];
  const source = kind === 'transforms' ? `${topicName} (${frame} to ${chain[chain.length - 1].childFrame})` : name;
  return [{name, chain, track: {...track, source}, diagnosis}];
}

/** `/tf:frame` names one frame of the tree. */
function chainsOf(bag: Bag, tree: TransformTree): RawTopic[][] {
  const chains = [...bag.ofKind('odometry', 'pose').map(topic => [topic]), ...tree.chains()];
  const hint = bag.hints.topics?.pose;
  if (hint === undefined)
    return chains.filter(chain => !NOT_THE_CAR.test(`${chain[0].name} /${chain.at(-1)?.childFrame}`));
  const [name, frame] = hint.split(':');
  const wanted = chains.filter(chain => frame === undefined || chain.at(-1)?.childFrame === frame);
  const outermost = wanted.map(([first]) => first);
  const named = namedTopics(outermost, name, 'pose', bag.name);
  return wanted.filter(([first]) => named.includes(first));
}

function choose(candidates: Candidate[], bag: Bag, tree: TransformTree, signals: Signals): Candidate | undefined {
  const cells = cellCount(signals.duration);
  const agreement = ({track}: Candidate): number => {
    const wheels = wheelSpeedOnGrid(signals.wheels, cells);
    const {speed} = poseMotion(track, cells);
    // A jump would swamp the comparison.
    const plausible = tabulate(cells, i => (speed[i] < 3 * Math.abs(wheels[i]) + 1 ? speed[i] : NaN));
    return relate(wheels.map(Math.abs), plausible).agreement;
  };
  const ground = ({track}: Candidate): number[] => [...extremes(track.columns[0]), ...extremes(track.columns[1])];
  const relays = (a: Candidate, b: Candidate): boolean =>
    ground(a).every((edge, i) => Math.abs(edge - ground(b)[i]) < SAME_GROUND);
  const count = ({track}: Candidate): number => track.time.length;
  return theBest(
    candidates,
    [
      (one, rivals) => agreement(one) >= CLEARLY_WORSE * Math.max(...rivals.map(agreement)),
      ({chain}) => !ODOM_FRAME.test(chain[0].frame),
      ({name}) => MOTION_CAPTURE.test(name),
      ({chain}) => chain[0].kind !== 'transforms',
      ({chain}) => chain[0].kind === 'transforms' && tree.mountOf(chain[chain.length - 1].childFrame) !== undefined,
      (one, rivals) => count(one) >= CLEARLY_FEWER * Math.max(...rivals.map(count)),
      (one, rivals) => rivals.find(rival => relays(one, rival)) === one,
    ],
    'pose',
    bag.name,
  );
}

function mountOf({chain}: Candidate, tree: TransformTree): Placement | undefined {
  const {childFrame, name, kind} = chain[chain.length - 1];
  if (childFrame) return tree.mountOf(childFrame);
  // A particle filter localises the scanner, and does not say so.
  const isScanMatched = PARTICLE_FILTER.test(name) || (kind === 'odometry' && !MOTION_CAPTURE.test(name));
  return isScanMatched ? tree.laserMount() : undefined;
}

/** The best pose that is not dead reckoning, with its heading turned to the car's. */
export function bagPose(
  bag: Bag,
  tree: TransformTree,
  signals: Signals,
  diagnosis: Diagnosis,
): {pose?: Track; mount?: Mount} {
  const all = chainsOf(bag, tree).flatMap(chain => candidateOf(chain, bag, tree));
  const independent = all.filter(
    ({track, chain}) => !isDeadReckoned(track, ODOM_FRAME.test(chain[0].frame), signals.wheels),
  );
  const chosen = choose(independent, bag, tree, signals);
  if (!chosen) {
    if (all.length > 0) diagnosis.warn('dead-reckoned-odometry', deadReckoningText(all[0].track.source));
    return {};
  }
  diagnosis.findings.push(...chosen.diagnosis.findings);
  const mount = mountOf(chosen, tree);
  if (!mount) return {pose: chosen.track};
  const [x, y, yaw] = chosen.track.columns;
  return {
    pose: {...chosen.track, columns: [x, y, yaw.map(angle => angle - mount.yaw)]},
    mount: {x: mount.x, y: mount.y},
  };
}
