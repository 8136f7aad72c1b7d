import standardTypes from '#message-types';
import {type Definitions, type Dialect, type MessageLayout, resolveLayout, shortTypeName} from './definition.js';

const each = (type: string, names: string): string[] => names.split(' ').map(name => `${type} ${name}`);
const stamped = (type: string, field: string): Record<string, string[]> => ({
  [`${type}Stamped`]: ['std_msgs/Header header', `${type} ${field}`],
});

/** The types that a car publishes. Recorders before ROS 2 Iron store no definitions in SQLite bags. */
const TYPES: Record<string, string[]> = {
  ...standardTypes,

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
