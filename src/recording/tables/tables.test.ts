// The bundled skidpad, saved as teams save their tables. Each must read as the plain table does.
import path from 'node:path';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {distance, poseSeries, quaternion, skidpadTable, START, warnings} from '../../../test/logs-in-memory.js';
import {save, saveFolder} from '../../../test/logs/support.js';
import {nodeHost} from '../../node/host.js';
import {logNamesOf, readRecording} from '../read-recording.js';
import {meaningOf} from './words.js';

const plain = skidpadTable();
const {time, steer, speed, x, y, yaw, yaw_rate: yawRate} = plain;

const rowsOf = table => Object.values(table)[0].map((_, row) => Object.values(table).map(column => column[row]));
const lines = rows => rows.map(row => `${row.join(',')}\n`).join('');
const csv = table => lines([Object.keys(table), ...rowsOf(table)]);
const read = (table, options) => readRecording(nodeHost, save(csv(table), 'run.csv'), options);
const readFolder = (files, options) => readRecording(nodeHost, saveFolder(files), options);
const scaled = (column, factor) => column.map(value => value * factor);
const without = name => Object.fromEntries(Object.entries(plain).filter(([key]) => key !== name));
const twice = column => [...column, ...column];
const nanoseconds = time.map(at => BigInt(START) * 10n ** 9n + BigInt(Math.round(at * 1e9)));
const [sec, nanosec] = [nanoseconds.map(at => at / 10n ** 9n), nanoseconds.map(at => at % 10n ** 9n)];

const clean = await read(plain);

function expectClean(recording) {
  expect(recording.duration).toBeCloseTo(clean.duration, 2);
  expect(distance(recording.yawRate, clean.yawRate)).toBeLessThan(0.02);
  expect(distance(recording.steer, clean.steer)).toBeLessThan(0.003);
  for (const key of ['x', 'y', 'yaw'])
    expect(distance(poseSeries(recording, key), poseSeries(clean, key)), key).toBeLessThan(0.01);
}

describe("a header's words", () => {
  test.each([
    ['delta_cmd', {quantity: 'steering', isCommand: true}],
    ['commanded_steering', {quantity: 'steering', isCommand: true}],
    ['erpm_meas', {quantity: 'speed', isCommand: false, isOnBoard: true}],
    ['heading_angle', {quantity: 'heading'}],
    ['ay_imu', {quantity: 'acceleration', axis: 'y', isOnBoard: true}],
    ['Iq', {quantity: 'current'}],
    ['gyroZ', {quantity: 'rate', axis: 'z'}],
    ['yawrate', {quantity: 'rate'}],
    ['field.pose.orientation.w', {quantity: 'quaternion', axis: 'w'}],
    ['v_ref', {quantity: 'speed', isCommand: true}],
  ])('%s', (header, meaning) => expect(meaningOf({header, name: header.toLowerCase()})).toMatchObject(meaning));

  test.each(['waypoint_x', 'steer_error', 'lap_time', 'temperature'])('%s is no signal', header =>
    expect(meaningOf({header, name: header})).toBeUndefined(),
  );

  test('mean the same however they are joined', () => {
    const phrases = ['steering command', 'imu yaw rate', 'wheel speed', 'motor current', 'measured lateral accel'];
    fc.assert(
      fc.property(fc.constantFrom(...phrases), fc.constantFrom('_', '.', '-', '/'), fc.boolean(), (text, mark, up) => {
        const header = (up ? text.toUpperCase() : text).replaceAll(' ', mark);
        expect(meaningOf({header, name: header.toLowerCase()})).toEqual(meaningOf({header: text, name: text}));
      }),
      {seed: 12},
    );
  });
});

