import {Buffer} from 'buffer';

export const MCAP_MAGIC = Buffer.from('\x89MCAP0\r\n', 'latin1');
export const SQLITE_MAGIC = Buffer.from('SQLite format 3\0');
export const ROS1_MAGIC = Buffer.from('#ROSBAG V2.0\n');
