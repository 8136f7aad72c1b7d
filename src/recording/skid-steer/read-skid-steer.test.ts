import {describe, expect, it} from 'vitest';
import {NOMINAL, saved, savedCsv, simulated} from '../../../test/skid-steer-support.js';
import {encodeCsv} from '../../logs/write-csv.js';
import {encodeMcap} from '../../logs/write-mcap.js';
import {nodeHost} from '../../node/host.js';
import {interpolate} from '../../signal/series.js';
import {parseFault} from '../../simulate/faults.js';
import {robotTable, robotTopics} from '../../simulate/skid-steer/robot-log.js';
import {ROBOT_FAULT_SIGNALS} from '../../simulate/skid-steer/simulate-robot.js';
import {namesOnSide} from './logged.js';
import {readSkidSteerRecording} from './read-skid-steer.js';

const read = (file, options) => readSkidSteerRecording(nodeHost, file, NOMINAL, options);
const warnings = ({findings}) => [
  ...new Set(findings.filter(({severity}) => severity !== 'info').map(({code}) => code)),
];
const bag = async simulation =>
  saved('robot.mcap', await encodeMcap({topics: robotTopics(simulation), simulated: true}));
const healthy = simulated();

/** The columns are time, left, right, yaw_rate, x, y and yaw. */
function edited(factors, header, simulation = healthy) {
  const table = robotTable(simulation);
  const rows = table.rows.map(row => row.map((cell, i) => cell && cell * (factors[i] ?? 1)));
  return saved('edited.csv', encodeCsv({header: header?.split(',') ?? table.header, rows}));
}

/** At 15 s the robot is asked for 0.6 m/s and -0.8 rad/s. */
function expectRightHandArc({left, right, yawRate, pose}) {
  expect(interpolate(left, 15)).toBeCloseTo(0.76, 1);
  expect(interpolate(right, 15)).toBeCloseTo(0.44, 1);
  expect(interpolate(yawRate, 15)).toBeCloseTo(-0.49, 1);
  if (!pose) return;
  const heading = time => interpolate({time: pose.time, value: pose.yaw}, time);
  expect(heading(16) - heading(15)).toBeCloseTo(-0.49, 1);
}