describe('columns', () => {
  test("are found under a team's own names", async () => {
    const own = {ts: time, delta_cmd: steer, erpm_meas: scaled(speed, 4881), px: x, py: y, heading_angle: yaw};
    const recording = await read({...own, gyroZ: yawRate, Iq: plain.motor_current});
    expectClean(recording);
    expect(recording.wheelSpeed.kind).toBe('erpm');
    expect(recording.motorCurrent).toBeDefined();
  });

  test('with like names are told apart by how the car moves', async () => {
    expectClean(await read({...without('steer'), steer_a: time.map(at => 0.2 * Math.sin(at)), steer_b: steer}));
  });

  test('that are empty count as absent', async () => {
    const empty = time.map(() => '');
    expect((await read({...plain, speed: empty})).wheelSpeed).toBeUndefined();
    expect((await read({...plain, yaw_rate: empty})).yawRate).toBeUndefined();
    expectClean(await read({...plain, velocity: empty}));
    await expect(read({...plain, steer: empty})).rejects.toMatchObject({code: 'signal-missing'});
  });

  test('are named by their positions where there is no header', async () => {
    const file = save(lines(rowsOf({time, steer, x, y, yaw, yawRate})), 'run.csv');
    await expect(readRecording(nodeHost, file)).rejects.toMatchObject({code: 'csv-no-header'});
    const columns = {time: '1', steer: '2', x: '3', y: '4', yaw: '5', yaw_rate: '6'};
    expectClean(await readRecording(nodeHost, file, {columns}));
  });

  test("join no other IMU's axis to a named one", async () => {
    const {ax, ay, ...rest} = plain;
    const table = {...rest, imu_a_x: ax, imu_a_y: ay, imu1_a_y: ay};
    expect((await read(table)).ax).toBeDefined();
    const named = await read(table, {columns: {ay: 'imu1_a_y'}});
    expect([named.ax, named.ay?.value.length > 0]).toEqual([undefined, true]);
  });

  test('hold a pose in millimetres, with a quaternion', async () => {
    const turn = Object.fromEntries([...'xyzw'].map(axis => [`q${axis}`, yaw.map(one => quaternion(one)[axis])]));
    expectClean(await read({time, steer, speed, x: scaled(x, 1000), y: scaled(y, 1000), ...turn, yaw_rate: yawRate}));
  });
});

describe('time', () => {
  const signals = without('time');

  test.each([
    ['an unnamed index', {'': time}],
    ['seconds and nanoseconds', {sec, nanosec}],
    ['whole nanoseconds', {timestamp: nanoseconds}],
  ])('is read from %s', async (_, clock) => expectClean(await read({...clock, ...signals})));

  test('is read from an unnamed column that was moved', async () => expectClean(await read({...signals, '': time})));

  test('is given by its rate where rows are only counted', async () => {
    const table = {'': [...time.keys()], ...signals};
    await expect(read(table)).rejects.toMatchObject({remedy: expect.stringContaining('--rate')});
    expectClean(await read(table, {rate: (time.length - 1) / time.at(-1)}));
  });

  test.each([
    ['a long pause', {time: [...time, ...time.map(at => at + 200)]}],
    ['a time that starts again', {time: twice(time)}],
    [
      'a run column',
      {time: [...time, ...time.map(at => at + 34)], run: ['a', 'b'].flatMap(run => time.map(() => run))},
    ],
  ])('parts two runs at %s', async (_, clock) => {
    const recording = await read({
      ...clock,
      ...Object.fromEntries(Object.entries(signals).map(([k, v]) => [k, twice(v)])),
    });
    const driven = ({segments}) => segments.reduce((sum, {from, to}) => sum + to - from, 0);
    expect(recording.findings.map(({code}) => code)).toContain('several-runs');
    expect(warnings(recording)).toEqual(warnings(clean));
    expect(driven(recording) / driven(clean)).toBeCloseTo(2, 1);
  });
});

describe('a folder is one log', () => {
  const zero = time.map(() => 0);
  const [z, w] = ['z', 'w'].map(axis => yaw.map(one => quaternion(one)[axis]));
  const topics = {
    drive: {'drive.steering_angle': steer, 'drive.speed': speed.map(Math.round)},
    imu: {'angular_velocity.x': zero, 'angular_velocity.y': zero, 'angular_velocity.z': yawRate},
    vicon: {
      ...{'pose.position.x': x, 'pose.position.y': y, 'pose.position.z': zero},
      ...{'pose.orientation.x': zero, 'pose.orientation.y': zero, 'pose.orientation.z': z, 'pose.orientation.w': w},
    },
  };
  const files = write => Object.fromEntries(Object.entries(topics).map(([name, one]) => [`${name}.csv`, write(one)]));
  const prefixed = table => Object.fromEntries(Object.entries(table).map(([name, one]) => [`field.${name}`, one]));
  const bagpy = one =>
    csv({Time: time.map(at => START + at), 'header.stamp.secs': sec, 'header.stamp.nsecs': nanosec, ...one});

  test.each([
    ['rostopic echo -p', one => csv({'%time': nanoseconds, ...prefixed({'header.stamp': nanoseconds, ...one})})],
    ['bagpy', bagpy],
  ])('as %s writes it', async (_, write) => expectClean(await readFolder({...files(write), 'silent.csv': ''})));

  test('as ros2 topic echo --csv writes it, with columns by position', async () => {
    const echoed = files(one => lines(rowsOf({sec, nanosec, frame: time.map(() => 'map'), ...one})));
    const pose = {x: 'vicon.csv:4', y: 'vicon.csv:5', qz: 'vicon.csv:9', qw: 'vicon.csv:10'};
    expectClean(await readFolder(echoed, {columns: {steer: 'drive.csv:4', yaw_rate: 'imu:6', ...pose}}));
  });

  test('unless its files are separate runs', async () => {
    const later = csv({...plain, time: time.map(at => at + 500)});
    await expect(readFolder({'a.csv': csv(plain), 'b.csv': later})).rejects.toMatchObject({code: 'several-logs'});
  });
});

