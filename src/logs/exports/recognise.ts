import {remembered} from '../../domain/records.js';
import {MAX_NAME_LENGTH} from '../csv/units.js';
import type {Topic} from '../log.js';
import {builtInLayouts} from '../messages/built-in.js';
import type {MessageLayout} from '../messages/definition.js';

/** What a plotted series was in the bag. */
export interface Origin {
  topic: Topic;
  /** Its path in the message. */
  field: string[];
  /** The joint, or the parent and child frame, where a message lists several. */
  member?: string[];
}

interface Kind {
  type: string;
  /** A field without which a topic is not taken for this type. */
  needs: RegExp;
  /** How such topics are usually named. It settles a tie, and after it the order of this list. */
  usual: RegExp;
}

const KINDS: Kind[] = [
  {type: 'ackermann_msgs/msg/AckermannDriveStamped', needs: /^drive/, usual: /./},
  {type: 'ackermann_msgs/msg/AckermannDrive', needs: /^steering_angle$/, usual: /./},
  {type: 'vesc_msgs/msg/VescStateStamped', needs: /^state\/speed/, usual: /./},
  {type: 'sensor_msgs/msg/Imu', needs: /^(angular_velocity|linear_acceleration)/, usual: /imu/},
  {type: 'vesc_msgs/msg/VescImuStamped', needs: /^imu/, usual: /imu/},
  {type: 'geometry_msgs/msg/PoseStamped', needs: /position/, usual: /pose$/},
  {type: 'geometry_msgs/msg/PoseWithCovarianceStamped', needs: /position/, usual: /pose$/},
  {type: 'geometry_msgs/msg/Twist', needs: /^(linear|angular)/, usual: /vel/},
  {type: 'geometry_msgs/msg/TwistStamped', needs: /^twist/, usual: /vel/},
  {type: 'nav_msgs/msg/Odometry', needs: /^(pose|twist)/, usual: /odom/},
  {type: 'std_msgs/msg/Float64', needs: /^data$/, usual: /./},
];
const TRANSFORM =
  /^(.*\/tf(?:_static)?)\/(?!transforms\b)(.+\/.+?)\/((?:translation|rotation)\/(?:[xyzw]|yaw|yaw_deg)|header\/stamp(?:\/(?:nano|n)?sec)?)$/;
const JOINT = /^(.*joint_states?)\/(?:(header\/stamp(?:\/(?:nano|n)?sec)?)|(.+)\/(position|velocity|effort))$/;
/** The most names in the path of a field, as in pose/pose/position/x. */
const MAX_DEPTH = 4;

/** Each number's path in a type, by every way that the tools spell it. */
function spellingsOf(type: string): Map<string, string> {
  const leaves = (layout: MessageLayout): string[] =>
    layout.fields.flatMap(({name, type, length}) => {
      if (length !== undefined || type === 'string') return [];
      if (typeof type === 'string') return [name];
      const extras = type.name.endsWith('/Quaternion') ? ['yaw', 'yaw_deg'] : name === 'stamp' ? ['nsec', ''] : [];
      return [...leaves(type), ...extras].map(leaf => (leaf ? `${name}/${leaf}` : name));
    });
  const paths = builtInLayouts(type, 'ros2').flatMap(leaves);
  // PlotJuggler writes pose/pose/position as pose/position.
  return new Map(paths.flatMap(path => [path, path.replace(/^(pose|twist)\/\1\//, '$1/')].map(key => [key, path])));
}

interface Candidate {
  kind: Kind;
  name: string;
  /** By the index of the series. */
  fields: Map<number, string>;
}

/**
 * An export runs each topic's name and field's path together, and drops the type. The reading that accounts for the
 * most series is taken first. Undefined for a series of no type that a car publishes.
 */
export function recogniseSeries(labels: readonly string[]): (Origin | undefined)[] {
  const paths = labels.map(label =>
    (label.length > MAX_NAME_LENGTH ? '' : label).trim().replace('.@rpy.', '.').replaceAll('.', '/'),
  );
  const origins = paths.map(memberOrigin);
  for (const {kind, name, fields} of rankCandidates(paths)) {
    const free = [...fields].filter(([index]) => !origins[index]);
    if (!free.some(([, field]) => kind.needs.test(field))) continue;
    for (const [index, field] of free) origins[index] = {topic: {name, type: kind.type}, field: field.split('/')};
  }
  return origins;
}

function rankCandidates(paths: string[]): Candidate[] {
  const candidates = KINDS.flatMap(kind => {
    const spellings = spellingsOf(kind.type);
    const byName = new Map<string, Candidate>();
    paths.forEach((path, index) => {
      for (let depth = 0, cut = path.length; depth < MAX_DEPTH && (cut = path.lastIndexOf('/', cut - 1)) > 0; depth++) {
        const [name, field] = [path.slice(0, cut), spellings.get(path.slice(cut + 1).toLowerCase())];
        if (field) remembered(byName, name, () => ({kind, name, fields: new Map()})).fields.set(index, field);
      }
    });
    return [...byName.values()];
  });
  const isUsual = ({kind, name}: Candidate): number => Number(kind.usual.test(name.toLowerCase()));
  return candidates.sort(
    (a, b) => b.fields.size - a.fields.size || isUsual(b) - isUsual(a) || a.name.length - b.name.length,
  );
}

/** PlotJuggler puts the names of frames and joints in the path. */
function memberOrigin(path: string): Origin | undefined {
  const transform = TRANSFORM.exec(path);
  if (transform) {
    const [, name, frames, field] = transform;
    // With a namespace the frames have slashes of their own, and the child has at least as many as its parent.
    const parts = frames.split('/').filter(Boolean);
    const half = Math.floor(parts.length / 2);
    return {
      topic: {name, type: 'tf2_msgs/msg/TFMessage'},
      field: (field.startsWith('header') ? field : `transform/${field}`).split('/'),
      member: [parts.slice(0, half).join('/'), parts.slice(half).join('/')],
    };
  }
  const [, name, stamp, joint, field] = JOINT.exec(path) ?? [];
  if (!name) return undefined;
  const topic = {name, type: 'sensor_msgs/msg/JointState'};
  return stamp ? {topic, field: stamp.split('/')} : {topic, field: [field], member: [joint]};
}
