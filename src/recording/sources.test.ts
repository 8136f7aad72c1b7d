import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {
  changed,
  CORE,
  covers,
  distance,
  DRIVE,
  healthy,
  IMU,
  messageLog,
  ODOM,
  planar,
  POSE,
  poseSeries,
  quaternion,
  read,
  retyped,
  SERVO,
  skidpad,
  skidpadTable,
  tableLog,
  warnings,
  within,
} from '../../test/logs-in-memory.js';
import {nodeHost} from '../node/host.js';
import {examine} from './examine.js';
import {inspectionOf} from './inspection.js';

const link = (header, parent, child, x, y, yaw) => ({
  header: {...header, frame_id: parent},
  child_frame_id: child,
  transform: {translation: {x, y}, rotation: quaternion(yaw)},
});

describe('the stock skidpad', () => {
  test('is healthy', () => {
    expect(warnings(healthy)).toEqual([]);
    expect(healthy).toMatchObject({
      excluded: [],
      segments: [{manoeuvre: 'skidpad'}],
      mounts: {pose: {x: expect.closeTo(0.27), y: 0}},
    });
    expect(healthy.accelCommand).toBeUndefined();
  });

  test("shows the driver's settings", () => {
    expect(healthy.driver).toEqual({
      servo_map_assumed: false,
      speed_to_erpm_gain: 4614,
      steering_angle_to_servo_gain: expect.closeTo(-1.2135, 4),
      steering_angle_to_servo_offset: expect.closeTo(0.5304, 4),
    });
  });

  test('corners left with a leftward acceleration of speed times yaw rate', () => {
    const mean = ({time, value}) =>
      value.filter((_, i) => time[i] > 14 && time[i] < 16).reduce((sum, v, _, all) => sum + v / all.length, 0);
    const trueErpmGain = 4881.38;
    expect(mean(healthy.yawRate)).toBeGreaterThan(1);
    expect(mean(healthy.ay) / (mean(healthy.yawRate) * (mean(healthy.wheelSpeed.erpm) / trueErpmGain))).toBeCloseTo(
      1,
      0.8,
    );
  });

  test('keeps its fingerprint when it is trimmed, and loses only the cuts', async () => {
    const trimmed = await changed(() => {}, {trim: {from: 5, to: Infinity}, exclude: [{from: 20, to: 22}]});
    expect(trimmed.fingerprint).toBe(healthy.fingerprint);
    expect(trimmed.excluded).toEqual([
      {from: 0, to: 5},
      {from: 20, to: 22},
    ]);
    const other = await changed(bag => bag[POSE].messages.forEach(({pose}) => (pose.pose.position.x += 0.01)));
    expect(other.fingerprint).not.toBe(healthy.fingerprint);
  });

  test('has no warning for a fault that was cut out', async () => {
    const strike = bag => within(bag[IMU], 14, 14.07).forEach(({linear_acceleration: force}) => (force.y += 6));
    const recording = await changed(strike, {exclude: [{from: 13, to: 16}]});
    expect(warnings(recording)).toEqual([]);
    expect(covers(recording.excluded, 13, 16)).toBe(true);
  });

  test("takes the session's mounts over /tf_static", async () => {
    expect((await changed(() => {}, {mounts: {pose: {x: 0.1, y: 0}}})).mounts.pose).toEqual({x: 0.1, y: 0});
  });
});

