// A long simulated bag of laser scans and commands alone, for the benchmark.
import fs from 'node:fs';
import {steeringCalibration} from '../dist/domain/calibration.js';
import {vehicleFromValues} from '../dist/domain/vehicle-values.js';
import {encodeMcap} from '../dist/logs/write-mcap.js';
import {Model} from '../dist/model/model.js';
import {replay} from '../dist/replay/replay.js';
import {evenTimes} from '../dist/signal/even-grid.js';
import {interpolate} from '../dist/signal/series.js';
import {boxesAround, castScan, HOKUYO, seeded} from './simulated-scans.mjs';

const START = 1_790_000_000;
/** Metres ahead of the centre of gravity. */
const SCANNER = 0.1;

const header = at => ({stamp: {sec: START + Math.floor(at), nanosec: Math.floor(1e9 * (at % 1))}, frame_id: 'laser'});

/** A stock car weaves without a pause, at 1.5 to 3.5 m/s. */
export async function writeScanBag(file, seconds) {
  const time = evenTimes(0, seconds, 1 / HOKUYO.rate);
  const speed = time.map(at => Math.min(2 * at, 2.5 + Math.sin(0.37 * at)));
  const steer = time.map((at, i) => (Math.sin(1.1 * at) + 0.5 * Math.sign(Math.sin(0.43 * at))) / (4 + speed[i] ** 2));
  const vehicle = vehicleFromValues({}, {layout: '4WD', differential: 'open'});
  const inputs = {steer: {time, value: steer}, speed: {time, value: speed}};
  const trace = replay(new Model(vehicle, 'L2'), steeringCalibration(), inputs, evenTimes(0, seconds + 1, 0.005));
  const poseAt = at => {
    const [x, y, yaw] = [trace.x, trace.y, trace.yaw].map(value => interpolate({time: trace.time, value}, at));
    return {x: x + SCANNER * Math.cos(yaw), y: y + SCANNER * Math.sin(yaw), yaw};
  };
  const [wallsNear, random] = [boxesAround(Array.from(time, poseAt)), seeded(1)];
  const topic = (name, type, late, message) => ({
    name,
    type,
    messages: Array.from(time, (at, i) => ({receivedAt: START + at + late, message: {header: header(at), ...message(at, i)}})),
  });
  const topics = [
    topic('/drive', 'ackermann_msgs/msg/AckermannDriveStamped', 0.001, (_, i) => ({drive: {steering_angle: steer[i], speed: speed[i]}})),
    topic('/scan', 'sensor_msgs/msg/LaserScan', 0.022, at => castScan(HOKUYO, wallsNear(poseAt(at)), poseAt, at, random)),
  ];
  fs.writeFileSync(file, await encodeMcap({topics, simulated: true}));
  return file;
}