describe('readSkidSteerRecording', () => {
  it('keeps a localiser that is too slow for a car', async () => {
    const once = ({receivedAt}, i, all) => Math.floor(receivedAt) !== Math.floor(all[i - 1]?.receivedAt);
    const topics = robotTopics(healthy).map(topic =>
      /Pose|Odometry/.test(topic.type) ? {...topic, messages: topic.messages.filter(once)} : topic,
    );
    const {pose} = await read(saved('slow.mcap', await encodeMcap({topics, simulated: true})));
    expect(pose.time[11] - pose.time[10]).toBeCloseTo(1, 0);
  });

  it("reads four wheels, the gyro and the localiser from a bag, and not the controller's odometry", async () => {
    const recording = await read(await bag(simulated({wheels: 4})));
    expectRightHandArc(recording);
    expect(recording).toMatchObject({simulated: true, findings: [], gyroZeroed: true});
    expect(recording.sources.pose).toBe('/localiser/odom');
    expect(recording.sources.left).toMatch(/front_left.*rear_left/);
  });

  it('refuses a bag with nothing but odometry', async () => {
    const file = await bag(simulated({gyro: false, pose: false}));
    await expect(read(file)).rejects.toMatchObject({code: 'dead-reckoned-odometry'});
  });

  it('refuses a pose and a yaw rate that were computed from the wheels, whatever they are called', async () => {
    let [x, y, yaw] = [0, 0, 0];
    const rows = healthy.wheels.map(({values}, i) => {
      const [left, right] = Object.values(values).map(speed => 0.1 * speed);
      const rate = (right - left) / 0.55;
      [x, y] = [x + 0.01 * (left + right) * Math.cos(yaw), y + 0.01 * (left + right) * Math.sin(yaw)];
      return [0.02 * i, left, right, rate, x, y, (yaw += 0.02 * rate)];
    });
    const file = saved('odometry.csv', encodeCsv({header: 'time,vl,vr,yaw_rate,x,y,yaw'.split(','), rows}));
    await expect(read(file)).rejects.toMatchObject({code: 'dead-reckoned-odometry'});
  });

  it.each([
    ['a mirrored side', {1: -1}, undefined, 'wheel-speed-sign'],
    ['wheels that count backwards', {1: -1, 2: -1}, undefined, 'wheel-speed-sign'],
    ['swapped sides', {}, 'time,right [rad/s],left [rad/s],yaw_rate,x,y,yaw', 'wheel-speed-sign'],
    ['a gyro upside down', {3: -1}, undefined, 'imu-orientation'],
    ['degrees that do not say so', {3: 57.3, 6: 57.3}, 'time,left,right,yaw_rate,x,y,yaw', 'units'],
  ])('repairs %s', async (_, factors, header, code) => {
    const recording = await read(edited(factors, header));
    expectRightHandArc(recording);
    expect(warnings(recording)).toEqual([code]);
  });

  it.each([
    [1, 'rad/s'],
    [0.1, 'm/s'],
    [30 / Math.PI, 'rpm'],
  ])('tells an unstated unit from a gyro alone: %f is %s', async (factor, unit) => {
    const recording = await read(edited({1: factor, 2: -factor}, 'time,left,right,gz', simulated({pose: false})));
    expect(recording.findings.find(({code}) => code === 'units').message).toContain(`as ${unit},`);
    expect(Math.abs(interpolate(recording.right, 15))).toBeCloseTo(0.44, 1);
  });

  it.each([
    ['left:stale@20..28', 'sensor-stuck', true],
    ['wheels:zero@20..28', 'sensor-stuck', true],
    ['wheels:dropout@20..28', 'gap', true],
    ['gyro:zero@20..28', 'sensor-stuck', false],
    ['pose:stale@20..28', 'sensor-stuck', false],
    ['position:bias=1@24', 'pose-jump', false],
  ])('finds %s', async (fault, code, isExcluded) => {
    const recording = await read(savedCsv(simulated({faults: [parseFault(fault, ROBOT_FAULT_SIGNALS)]})));
    expect(warnings(recording)).toEqual([code]);
    expect(recording.excluded).toEqual(isExcluded ? [{from: expect.closeTo(20, 0), to: expect.closeTo(28, 0)}] : []);
  });

  it('names the flag where the sides cannot be told', async () => {
    const file = edited({}, 'time,m1,m2,yaw_rate,x,y,yaw');
    await expect(read(file)).rejects.toThrow(/"m1".*--left HEADER/);
    expectRightHandArc(await read(file, {left: ['M1'], right: ['m2']}));
  });

  it('does not average a speed with its copy in another unit', async () => {
    const file = edited({}, 'time,left_speed,right_speed,left_rpm,x,y,yaw');
    await expect(read(file)).rejects.toMatchObject({code: 'ambiguous-column'});
  });

  it('takes the speeds of two wheels from their angles where a bag has no more', async () => {
    const angles = [0, 0];
    const topics = robotTopics(healthy);
    for (const {message} of topics.find(({name}) => name === '/joint_states').messages) {
      Object.assign(message, {position: message.velocity.map((speed, i) => (angles[i] += speed / 50)), velocity: []});
    }
    const recording = await read(saved('angles.mcap', await encodeMcap({topics, simulated: true})));
    const speeds = [14, 14.5, 15, 15.5, 16].map(time => interpolate(recording.left, time));
    expect(speeds.reduce((sum, speed) => sum + speed) / 5).toBeCloseTo(0.76, 1);
  });

  it('knows wheels by their usual names', () => {
    const names = 'wheel_left_joint fl_wheel rr_wheel left_arm_joint left_cmd left_ticks front_right_wheel yaw'.split(
      ' ',
    );
    expect(namesOnSide(names, 'left')).toEqual(['wheel_left_joint', 'fl_wheel']);
    expect(namesOnSide(['vl', 'vr', 'r'], 'right')).toEqual(['vr']);
    expect(namesOnSide(names, 'right')).toEqual(['rr_wheel', 'front_right_wheel']);
  });
});
