// What is read from each type of message.

export type TopicKind =
  | 'drive'
  | 'twist'
  | 'servo'
  | 'vesc'
  | 'joints'
  | 'imu'
  | 'odometry'
  | 'pose'
  | 'transforms'
  /** x, y, z and a plain yaw, of which the last two may be absent. */
  | 'point'
  /** Longitude and latitude. */
  | 'fix'
  | 'scan'
  | 'number';

export const COMMANDS: readonly TopicKind[] = ['drive', 'twist', 'servo', 'number'];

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
  `${position}z`,
];
const pose = (prefix: string): MessageShape => ({
  kind: 'pose',
  numbers: placement(`${prefix}position.`, `${prefix}orientation.`),
});

const TRANSFORM_NUMBERS = placement('transform.translation.', 'transform.rotation.');
/** Of an odometry's columns: the first of its twist's linear x, linear y and angular z. */
export const TWIST_COLUMN = 7;

const NUMBER: MessageShape = {kind: 'number', numbers: ['data']};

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
    {
      kind: 'odometry',
      numbers: [...pose('pose.pose.').numbers, ...under('twist.twist.', 'linear.x linear.y angular.z')],
      status: POSE_STATUS,
    },
  ],
  ['PoseWithCovarianceStamped', {...pose('pose.pose.'), status: POSE_STATUS}],
  ['PoseStamped', pose('pose.')],
  ['Pose', pose('')],
  ['TransformStamped', {kind: 'pose', numbers: TRANSFORM_NUMBERS}],
  ['Pose2D', {kind: 'point', numbers: ['x', 'y', 'z', 'theta']}],
  ['PointStamped', {kind: 'point', numbers: under('point.', 'x y z theta')}],
  [
    'NavSatFix',
    {kind: 'fix', numbers: ['longitude', 'latitude'], status: {field: 'status.status', isFault: status => status < 0}},
  ],
  [
    'LaserScan',
    {kind: 'scan', numbers: under('', 'angle_min angle_max angle_increment time_increment range_min range_max')},
  ],
  ['Float32', NUMBER],
  ['Float64', NUMBER],
  ['JointState', {kind: 'joints', numbers: []}],
  ['TFMessage', {kind: 'transforms', numbers: TRANSFORM_NUMBERS}],
  ['tfMessage', {kind: 'transforms', numbers: TRANSFORM_NUMBERS}],
]);

export function shapeOf(name: string, type: string): MessageShape | undefined {
  const shortType = type.split(/[/.:]/).at(-1) ?? '';
  const shape = SHAPES.get(shortType);
  return shape === NUMBER && /servo/i.test(name) ? {...NUMBER, kind: 'servo'} : shape;
}

/** The heading of a quaternion of any length. NaN for one of all zeros. */
export function yawOf(x: number, y: number, z: number, w: number): number {
  const sin = 2 * (w * z + x * y);
  const cos = w * w + x * x - y * y - z * z;
  return sin === 0 && cos === 0 ? NaN : Math.atan2(sin, cos);
}