describe('a pose', () => {
  test.each([
    ['PoseStamped', topic => retyped(topic, 'geometry_msgs/msg/PoseStamped', ({pose}) => ({pose: pose.pose}))],
    [
      'PoseWithCovarianceStamped',
      topic => retyped(topic, 'geometry_msgs/PoseWithCovarianceStamped', ({pose}) => ({pose})),
    ],
    [
      'a link of /tf',
      topic =>
        retyped(topic, 'tf2_msgs/msg/TFMessage', m => ({transforms: [link(m.header, 'map', 'laser', ...planar(m))]})),
    ],
  ])('comes from %s', async (_, convert) => {
    const recording = await changed(bag => {
      bag['/anything'] = convert(bag[POSE]);
      delete bag[POSE];
    });
    expect(distance(poseSeries(recording, 'yaw'), poseSeries(healthy, 'yaw'))).toBeLessThan(1e-6);
    expect(recording.pose.x).toEqual(healthy.pose.x);
  });

  test('comes from a chain of /tf, at the corrections of its outer link', async () => {
    const recording = await changed(bag => {
      // An odometry that runs along x, and the correction that carries it onto the true pose.
      const odometry = retyped(bag[POSE], '', m => ({transforms: [link(m.header, 'odom', 'base_link', m.at, 0, 0)]}));
      const corrections = retyped(bag[POSE], '', m => {
        const [x, y, yaw] = planar(m);
        return {transforms: [link(m.header, 'map', 'odom', x - m.at * Math.cos(yaw), y - m.at * Math.sin(yaw), yaw)]};
      });
      bag['/tf'] = {
        type: 'tf2_msgs/msg/TFMessage',
        messages: [...odometry.messages, ...corrections.messages.filter((_, i) => i % 4 === 0)],
      };
      delete bag[POSE];
    });
    expect(warnings(recording)).toEqual([]);
    expect(recording.pose.time.length).toBe(healthy.pose.time.length / 4);
    expect(distance(poseSeries(recording, 'x'), poseSeries(healthy, 'x'))).toBeLessThan(1e-6);
    expect(recording.mounts.pose).toEqual({x: expect.closeTo(0), y: expect.closeTo(0)});
  });

  test('is never dead reckoning, whatever it is called', async () => {
    const disguise = bag => {
      bag[POSE] = retyped(bag[ODOM], 'geometry_msgs/msg/PoseStamped', m => ({
        header: {...m.header, frame_id: 'map'},
        pose: m.pose.pose,
      }));
      delete bag[ODOM];
    };
    const recording = await changed(disguise, {topics: {pose: POSE}});
    expect(recording.pose).toBeUndefined();
    expect(warnings(recording)).toEqual(['dead-reckoned-odometry']);
  });

  test.each([
    ['rounded to millimetres', rows => rows.map(row => row.map(value => Number(value.toFixed(3))))],
    ['logged at a third of its rate', rows => rows.filter((_, i) => i % 3 === 0)],
    ['held between updates', rows => rows.map(([time], i) => [time, ...rows[i - (i % 2)].slice(1)])],
  ])('is not dead reckoning that a CSV has %s', async (_, logged) => {
    const rows = logged(skidpad()[ODOM].messages.map(message => [message.at, ...planar(message)]));
    const [time, x, y, yaw] = [0, 1, 2, 3].map(column => rows.map(row => row[column]));
    await expect(read(tableLog({time, x, y, yaw, steer: yaw}))).rejects.toMatchObject({code: 'dead-reckoned-odometry'});
  });

  test('is not dead reckoning on a straight either', async () => {
    const recording = await changed(bag => {
      let x = 0;
      bag[POSE] = retyped(bag[CORE], 'geometry_msgs/msg/PoseStamped', ({state, at}, before) => {
        x += (state.speed / 4614) * (at - before.at);
        return {pose: {position: {x, y: 0}, orientation: quaternion(0)}};
      });
    });
    expect(recording.pose).toBeUndefined();
    expect(warnings(recording)).toEqual(['dead-reckoned-odometry']);
  });

  test('may be called /odom', async () => {
    const recording = await changed(bag => {
      bag[ODOM] = retyped(bag[POSE], bag[POSE].type, m => ({...m, header: {...m.header, frame_id: 'odom'}}));
      delete bag[POSE];
    });
    expect(recording.pose.x).toEqual(healthy.pose.x);
  });

  test('is not the ground truth of a simulator', async () => {
    const recording = await changed(bag => {
      bag['/ground_truth/odom'] = bag[POSE];
      delete bag[POSE];
    });
    expect(recording.pose).toBeUndefined();
  });
});