describe('measured velocities', () => {
  const [vx, vy] = [speed, yawRate.map((rate, i) => rate * (0.16 - 0.02 * speed[i] ** 2))];
  const turned = ({pose}) => pose.yaw.at(-1) - pose.yaw[0];
  const travelled = ({pose}) =>
    pose.x.slice(1).reduce((sum, at, i) => sum + Math.hypot(at - pose.x[i], pose.y[i + 1] - pose.y[i]), 0);
  const length = vx.reduce((sum, value, i) => sum + (i && Math.hypot(value, vy[i]) * (time[i] - time[i - 1])), 0);

  test.each([
    ["the car's axes", {v_x: vx, v_y: vy, r: yawRate}],
    [
      "the room's axes",
      {
        v_x: yaw.map((angle, i) => vx[i] * Math.cos(angle) - vy[i] * Math.sin(angle)),
        v_y: yaw.map((angle, i) => vx[i] * Math.sin(angle) + vy[i] * Math.cos(angle)),
        yaw,
      },
    ],
  ])('in %s give the path', async (_, columns) => {
    const recording = await read({time, steer, ...columns});
    expect(travelled(recording) / length).toBeCloseTo(1, 1);
    expect(Math.abs(turned(recording) - turned(clean))).toBeLessThan(0.5);
  });

  test('lose the spikes of a wrapped heading', async () => {
    const wrap = i => (i && Math.round((yaw[i] - yaw[i - 1]) / (2 * Math.PI)) * 2 * Math.PI) / 0.01;
    const recording = await read({time, steer, v_x: vx, v_y: vy, r: yawRate.map((rate, i) => rate + wrap(i))});
    const sound = await read({time, steer, v_x: vx, v_y: vy, r: yawRate});
    expect(recording.findings.map(({code}) => code)).toContain('spike');
    expect(distance(recording.yawRate, sound.yawRate)).toBeLessThan(0.02);
  });
});

describe('what is no measurement of a small car', () => {
  test('a yaw rate that repeats the commands is refused', async () => {
    const reckoned = steer.map((angle, i) => (speed[i] * Math.tan(angle)) / 0.33);
    await expect(read({time, steer, speed, yaw_rate: reckoned})).rejects.toMatchObject({
      code: 'dead-reckoned-odometry',
    });
  });

  test('a full-size car is refused', async () => {
    const large = {time, steer, speed: scaled(speed, 10), x: scaled(x, 10), y: scaled(y, 10), yaw, yaw_rate: yawRate};
    await expect(read(large)).rejects.toMatchObject({code: 'not-a-small-car'});
  });

  test("a speed that is the pose's own difference is no second sensor", async () => {
    const {pose} = clean;
    const step = i =>
      Math.hypot(pose.x[i] - pose.x[i - 1], pose.y[i] - pose.y[i - 1]) / (pose.time[i] - pose.time[i - 1]);
    const [at, east, north, heading] = [pose.time, pose.x, pose.y, pose.yaw].map(column => [...column]);
    const table = {
      time: at,
      steer: at.map(one => steer[time.findIndex(t => t >= one)]),
      x: east,
      y: north,
      yaw: heading,
    };
    const recording = await read({...table, v: at.map((_, i) => step(i || 1))}, {columns: {speed: 'v'}});
    expect(recording.wheelSpeed).toBeUndefined();
    expect(recording.findings.map(({code}) => code)).toContain('derived-signal');
  });
});

test('a gyro behind a slow servo is not read as degrees', async () => {
  const asked = at => 0.3 * Math.sin(7 * at);
  const rate = time.map((at, i) => 4 * asked(at - 0.22) + 0.02 * Math.sin(i * i));
  const recording = await read({
    time,
    steer: time.map(asked),
    speed: time.map(at => 2 + Math.sin(at) / 4),
    yaw_rate: rate,
  });
  expect(Math.max(...recording.yawRate.value)).toBeCloseTo(1.2, 1);
});

test('logs of one name are told apart by their folders', () => {
  const paths = ['left/log.csv', 'right/log.csv', 'right/lap.csv'].map(name => path.join('runs', name));
  expect(logNamesOf(nodeHost, paths)).toEqual(['left/log.csv', 'right/log.csv', 'lap.csv']);
});
