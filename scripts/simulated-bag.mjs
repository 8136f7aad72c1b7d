// A simulated bag of laser scans and commands, for the tests and the benchmark.
import fs from 'node:fs';
import {steeringCalibration} from '../dist/model/steering.js';
import {vehicleFromValues} from '../dist/domain/vehicle-values.js';
import {encodeMcap, rosHeader} from '../dist/logs/write-mcap.js';
import {Model} from '../dist/model/model.js';
import {replay} from '../dist/replay/replay.js';
import {evenTimes} from '../dist/signal/grid.js';
import {compose} from '../dist/signal/planar.js';
import {interpolate} from '../dist/signal/series.js';
import {boxesAround, castScan, HOKUYO, seeded} from './simulated-scans.mjs';

const START = 1_790_000_000;
/** From the centre of gravity. */
const SCANNER = {x: 0.1, y: 0, yaw: 0};

/** Without a pause, at 1.5 to 3.5 m/s. */
export const WEAVING = {
  speed: at => Math.min(2 * at, 2.5 + Math.sin(0.37 * at)),
  steer: at => (Math.sin(1.1 * at) + 0.5 * Math.sign(Math.sin(0.43 * at))) / (4 + WEAVING.speed(at) ** 2),
};

/**
 * The parameter table's stock car, on the L2 model. `steering` changes its calibration, `walls` replaces the boxes, and
 * `topics` gives the sensors in place of the scans alone.
 */
export async function writeSimulatedBag(
  file,
  seconds,
  {speed, steer, steering, walls, device = HOKUYO, commands = true, topics: more},
) {
  const time = evenTimes(0, seconds, 1 / device.rate);
  const vehicle = vehicleFromValues({}, {layout: '4WD', differential: 'open'});
  const inputs = {steer: {time, value: time.map(steer)}, speed: {time, value: time.map(speed)}};
  const calibration = {...steeringCalibration(), ...steering};
  const trace = replay(new Model(vehicle, 'L2'), calibration, inputs, evenTimes(0, seconds + 1, 0.005));
  const motionAt = (at, signal) => interpolate({time: trace.time, value: trace[signal]}, at);
  const poseAt = at => compose({x: motionAt(at, 'x'), y: motionAt(at, 'y'), yaw: motionAt(at, 'yaw')}, SCANNER);
  const [wallsNear, random] = [walls ?? boxesAround(Array.from(time, poseAt)), seeded(1)];
  const topic = (name, type, message, late = 0.001) => ({
    name,
    type,
    messages: Array.from(time, at => ({
      receivedAt: START + at + late,
      message: {header: rosHeader(START, at, 'laser'), ...message(at)},
    })),
  });
  const scans = () =>
    topic(
      '/scan',
      'sensor_msgs/msg/LaserScan',
      at => castScan(device, wallsNear(poseAt(at)), poseAt, at, random),
      device.sweep + 0.003,
    );
  const topics = [
    topic('/drive', 'ackermann_msgs/msg/AckermannDriveStamped', at => ({
      drive: {steering_angle: steer(at), speed: speed(at)},
    })),
    ...(more?.({topic, scans, motionAt, random}) ?? [scans()]),
  ];
  fs.writeFileSync(file, await encodeMcap({topics: topics.slice(commands ? 0 : 1), simulated: true}));
  return file;
}