describe('other sources', () => {
  test('VescImuStamped', async () => {
    const recording = await changed(
      bag => (bag[IMU] = retyped(bag[IMU], 'vesc_msgs/msg/VescImuStamped', imu => ({imu}))),
    );
    expect(recording.ay).toEqual(healthy.ay);
  });

  test.each([
    ['a yaw rate', ({steering_angle: angle, speed}) => (speed * Math.tan(angle)) / 0.33],
    ['a steering angle', ({steering_angle: angle}) => angle],
  ])('a Twist that holds %s', async (_, turn) => {
    const recording = await changed(bag => {
      const messages = bag[DRIVE].messages.map(({at, drive}) => ({
        at,
        linear: {x: drive.speed},
        angular: {z: turn(drive)},
      }));
      bag['/cmd_vel'] = {type: 'geometry_msgs/msg/Twist', messages};
      [DRIVE, SERVO].forEach(name => delete bag[name]);
    });
    expect(warnings(recording)).toEqual([]);
    expect(distance(recording.steer, healthy.steer)).toBeLessThan(0.002);
  });

  test('the mux output before the planner and the joystick', async () => {
    const recording = await changed(bag => {
      const bent = factor =>
        retyped(bag[DRIVE], bag[DRIVE].type, ({drive}) => ({
          drive: {...drive, steering_angle: factor * drive.steering_angle},
        }));
      Object.assign(bag, {'/ackermann_cmd': bag[DRIVE], '/teleop': bent(0.1), [DRIVE]: bent(0.5)});
      delete bag[SERVO];
    });
    expect(recording.steer).toEqual(healthy.steer);
  });

  test('speed from odometry alone', async () => {
    const {wheelSpeed} = await changed(bag => delete bag[CORE]);
    expect(wheelSpeed.speed.value[800]).toBeCloseTo(healthy.wheelSpeed.erpm.value[800] / 4614, 5);
  });

  const joints = names => bag => {
    const spin = ({state}) => state.speed / 4881 / 0.054;
    bag['/joint_states'] = retyped(bag[CORE], 'sensor_msgs/msg/JointState', m => ({
      name: names,
      velocity: [0, 1.04, -1.03, 1.02, -1.01].map(k => k * spin(m)),
    }));
    delete bag[CORE];
  };
  test.each([
    [
      ['front_left_steering', 'rear_right_wheel', 'rear_left_wheel', 'front_right_wheel', 'front_left_wheel'],
      undefined,
    ],
    [['e', 'd', 'c', 'b', 'a'], {FL: 'a', FR: 'b', RL: 'c', RR: 'd'}],
  ])('four encoders called %j, the left ones mirrored', async (names, wheel_names) => {
    const {wheelSpeed} = await changed(joints(names), {topics: {wheel_names}});
    const spin = healthy.wheelSpeed.erpm.value[800] / 4881 / 0.054;
    expect(wheelSpeed.wheels.map(({value}) => value[800] / spin)).toEqual(
      [1.01, 1.02, 1.03, 1.04].map(k => expect.closeTo(k, 6)),
    );
  });
});

describe('refusals', () => {
  const twoCars = bag => {
    for (const name of [DRIVE, SERVO, CORE, IMU, POSE]) {
      [bag[`/team/red${name}`], bag[`/team/blue${name}`]] = [
        bag[name],
        {...bag[name], messages: within(bag[name], 0, 20)},
      ];
      delete bag[name];
    }
    delete bag[ODOM];
  };
  const twoImus = bag => {
    [bag['/imu_a'], bag['/imu_b']] = [bag[IMU], {...bag[IMU], messages: bag[IMU].messages.slice(1)}];
    delete bag[IMU];
  };

  test.each([
    ['ambiguous-topic', twoCars, {}, /\/team\/blue, \/team\/red.*--namespace/],
    ['ambiguous-topic', twoImus, {}, /\/imu_a, \/imu_b.*--imu-topic/],
    ['signal-missing', twoCars, {namespace: 'green'}, /\/green.*\/team\/blue/],
    ['signal-missing', () => {}, {topics: {imu: '/imu'}}, /no messages on \/imu.*\/sensors\/imu\/raw/],
    [
      'signal-missing',
      bag => [DRIVE, SERVO, ODOM].forEach(name => delete bag[name]),
      {},
      /no steering command.*--drive-topic/,
    ],
    ['dead-reckoned-odometry', bag => [IMU, POSE].forEach(name => delete bag[name]), {}, /no pose and no gyro/],
    ['no-motion', () => {}, {trim: {from: 0, to: 1.5}}, /at least 1 s is needed.*--trim/],
    ['time-range', () => {}, {trim: {from: 50, to: 60}}, /0 to 34\.2 s/],
  ])('%s, case %#', async (code, change, options, text) => {
    await expect(changed(change, options)).rejects.toMatchObject({code, message: expect.stringMatching(text)});
  });

  test.each([{namespace: 'team/red/'}, {topics: {drive: '/team/red/drive'}}])('%j chooses a car', async options => {
    expect((await changed(twoCars, options)).pose.x).toEqual(healthy.pose.x);
  });
});

