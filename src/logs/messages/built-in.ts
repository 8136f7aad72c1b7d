import {type Definitions, type Dialect, type MessageLayout, resolveLayout, shortTypeName} from './definition.js';

const HEADER = 'std_msgs/Header header';
const each = (type: string, names: string): string[] => names.split(' ').map(name => `${type} ${name}`);
const stamped = (type: string, field: string): Record<string, string[]> => ({
  [`${type}Stamped`]: [HEADER, `${type} ${field}`],
});

/** The types that a car publishes. Recorders before ROS 2 Iron store no definitions in SQLite bags. */
const TYPES: Record<string, string[]> = {
  'builtin_interfaces/Time': ['int32 sec', 'uint32 nanosec'],
  'std_msgs/Header': ['builtin_interfaces/Time stamp', 'string frame_id'],
  ...Object.fromEntries(
    'Bool Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64 Float32 Float64 String'
      .split(' ')
      .map(name => [`std_msgs/${name}`, [`${name.toLowerCase()} data`]]),
  ),
  'std_msgs/MultiArrayDimension': ['string label', 'uint32 size', 'uint32 stride'],
  'std_msgs/MultiArrayLayout': ['std_msgs/MultiArrayDimension[] dim', 'uint32 data_offset'],
  'std_msgs/Float32MultiArray': ['std_msgs/MultiArrayLayout layout', 'float32[] data'],
  'std_msgs/Float64MultiArray': ['std_msgs/MultiArrayLayout layout', 'float64[] data'],

  'geometry_msgs/Vector3': each('float64', 'x y z'),
  'geometry_msgs/Point': each('float64', 'x y z'),
  'geometry_msgs/Quaternion': each('float64', 'x y z w'),
  'geometry_msgs/Pose2D': each('float64', 'x y theta'),
  'geometry_msgs/Pose': ['geometry_msgs/Point position', 'geometry_msgs/Quaternion orientation'],
  'geometry_msgs/PoseWithCovariance': ['geometry_msgs/Pose pose', 'float64[36] covariance'],
  'geometry_msgs/Twist': each('geometry_msgs/Vector3', 'linear angular'),
  'geometry_msgs/TwistWithCovariance': ['geometry_msgs/Twist twist', 'float64[36] covariance'],
  'geometry_msgs/Accel': each('geometry_msgs/Vector3', 'linear angular'),
  'geometry_msgs/Transform': ['geometry_msgs/Vector3 translation', 'geometry_msgs/Quaternion rotation'],
  'geometry_msgs/TransformStamped': [HEADER, 'string child_frame_id', 'geometry_msgs/Transform transform'],
  ...stamped('geometry_msgs/Vector3', 'vector'),
  ...stamped('geometry_msgs/Point', 'point'),
  ...stamped('geometry_msgs/Pose', 'pose'),
  ...stamped('geometry_msgs/PoseWithCovariance', 'pose'),
  ...stamped('geometry_msgs/Twist', 'twist'),
  ...stamped('geometry_msgs/TwistWithCovariance', 'twist'),
  ...stamped('geometry_msgs/Accel', 'accel'),
  'tf2_msgs/TFMessage': ['geometry_msgs/TransformStamped[] transforms'],
  'nav_msgs/Odometry': [
    HEADER,
    'string child_frame_id',
    'geometry_msgs/PoseWithCovariance pose',
    'geometry_msgs/TwistWithCovariance twist',
  ],
  'nav_msgs/Path': [HEADER, 'geometry_msgs/PoseStamped[] poses'],

  'sensor_msgs/Imu': [
    HEADER,
    'geometry_msgs/Quaternion orientation',
    'float64[9] orientation_covariance',
    'geometry_msgs/Vector3 angular_velocity',
    'float64[9] angular_velocity_covariance',
    'geometry_msgs/Vector3 linear_acceleration',
    'float64[9] linear_acceleration_covariance',
  ],
  'sensor_msgs/JointState': [HEADER, 'string[] name', ...each('float64[]', 'position velocity effort')],
  'sensor_msgs/NavSatStatus': ['int8 status', 'uint16 service'],
  'sensor_msgs/NavSatFix': [
    HEADER,
    'sensor_msgs/NavSatStatus status',
    ...each('float64', 'latitude longitude altitude'),
    'float64[9] position_covariance',
    'uint8 position_covariance_type',
  ],
  'sensor_msgs/LaserScan': [
    HEADER,
    ...each('float32', 'angle_min angle_max angle_increment time_increment scan_time range_min range_max'),
    ...each('float32[]', 'ranges intensities'),
  ],

  'ackermann_msgs/AckermannDrive': each('float32', 'steering_angle steering_angle_velocity speed acceleration jerk'),
  ...stamped('ackermann_msgs/AckermannDrive', 'drive'),

  'vesc_msgs/VescState': [
    ...each('float64', 'temp_fet temp_motor current_motor current_input avg_id avg_iq duty_cycle speed voltage_input'),
    ...each('float64', 'charge_drawn charge_regen energy_drawn energy_regen'),
    ...each('int32', 'displacement distance_traveled fault_code'),
    'float64 pid_pos_now',
    'int32 controller_id',
    ...each('float64', 'ntc_temp_mos1 ntc_temp_mos2 ntc_temp_mos3 avg_vd avg_vq'),
  ],
  ...stamped('vesc_msgs/VescState', 'state'),
  'vesc_msgs/VescImu': [
    ...each('geometry_msgs/Vector3', 'ypr linear_acceleration angular_velocity compass'),
    'geometry_msgs/Quaternion orientation',
  ],
  ...stamped('vesc_msgs/VescImu', 'imu'),
};

/** What earlier VESC drivers publish under the same names. A message's length tells the versions apart. */
const EARLIER_VESC: Record<string, string[]> = {
  'vesc_msgs/VescState': [
    ...each('float64', 'voltage_input temperature_pcb current_motor current_input speed duty_cycle'),
    ...each('float64', 'charge_drawn charge_regen energy_drawn energy_regen displacement distance_traveled'),
    'int32 fault_code',
  ],
};

const ROS1_HEADER = {'std_msgs/Header': ['uint32 seq', 'time stamp', 'string frame_id']};

const asDefinitions = (types: Record<string, string[]>): Definitions =>
  new Map(Object.entries(types).map(([name, fields]) => [name, fields.join('\n')]));

export const BUILT_IN_DEFINITIONS = asDefinitions(TYPES);

/** Forks of the VESC driver change their messages and keep the names, so these are only trusted on an exact length. */
export const hasVersions = (type: string): boolean => type.startsWith('vesc_msgs/');

/** Every known version of a type, the current one first. None where the type is not built in. */
export function builtInLayouts(type: string, dialect: Dialect): MessageLayout[] {
  if (!BUILT_IN_DEFINITIONS.has(shortTypeName(type))) return [];
  const header = dialect === 'ros1' ? ROS1_HEADER : {};
  return (hasVersions(type) ? [{}, EARLIER_VESC] : [{}]).map(version =>
    resolveLayout(type, asDefinitions({...TYPES, ...header, ...version}), dialect),
  );
}
