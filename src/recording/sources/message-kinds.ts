// What is read from each type of message.

export type TopicKind = 'drive' | 'twist' | 'servo' | 'vesc' | 'joints' | 'imu' | 'odometry' | 'pose' | 'transforms';

export interface MessageShape {
  kind: TopicKind;
  /** Dotted paths of numbers, which become the topic's columns in this order. */
  numbers: string[];
  /** The field by which a message says that it is not to be trusted. Of an array, its first entry counts. */
  status?: {field: string; isFault(value: number): boolean};
}

/** m². A localiser that is this unsure of x is lost. */
const LOST_VARIANCE = 4;
const POSE_STATUS = {field: 'pose.covariance', isFault: (variance: number) => variance > LOST_VARIANCE};

const under = (prefix: string, names: string): string[] => names.split(' ').map(name => prefix + name);
const drive = (prefix: string): MessageShape => ({
  kind: 'drive',
  numbers: under(prefix, 'steering_angle speed acceleration'),
});
const twist = (prefix: string): MessageShape => ({kind: 'twist', numbers: under(prefix, 'angular.z linear.x')});
const vesc = (prefix: string): MessageShape => ({
  kind: 'vesc',
  numbers: under(prefix, 'speed current_motor voltage_input'),
  status: {field: `${prefix}fault_code`, isFault: code => code > 0},
});
const imu = (prefix: string): MessageShape => ({
  kind: 'imu',
  numbers: [...under(`${prefix}angular_velocity.`, 'x y z'), ...under(`${prefix}linear_acceleration.`, 'x y z')],
});
const placement = (position: string, orientation: string): string[] => [
  ...under(position, 'x y'),
  ...under(orientation, 'x y z w'),
];
const pose = (prefix: string): MessageShape => ({
  kind: 'pose',
  numbers: placement(`${prefix}position.`, `${prefix}orientation.`),
});

const TRANSFORM_NUMBERS = placement('transform.translation.', 'transform.rotation.');
export const ODOMETRY_SPEED_COLUMN = 6;

const SHAPES = new Map<string, MessageShape>([
  ['AckermannDriveStamped', drive('drive.')],
  ['AckermannDrive', drive('')],
  ['TwistStamped', twist('twist.')],
  ['Twist', twist('')],
  ['VescStateStamped', vesc('state.')],
  ['VescState', vesc('')],
  ['Imu', {...imu(''), status: {field: 'angular_velocity_covariance', isFault: variance => variance === -1}}],
  ['VescImuStamped', imu('imu.')],
  [
    'Odometry',
    {kind: 'odometry', numbers: [...pose('pose.pose.').numbers, 'twist.twist.linear.x'], status: POSE_STATUS},
  ],
  ['PoseWithCovarianceStamped', {...pose('pose.pose.'), status: POSE_STATUS}],
  ['PoseStamped', pose('pose.')],
  ['Pose', pose('')],
  ['TransformStamped', {kind: 'pose', numbers: TRANSFORM_NUMBERS}],
  ['JointState', {kind: 'joints', numbers: []}],
  ['TFMessage', {kind: 'transforms', numbers: TRANSFORM_NUMBERS}],
  ['tfMessage', {kind: 'transforms', numbers: TRANSFORM_NUMBERS}],
]);

export function shapeOf(name: string, type: string): MessageShape | undefined {
  const shortType = type.split(/[/.:]/).at(-1) ?? '';
  if (/^Float(32|64)$/.test(shortType) && /servo/i.test(name)) return {kind: 'servo', numbers: ['data']};
  return SHAPES.get(shortType);
}

/** The heading of a quaternion of any length. NaN for one of all zeros. */
export function yawOf(x: number, y: number, z: number, w: number): number {
  const sin = 2 * (w * z + x * y);
  const cos = w * w + x * x - y * y - z * z;
  return sin === 0 && cos === 0 ? NaN : Math.atan2(sin, cos);
}