describe('a CSV', async () => {
  const clean = await read(tableLog(skidpadTable()));
  const bent = (change, options) => {
    const table = skidpadTable();
    return read(tableLog({...table, ...change(table)}), options);
  };
  const SERIES = {
    steer: recording => recording.steer,
    speed: recording => recording.wheelSpeed.speed,
    x: recording => poseSeries(recording, 'x'),
    yaw: ({pose}) => ({time: pose.time, value: pose.yaw.map(Math.sin)}),
    yaw_rate: recording => recording.yawRate,
    ax: recording => recording.ax,
    ay: recording => recording.ay,
    motor_current: recording => recording.motorCurrent,
  };
  const expectClean = recording => {
    for (const [name, series] of Object.entries(SERIES))
      expect(distance(series(recording), series(clean)), name).toBeLessThan(1e-5);
  };

  test('with common headers needs no columns', async () => {
    expect(warnings(clean)).toEqual([]);
    const headers = [
      'Timestamp',
      'Steering Angle',
      'velocity',
      'pos_x',
      'Pos Y',
      'heading',
      'gyro_z',
      'accel_x',
      'accel_y',
      'current',
    ];
    expectClean(
      await read(tableLog(Object.fromEntries(Object.values(skidpadTable()).map((column, i) => [headers[i], column])))),
    );
  });

  test.each([
    ['time', 1000, ['units']],
    ['time', 1e9, ['units']],
    ['steer', -1, ['steering-sign']],
    ['steer', 180 / Math.PI, ['units']],
    ['speed', -1, ['wheel-speed-sign']],
    ['speed', 3.6, ['units']],
    ['speed', 100, ['units']],
    ['speed', 1000, ['units']],
    ['x y', 1000, ['units']],
    ['x y', 100, ['units']],
    ['yaw', 180 / Math.PI, ['units']],
    ['yaw', -1, ['pose-orientation']],
    ['yaw_rate', -1, ['imu-orientation']],
    ['yaw_rate', 180 / Math.PI, []],
    ['ax ay', 1 / 9.80665, []],
    ['ax', -1, ['imu-orientation']],
    ['ay', -1, ['imu-orientation']],
    ['ay yaw_rate', -1, ['imu-orientation']],
    ['motor_current', -1, ['wheel-speed-sign']],
  ])('with %s times %d reads as the clean one', async (names, factor, codes) => {
    const recording = await bent(table =>
      Object.fromEntries(names.split(' ').map(name => [name, table[name].map(value => value * factor)])),
    );
    expect(warnings(recording)).toEqual(codes);
    expectClean(recording);
  });

  test.each(Object.entries(SERIES).filter(([name]) => name !== 'steer'))(
    'leaves out a frozen %s',
    async (name, series) => {
      const recording = await bent(table => ({
        [name]: table[name].map((value, i) => (i > 700 && i < 950 ? table[name][700] : value)),
      }));
      expect(warnings(recording)).toEqual(['sensor-stuck']);
      expect(distance(series(recording), series(clean))).toBeLessThan(1e-5);
    },
  );

  test('whose session names its main columns gets only plainly named ones besides', async () => {
    const {ax, motor_current: current, ...table} = skidpadTable();
    const recording = await read(tableLog({...table, acc_x: ax, current}), {
      columns: {time: 'Time', steer: 'steer [rad]', x: 'x'},
    });
    expect([recording.ax, recording.motorCurrent]).toEqual([undefined, undefined]);
    expect(recording.pose).toEqual(clean.pose);
  });

  test('keeps only the fresh samples of a slow column, held or left blank', async () => {
    const held = await bent(({yaw_rate: rates}) => ({yaw_rate: rates.map((_, i) => rates[i - (i % 5)])}));
    const sparse = await bent(({yaw_rate: rates}) => ({yaw_rate: rates.map((rate, i) => (i % 5 ? NaN : rate))}));
    expect([warnings(held), warnings(sparse)]).toEqual([[], []]);
    expect(held.yawRate).toEqual(sparse.yawRate);
    expect(held.yawRate.time).toEqual(clean.yawRate.time.filter((_, i) => i % 5 === 0));
  });

  test.each([
    ['clock-offset', i => i - 40],
    ['clock-drift', i => Math.round(i * 0.985)],
  ])('shows a %s in its content', async (code, rowOf) => {
    const recording = await bent(table =>
      Object.fromEntries(
        ['yaw_rate', 'ax', 'ay'].map(name => [name, table[name].map((_, i) => table[name][Math.max(rowOf(i), 0)])]),
      ),
    );
    expect(warnings(recording)).toEqual([code]);
    expect(distance(recording.yawRate, clean.yawRate)).toBeLessThan(0.09);
  });

  test.each([
    [
      'ambiguous-column',
      ({steer}) => ({
        steer: undefined,
        steering: steer,
        delta: steer.map((angle, i) => angle * (1 + 0.4 * Math.sin(i / 40))),
      }),
      {},
      /"steering"; "delta".*--column "?steer=steering/,
    ],
    ['signal-missing', () => ({}), {columns: {yaw: 'psi'}}, /no column "psi" for yaw.*"yaw_rate"/],
    ['stamps-missing', ({time}) => ({time: time.map((_, i) => i)}), {}, /advances by 1 per row/],
    ['units', ({steer}) => ({steer: steer.map(angle => 1500 + 1000 * angle)}), {}, /1280.*1720.*steering\.gain/],
  ])('is refused as %s', async (code, change, options, text) => {
    const table = skidpadTable();
    const kept = Object.entries({...table, ...change(table)}).filter(([, column]) => column);
    await expect(read(tableLog(Object.fromEntries(kept)), options)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(text),
    });
  });
});

