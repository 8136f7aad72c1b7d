// Simulated scans along a path that is known exactly, as the topics of a log in memory.
import {boxesAround, castScan, HOKUYO, seeded} from '../scripts/simulated-scans.mjs';
import {evenTimes} from '../src/signal/grid.js';
import {interpolate} from '../src/signal/series.js';
import {quaternion, START} from './logs-in-memory.js';

export const MOUNT = 0.27;
const STEP = 0.002;

export const header = (at, frame_id = '') => ({
  stamp: {sec: START + Math.floor(at), nanosec: Math.round(1e9 * (at - Math.floor(at)))},
  frame_id,
});

/** The scanner's pose on a car whose rear axle slips by 0.01 rad for each m/s² of cornering. */
export function pathOf({speed, steer, seconds}) {
  const time = evenTimes(0, seconds + 1, STEP);
  const [xs, ys, yaws] = [0, 1, 2].map(() => new Float64Array(time.length));
  let [x, y, yaw] = [0, 0, 0];
  time.forEach((at, i) => {
    [xs[i], ys[i], yaws[i]] = [x + MOUNT * Math.cos(yaw), y + MOUNT * Math.sin(yaw), yaw];
    const rate = (speed(at) * Math.tan(steer(at))) / 0.33;
    const course = yaw + (rate * STEP) / 2 - 0.01 * speed(at) * rate;
    [x, y, yaw] = [x + STEP * speed(at) * Math.cos(course), y + STEP * speed(at) * Math.sin(course), yaw + STEP * rate];
  });
  return at => {
    const [x, y, yaw] = [xs, ys, yaws].map(value => interpolate({time, value}, at));
    return {x, y, yaw};
  };
}

export const WEAVE = {seconds: 6, speed: at => Math.min(2 * at, 2.5), steer: at => 0.25 * Math.sin(1.5 * at)};

/** `walls(at, pose)` replaces the boxes, and `extra` adds to them. `turned` is the scanner's yaw on the car. */
export function scanTopic(poseAt, seconds, {device = HOKUYO, walls, extra = () => [], turned = 0, seed = 1} = {}) {
  const times = Array.from(evenTimes(0, seconds, 1 / device.rate));
  const boxes = boxesAround(times.map(poseAt), seed);
  const random = seeded(seed);
  const scannerAt = at => ({...poseAt(at), yaw: poseAt(at).yaw + turned});
  const messages = times.map(at => {
    const scene = [...(walls?.(at) ?? boxes(poseAt(at))), ...extra(at, poseAt(at))];
    const jitter = 0.002 * (random() - 0.5);
    return {
      at: at + device.sweep + 0.003,
      header: header(at + 0.001 + jitter, 'laser'),
      ...castScan(device, scene, scannerAt, at, random),
    };
  });
  return {type: 'sensor_msgs/msg/LaserScan', messages};
}

export function scanBag(driving, options = {}) {
  const poseAt = pathOf(driving);
  const commands = Array.from(evenTimes(0, driving.seconds, 0.025), at => ({
    at,
    header: header(at),
    drive: {steering_angle: driving.steer(at), speed: driving.speed(at)},
  }));
  const bag = {
    '/drive': {type: 'ackermann_msgs/msg/AckermannDriveStamped', messages: commands},
    '/scan': scanTopic(poseAt, driving.seconds, options),
  };
  return {bag, poseAt};
}

export function mountedAt(rotation = quaternion(0)) {
  const link = {
    header: header(0, 'base_link'),
    child_frame_id: 'laser',
    transform: {translation: {x: MOUNT, y: 0}, rotation},
  };
  return {type: 'tf2_msgs/msg/TFMessage', messages: [{at: 0, transforms: [link]}]};
}

/** How far off the pose's steps of 0.3 s are, in the car's axes: the RMS and the mean of each part, in m and rad. */
export function stepErrors({time, x, y, yaw, jumps}, poseAt) {
  const stepOf = (from, to) => {
    const [cos, sin] = [Math.cos((from.yaw + to.yaw) / 2), Math.sin((from.yaw + to.yaw) / 2)];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return {along: dx * cos + dy * sin, across: dy * cos - dx * sin, turn: to.yaw - from.yaw};
  };
  const rows = Math.round(0.3 / (time[2] - time[1]));
  const misses = [];
  for (let i = 0; i + rows < time.length; i++) {
    if (jumps.some(jump => jump > time[i] && jump < time[i + rows])) continue;
    const found = stepOf(...[i, i + rows].map(k => ({x: x[k], y: y[k], yaw: yaw[k]})));
    const truth = stepOf(poseAt(time[i] - 0.001), poseAt(time[i + rows] - 0.001));
    misses.push({
      along: found.along - truth.along,
      across: found.across - truth.across,
      turn: found.turn - truth.turn,
      side: Math.sign(truth.turn),
    });
  }
  const mean = of => misses.reduce((sum, miss) => sum + of(miss), 0) / misses.length;
  const rms = part => Math.sqrt(mean(miss => miss[part] ** 2));
  return {
    along: rms('along'),
    across: rms('across'),
    turn: rms('turn'),
    outwards: mean(miss => miss.across * miss.side),
    share: misses.length / (time.length - rows),
  };
}
