// Everything in a bag that could say where the car is.
import type {Mount} from '../../domain/recording.js';
import {Diagnosis} from '../diagnosis.js';
import {conventionalPose} from '../repair/pose-conventions.js';
import {fieldOfView, matchScans, type ScanSource} from '../scans/read-scans.js';
import {scanPath} from '../scans/scan-path.js';
import {type Pose, type Track, withYawTurned} from '../signals.js';
import type {Bag} from './bag.js';
import {namedTopics} from './choose-topic.js';
import type {RawTopic} from './collect-topics.js';
import {planarPose} from './planar-pose.js';
import {sideslipOf} from './pose-quality.js';
import {type Frame, planarColumns, type TransformTree} from './transforms.js';

const NOT_THE_CAR =
  /truth|goal|initial_?pose|clicked|target|waypoint|lookahead|setpoint|reference|(^|[/_])opp(onent)?[/_]/i;
export const MOTION_CAPTURE = /vicon|optitrack|vrpn|mocap|qualisys|natnet/i;
const PARTICLE_FILTER = /(^|\/)pf\/|particle/i;
const ODOM_FRAME = /(^|\/)odom(_combined)?$/;
const FEWEST_POSES = 10;
const MOST_SCANNERS_TRIED = 2;
/** Metres by which a tyre's curve can sway the lever arm that a pose's sideslip shows. */
const LEVER_ERROR = 0.1;

export interface PoseCandidate {
  name: string;
  flags?: string;
  /** Of a chain of /tf, its outermost link. */
  topic: RawTopic;
  /** With its heading turned to the car's, where its mount is known. */
  logged: Pose;
  /** The same in metres and radians, for judging it. */
  readonly pose: Pose;
  mount?: Mount;
  inOdomFrame: boolean;
  /** Held back until the candidate is chosen. */
  diagnosis: Diagnosis;
}

/** As the same motion looks from under the floor. */
export function mirroredPose(pose: Pose): Pose {
  const {columns, blind, map} = pose;
  const negative = (value: number): number => -value;
  return {
    ...pose,
    columns: [columns[0], columns[1].map(negative), columns[2].map(negative)],
    blind: blind && {...blind, value: blind.value.map(negative)},
    map: map && {...map, y: map.y.map(negative)},
  };
}

function candidate(
  name: string,
  topic: RawTopic,
  pose: Pose,
  mount: Frame | undefined,
  speed: Float64Array,
  diagnosis: Diagnosis,
): PoseCandidate {
  const logged = mount?.yaw && !pose.positionOnly ? withYawTurned(pose, -mount.yaw) : pose;
  let conventional: Pose | undefined;
  return {
    name,
    flags: topic.flags,
    topic,
    logged,
    get pose() {
      return (conventional ??= conventionalPose(logged, speed, new Diagnosis()));
    },
    mount: mount && {x: mount.x, y: mount.y},
    inOdomFrame: ODOM_FRAME.test(topic.frame),
    diagnosis,
  };
}

/** `/tf:frame` names one frame of the tree. */
function chainsOf(bag: Bag): RawTopic[][] {
  const topics = bag.ofKind('odometry', 'pose', 'point', 'fix', 'scan');
  const chains = [...topics.map(topic => [topic]), ...bag.tree.chains()];
  const hint = bag.hints.topics?.pose;
  if (hint === undefined)
    return chains.filter(
      chain => chain[0].flags !== undefined || !NOT_THE_CAR.test(`${chain[0].name} /${chain.at(-1)?.childFrame}`),
    );
  const [name, frame] = hint.split(':');
  const wanted = chains.filter(chain => frame === undefined || chain.at(-1)?.childFrame === frame);
  const outermost = wanted.map(([first]) => first);
  const named = namedTopics(outermost, name, 'pose', bag.name);
  return wanted.filter(([first]) => named.includes(first));
}

function mountOf({childFrame, name, kind}: RawTopic, pose: Pose, tree: TransformTree): Frame | undefined {
  if (childFrame) return tree.mountOf(childFrame);
  // A particle filter localises the scanner, and does not say so. Other nodes move its pose to base_link, and do not say that.
  const isScanMatched = PARTICLE_FILTER.test(name) || (kind === 'odometry' && !MOTION_CAPTURE.test(name));
  const laser = isScanMatched ? tree.laserMount() : undefined;
  if (!laser || pose.positionOnly) return laser;
  const {lever, leverStddev} = sideslipOf(withYawTurned(pose, -laser.yaw));
  // Hard cornering also shortens the lever that the path shows, so it can rule the scanner out, and nothing in.
  return Math.abs(lever - laser.x) > LEVER_ERROR + 3 * leverStddev ? undefined : laser;
}

/** @param speed The wheels', on the grid. */
export function loggedPoses(bag: Bag, speed: Float64Array): PoseCandidate[] {
  return chainsOf(bag).flatMap(chain => {
    const [outer, inner] = [chain[0], chain[chain.length - 1]];
    if (outer.kind === 'scan') return [];
    const diagnosis = new Diagnosis(bag.subject);
    const read = (topic: RawTopic): Track | undefined => bag.reader(topic, diagnosis)(...planarColumns(topic));
    const pose = chain.length === 1 ? planarPose(outer, bag, diagnosis) : bag.tree.poseAlong(chain, read);
    if (!pose || pose.time.length < FEWEST_POSES) return [];
    const isTf = outer.kind === 'transforms';
    const name = isTf ? `${outer.name}:${inner.childFrame}` : outer.name;
    const source = isTf ? `${outer.name} (${outer.frame} to ${inner.childFrame})` : outer.name;
    return candidate(name, outer, {...pose, source}, mountOf(inner, pose, bag.tree), speed, diagnosis);
  });
}

/** The motion that the widest and quickest scanner shows. What is wrong with one that shows none goes to `failures`. */
export async function scanPose(
  bag: Bag,
  speed: Float64Array,
  reading: ScanSource,
  failures: Diagnosis,
): Promise<PoseCandidate[]> {
  if (bag.hints.scans === false) return [];
  const topics = chainsOf(bag).flat();
  const scanners = topics.filter(({kind, received}) => kind === 'scan' && received.length >= FEWEST_POSES);
  const worth = (topic: RawTopic): number =>
    Math.round(fieldOfView(topic)) * Math.round(Math.log2(topic.received.length));
  for (const topic of scanners.sort((a, b) => worth(b) - worth(a)).slice(0, MOST_SCANNERS_TRIED)) {
    const diagnosis = new Diagnosis(bag.subject);
    const path = scanPath(topic.name, await matchScans(topic, bag, reading, diagnosis), speed, diagnosis);
    const mount = bag.tree.mountOf(topic.frame);
    // Drivers put base_link in the header of a scanner that sits anywhere.
    const placed = mount && (mount.x !== 0 || mount.y !== 0 || mount.yaw !== 0 || mount.upsideDown) ? mount : undefined;
    if (path)
      return [candidate(topic.name, topic, placed?.upsideDown ? mirroredPose(path) : path, placed, speed, diagnosis)];
    failures.adopt(diagnosis);
  }
  return [];
}