describe('any damage', () => {
  const wild = fc.constantFrom(0, NaN, 1e9, -3, 1e-30, Infinity, 1e300);
  const stretch = fc.tuple(fc.integer({min: 0, max: 1700}), fc.constantFrom(1, 3, 60, 2000));
  const expectSound = async log => {
    const examination = await examine(nodeHost, log, 'run', {});
    expect(JSON.stringify(inspectionOf('run', log, examination).findings)).not.toMatch(/NaN|undefined|Infinity/);
    const {steer, yawRate, ax, ay, motorCurrent, pose, wheelSpeed} = examination.outcome;
    for (const series of [
      steer,
      yawRate,
      ax,
      ay,
      motorCurrent,
      wheelSpeed?.erpm,
      wheelSpeed?.speed,
      pose && {time: pose.time, value: pose.yaw},
    ]) {
      if (series)
        expect(
          series.time.every((time, i) => Number.isFinite(time + series.value[i]) && !(time <= series.time[i - 1])),
        ).toBe(true);
    }
  };

  test('to a CSV gives finite signals or a refusal', () => {
    const damage = fc.array(fc.tuple(fc.constantFrom(...Object.keys(skidpadTable())), stretch, wild), {
      minLength: 1,
      maxLength: 4,
    });
    return fc.assert(
      fc.asyncProperty(damage, fc.constantFrom(0, 1, 2, 12, 400, 2000, 2000), (blows, rows) => {
        const table = skidpadTable();
        for (const [name, [from, length], value] of blows) table[name].fill(value, from, from + length);
        return expectSound(
          tableLog(Object.fromEntries(Object.entries(table).map(([name, column]) => [name, column.slice(0, rows)]))),
        );
      }),
      {seed: 3, numRuns: Number(process.env.RUNS ?? 40)},
    );
  });

  test('to a bag gives finite signals or a refusal', () => {
    const topic = fc.constantFrom(DRIVE, SERVO, CORE, IMU, POSE, ODOM);
    const damage = fc.array(fc.tuple(topic, stretch, fc.option(wild), fc.boolean()), {minLength: 1, maxLength: 3});
    const fill = (holder, value) => {
      for (const [key, item] of Object.entries(holder)) {
        if (typeof item === 'object') fill(item, value);
        else if (typeof item === 'number' && key !== 'at') holder[key] = value;
      }
    };
    return fc.assert(
      fc.asyncProperty(damage, blows => {
        const bag = skidpad();
        for (const [name, [from, length], value, stampToo] of blows) {
          if (value === null) bag[name].messages.splice(stampToo ? from : 1, length);
          else
            for (const message of bag[name].messages.slice(from, from + length))
              fill(stampToo ? message : {...message, header: {}}, value);
        }
        return expectSound(messageLog(bag));
      }),
      {seed: 4, numRuns: Number(process.env.RUNS ?? 25)},
    );
  });
});
