// Writes the standard types' fields to dist/message-types.cjs. The package itself is too large to load on every run.
import fs from 'node:fs';
import {ros2humble} from '@foxglove/rosmsg-msgs-common';

const lineOf = ({type, name, isArray, arrayLength = ''}) =>
  `${type === 'time' ? 'builtin_interfaces/Time' : type}${isArray ? `[${arrayLength}]` : ''} ${name}`;
const types = Object.entries(ros2humble)
  .filter(([name]) => /^(builtin_interfaces|(std|geometry|nav|sensor|tf2)_msgs)\//.test(name))
  .map(([name, {definitions}]) => [name, definitions.filter(field => !field.isConstant).map(lineOf)]);
fs.writeFileSync('dist/message-types.cjs', `module.exports = ${JSON.stringify(Object.fromEntries(types))};\n`);
