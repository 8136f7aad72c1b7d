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
  ODOM,
  POSE,
  poseSeries,
  quaternion,
  restamp,
  samplesIn,
  SERVO,
  silence,
  START,
  warnings,
  within,
  yawOf,
} from '../../test/logs-in-memory.js';

const SENSORS = {
  [IMU]: {
    series: recording => recording.yawRate,
    field: message => [message.angular_velocity, 'z'],
    body: ['angular_velocity', 'linear_acceleration'],
  },
  [CORE]: {series: recording => recording.wheelSpeed.erpm, field: message => [message.state, 'speed'], body: ['state']},
  [POSE]: {
    series: recording => poseSeries(recording, 'x'),
    field: message => [message.pose.pose.position, 'x'],
    body: ['pose'],
  },
};
const SIGNALS = {
  ...SENSORS,
  [DRIVE]: {series: recording => recording.steer, field: message => [message.drive, 'steering_angle']},
};

describe.each(Object.entries(SIGNALS))('the clock of %s', (name, {series}) => {
  test.each([
    ['is offset', time => time - 7.3, 'clock-offset'],
    ['counts from boot', time => time + 412 - START, 'clock-offset'],
    ['steps part way', time => (time > 15.3 ? time + 2 : time), 'clock-offset'],
    ['steps back', time => (time > 20.9 ? time - 0.6 : time), 'clock-offset'],
    ['drifts', time => time * 0.996, 'clock-drift'],
    ['is zero', () => -START, 'stamps-missing'],
    ['is zero for a while', time => (time > 9 && time < 12 ? -START : time), 'stamps-missing'],
    ['stops', (time, i, all) => all[Math.min(i, 800)], 'stamps-missing'],
  ])('%s', async (_, timeOf, code) => {
    const recording = await changed(bag => restamp(bag[name], timeOf));
    expect(warnings(recording)).toEqual([code]);
    const [{time}, truth] = [series(recording), series(healthy).time];
    expect(time.length).toBe(truth.length);
    expect(Math.max(...time.map((at, i) => Math.abs(at - truth[i])))).toBeLessThan(0.003);
  });
});

describe('clocks', () => {
  test('ordinary latency stays for the fit', async () => {
    const recording = await changed(bag => restamp(bag[POSE], time => time - 0.12));
    expect(warnings(recording)).toEqual([]);
    expect(recording.pose.time[100]).toBeCloseTo(healthy.pose.time[100] - 0.12, 5);
  });

  test('a clock that is set while recording loses no driving', async () => {
    const leap = time => (time > 17 ? time + 86400 * 400 : time);
    const recording = await changed(bag => {
      [DRIVE, CORE, IMU, POSE, ODOM].forEach(name => restamp(bag[name], leap));
      Object.values(bag).forEach(({messages}) => messages.forEach(message => (message.at = leap(message.at))));
    });
    expect(warnings(recording)).toContain('clock-offset');
    expect(recording.duration).toBeCloseTo(healthy.duration + 5, 0);
    expect(recording.yawRate.time.length).toBe(healthy.yawRate.time.length);
  });

  test('a recorder that stalls does not move sound stamps', async () => {
    const recording = await changed(bag => within(bag[IMU], 10, 13).forEach(message => (message.at = 13)));
    expect(warnings(recording)).toEqual([]);
    expect(recording.yawRate).toEqual(healthy.yawRate);
  });

  test('stamps in simulated time outrank a recorder that ran at half speed', async () => {
    const recording = await changed(bag =>
      Object.values(bag).forEach(({messages}) => messages.forEach(message => (message.at *= 2))),
    );
    expect(warnings(recording)).toEqual(['clock-drift']);
    expect(recording.duration).toBeCloseTo(healthy.duration, 1);
    expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(0.01);
  });

  test.each(Object.entries(SENSORS))('%s is late in stamp and receipt alike', async (name, {series}) => {
    const recording = await changed(bag => {
      restamp(bag[name], time => time + 0.8);
      bag[name].messages.forEach(message => (message.at += 0.8));
    });
    expect(warnings(recording)).toEqual(['clock-offset']);
    expect(Math.abs(series(recording).time[800] - series(healthy).time[800])).toBeLessThan(0.12);
  });
});

describe.each(Object.entries(SIGNALS))('the samples of %s', (name, {series, field}) => {
  test.each([
    [NaN, 'not-a-number'],
    [Infinity, 'not-a-number'],
    [9e5, name === POSE ? 'pose-jump' : 'spike'],
  ])('one is %d', async (value, code) => {
    const recording = await changed(bag => {
      const [holder, key] = field(bag[name].messages[500]);
      holder[key] = value;
    });
    expect(warnings(recording)).toEqual([code]);
    expect(series(recording).time.length).toBe(series(healthy).time.length - 1);
    expect(distance(series(recording), series(healthy))).toBeLessThan(1e-6);
  });

  test('are repeated and out of order', async () => {
    const recording = await changed(bag => {
      const {messages} = bag[name];
      for (let i = 5; i < messages.length - 1; i += 7) messages.splice(i, 2, messages[i + 1], messages[i], messages[i]);
    });
    expect(warnings(recording)).toEqual(['out-of-order']);
    expect(series(recording)).toEqual(series(healthy));
  });
});

describe.each(Object.entries(SENSORS))('the sensor %s', (name, {series, body}) => {
  test('falls silent', async () => {
    const recording = await changed(bag => silence(bag[name], 10, 12));
    expect(warnings(recording)).toEqual(['gap']);
    expect(recording.excluded).toEqual([]);
  });

  test('is silent while parked', async () => {
    expect(warnings(await changed(bag => silence(bag[name], 0.5, 1.5)))).toEqual([]);
  });

  const zeroed = value =>
    JSON.parse(JSON.stringify(value), (key, item) => (typeof item === 'number' ? Number(key === 'w') : item));
  test.each([
    ['freezes', value => value, 8, 10],
    ['freezes for good', value => value, 20, 40],
    ['reads zero', zeroed, 8, 10],
    ['reads zero from the start', zeroed, 0, 12],
  ])('%s', async (_, held, from, to) => {
    const recording = await changed(bag => {
      const messages = within(bag[name], from, to);
      for (const key of body) for (const message of messages.toReversed()) message[key] = held(messages[0][key]);
    });
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect(samplesIn(series(recording), from + 0.05, to - 0.05)).toBe(0);
    expect(distance(series(recording), series(healthy))).toBeLessThan(0.002);
  });
});

test.each([
  [IMU, message => (message.angular_velocity_covariance = [-1, 0, 0])],
  [CORE, message => (message.state.fault_code = 3)],
  [POSE, message => (message.pose.covariance = [1e3, 0, 0])],
])('messages that %s itself marks as faulty are left out', async (name, mark) => {
  const recording = await changed(bag => within(bag[name], 10, 12).forEach(mark));
  expect(warnings(recording)).toContain('sensor-fault');
  expect(samplesIn(SENSORS[name].series(recording), 10, 11.99)).toBe(0);
});

describe('the IMU', () => {
  const rotate = ([a, b, c], {x, y, z}) => {
    [x, y] = [x * Math.cos(a) - y * Math.sin(a), x * Math.sin(a) + y * Math.cos(a)];
    [y, z] = [y * Math.cos(b) - z * Math.sin(b), y * Math.sin(b) + z * Math.cos(b)];
    [x, y] = [x * Math.cos(c) - y * Math.sin(c), x * Math.sin(c) + y * Math.cos(c)];
    return {x, y, z};
  };
  const times = ({x, y, z}, factor) => ({x: x * factor, y: y * factor, z: z * factor});
  const mounted = (angles, [rate, force], more = () => {}) =>
    changed(bag => {
      for (const message of bag[IMU].messages) {
        message.angular_velocity = times(rotate(angles, message.angular_velocity), rate);
        message.linear_acceleration = times(rotate(angles, message.linear_acceleration), force);
      }
      more(bag);
    });
  const units = fc.tuple(fc.constantFrom(1, Math.PI / 180), fc.constantFrom(1, 9.80665, 1000));
  const quarter = fc.integer({min: 0, max: 3}).map(turns => (turns * Math.PI) / 2);
  const SURROUNDINGS = [
    ['a full log', () => {}, 0.01],
    ['a log with no pose', bag => delete bag[POSE], 0.01],
    [
      'a log that is never parked',
      bag => [IMU, CORE, POSE].forEach(name => (bag[name].messages = within(bag[name], 4, 30))),
      0.25,
    ],
    ['one circle', bag => [IMU, CORE, POSE].forEach(name => (bag[name].messages = within(bag[name], 13.5, 16))), 0.25],
  ];

  test.each(SURROUNDINGS)('in any right-angle mounting and unit gives the same signals in %s', (_, more, tolerance) =>
    fc.assert(
      fc.asyncProperty(fc.tuple(quarter, quarter, quarter), units, async (angles, factors) => {
        const recording = await mounted(angles, factors, more);
        expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(tolerance / 10);
        expect(distance(recording.ax, healthy.ax)).toBeLessThan(tolerance);
        expect(distance(recording.ay, healthy.ay)).toBeLessThan(tolerance);
      }),
      {seed: 1, numRuns: 8},
    ),
  );

  test('at any angle is found to within what the fit refines', () => {
    const angle = fc.integer({min: 0, max: 628}).map(hundredths => hundredths / 100);
    return fc.assert(
      fc.asyncProperty(fc.tuple(angle, angle, angle), async angles => {
        const recording = await mounted(angles, [1, 1]);
        expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(1e-4);
        expect(distance(recording.ax, healthy.ax)).toBeLessThan(0.8);
      }),
      {seed: 2, numRuns: 10},
    );
  });

  test.each([
    ['gyro', 'angular_velocity', 'z'],
    ['accelerometer', 'linear_acceleration', 'xyz'],
    ['accelerometer, on one axis,', 'linear_acceleration', 'x'],
  ])('whose %s is reversed is put right', async (_, key, axes) => {
    const recording = await changed(bag =>
      bag[IMU].messages.forEach(message => [...axes].forEach(axis => (message[key][axis] *= -1))),
    );
    expect(warnings(recording)).toEqual(['imu-orientation']);
    for (const name of ['yawRate', 'ax', 'ay']) expect(distance(recording[name], healthy[name])).toBeLessThan(0.01);
  });

  test.each([
    ['gyro-bias', 0, rate => rate + 8],
    ['gyro-scale', 0, rate => rate * 0.85],
    ['gyro-scale', 0, rate => rate * 2],
    ['gyro-bias', 12, rate => rate + 10],
    ['gyro-scale', 12, rate => rate * 1.2],
    ['gyro-bias', 24, rate => rate - 12],
  ])('has %s from %d s', async (code, from, bend) => {
    const recording = await changed(bag =>
      within(bag[IMU], from).forEach(({angular_velocity: rate}) => (rate.z = bend(rate.z))),
    );
    expect(warnings(recording)).toContain(code);
    expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(0.025);
  });

  test('with a dead yaw axis is not used as a gyro', async () => {
    const recording = await changed(bag => bag[IMU].messages.forEach(({angular_velocity: rate}) => (rate.z = 0)));
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect(recording.yawRate).toBeUndefined();
    expect(distance(recording.ay, healthy.ay)).toBeLessThan(0.01);
  });

  test.each(['x', 'y'])('with a dead %s axis gives no acceleration', async axis => {
    const recording = await changed(bag =>
      bag[IMU].messages.forEach(({linear_acceleration: force}) => (force[axis] = 0)),
    );
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect([recording.ax, recording.ay]).toEqual([undefined, undefined]);
  });

  test('whose accelerometer takes on a bias part way is used until then', async () => {
    const recording = await changed(bag =>
      within(bag[IMU], 20).forEach(({linear_acceleration: force}) => (force.y += 0.3)),
    );
    expect(warnings(recording)).toEqual(['sensor-disagrees']);
    expect(distance(recording.ax, healthy.ax)).toBeLessThan(0.02);
    expect(samplesIn(recording.ax, 0, 17)).toBe(samplesIn(healthy.ax, 0, 17));
  });

  test('shows a kerb strike, which is excluded', async () => {
    const recording = await changed(bag =>
      within(bag[IMU], 14, 14.07).forEach(({linear_acceleration: force}) => (force.y += 6)),
    );
    expect(warnings(recording)).toEqual(['impact']);
    expect(covers(recording.excluded, 13.9, 14.8)).toBe(true);
  });
});

describe('the pose', () => {
  const moved = (from, to, move) => changed(bag => within(bag[POSE], from, to).forEach(({pose: {pose}}) => move(pose)));

  test('is reset', async () => {
    const recording = await moved(12, 40, ({position}) => (position.x += 3));
    expect(warnings(recording)).toEqual(['pose-jump']);
    expect(recording.pose.jumps).toEqual([expect.closeTo(12, 1)]);
    expect(recording.pose.time.length).toBe(healthy.pose.time.length);
  });

  test('is lost for a moment', async () => {
    const recording = await moved(12, 12.4, pose => (pose.orientation = quaternion(yawOf(pose.orientation) + 0.3)));
    expect(warnings(recording)).toEqual(['pose-jump']);
    expect(distance(poseSeries(recording, 'yaw'), poseSeries(healthy, 'yaw'))).toBeLessThan(1e-6);
  });

  test.each([Math.PI, Math.PI / 2, -Math.PI / 2])('is turned by %d', async turn => {
    const recording = await moved(0, 40, pose => (pose.orientation = quaternion(yawOf(pose.orientation) + turn)));
    expect(warnings(recording)).toEqual(['pose-orientation']);
    expect(Math.cos(recording.pose.yaw[700] - healthy.pose.yaw[700])).toBeCloseTo(1, 6);
  });

  test('travels sideways, as in a spin', async () => {
    const recording = await changed(bag =>
      within(bag[POSE], 28, 31).forEach(
        ({at, pose: {pose}}) =>
          (pose.orientation = quaternion(yawOf(pose.orientation) - 1.4 * Math.sin((Math.PI * (at - 28)) / 3))),
      ),
    );
    expect(warnings(recording)).toContain('spin');
    expect(covers(recording.excluded, 29, 30)).toBe(true);
  });

  test('has no orientation', async () => {
    const recording = await moved(0, 40, pose => (pose.orientation = quaternion(0)));
    expect(warnings(recording)).toEqual([]);
    expect(recording.pose).toMatchObject({positionOnly: true, x: healthy.pose.x});
    expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(1e-3);
  });
});

describe('the wheels and the motor', () => {
  test.each([
    ['with a pose', () => {}],
    ['with no pose', bag => delete bag[POSE]],
  ])('are reversed, %s', async (_, more) => {
    const recording = await changed(bag => {
      bag[CORE].messages.forEach(({state}) =>
        Object.assign(state, {speed: -state.speed, current_motor: -state.current_motor}),
      );
      more(bag);
    });
    expect(warnings(recording)).toContain('wheel-speed-sign');
    expect(distance(recording.wheelSpeed.erpm, healthy.wheelSpeed.erpm)).toBe(0);
    expect(distance(recording.motorCurrent, healthy.motorCurrent)).toBe(0);
  });

  test('change their scale part way', async () => {
    const recording = await changed(bag => within(bag[CORE], 22).forEach(({state}) => (state.speed *= 1.25)));
    expect(warnings(recording)).toEqual(['sensor-disagrees']);
    expect(distance(recording.wheelSpeed.erpm, healthy.wheelSpeed.erpm)).toBe(0);
  });

  test('are not driven by acceleration just because the speed command is zero', async () => {
    const recording = await changed(bag => bag[DRIVE].messages.forEach(({drive}) => (drive.speed = 0)));
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect([recording.speedCommand, recording.accelCommand]).toEqual([undefined, undefined]);
  });

  test('report no current', async () => {
    const recording = await changed(bag => bag[CORE].messages.forEach(({state}) => (state.current_motor = 0)));
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect(recording.motorCurrent).toBeUndefined();
  });
});

describe('the steering', () => {
  test.each([
    ['with the servo', () => {}],
    ['without the servo', bag => delete bag[SERVO]],
    ['with no pose', bag => delete bag[POSE]],
    ['with no IMU', bag => delete bag[IMU]],
  ])('is reversed, %s', async (_, more) => {
    const recording = await changed(bag => {
      bag[DRIVE].messages.forEach(({drive}) => (drive.steering_angle *= -1));
      more(bag);
    });
    expect(warnings(recording)).toContain('steering-sign');
    expect(distance(recording.steer, healthy.steer)).toBe(0);
  });

  test('is clipped by the servo', async () => {
    const recording = await changed(bag =>
      bag[SERVO].messages.forEach(message => (message.data = Math.min(message.data, 0.75))),
    );
    const limit = (0.75 - 0.5304) / -1.2135;
    expect(recording.commandLimits).toEqual({min: expect.closeTo(limit, 4)});
    expect(Math.min(...recording.steer.value)).toBeCloseTo(limit, 4);
  });

  test('drops out while the car is driven', async () => {
    const recording = await changed(bag => [DRIVE, SERVO].forEach(name => silence(bag[name], 16, 18)));
    expect(warnings(recording)).toEqual(['gap']);
    expect(covers(recording.excluded, 16, 17.9)).toBe(true);
  });

  test.each([
    ['the command is silent', bag => silence(bag[DRIVE], 16, 19), 'steering-source'],
    [
      'the command is overridden',
      bag => within(bag[DRIVE], 20, 26).forEach(({drive}) => (drive.steering_angle = 0)),
      'steering-source',
    ],
    [
      'the command is overridden for a moment',
      bag => within(bag[DRIVE], 20, 20.2).forEach(({drive}) => (drive.steering_angle = 0)),
      'steering-source',
    ],
    [
      'the command reads zero',
      bag => bag[DRIVE].messages.forEach(({drive}) => (drive.steering_angle = 0)),
      'steering-source',
    ],
    ['the servo freezes', bag => within(bag[SERVO], 10).forEach(message => (message.data = 0.2634)), 'sensor-stuck'],
    ['the servo reads zero', bag => bag[SERVO].messages.forEach(message => (message.data = 0)), 'sensor-stuck'],
  ])('comes from the other topic where %s', async (_, change, code) => {
    const recording = await changed(change);
    expect(warnings(recording)).toEqual([code]);
    expect(distance(recording.steer, healthy.steer)).toBeLessThan(1e-3);
    expect(recording.excluded).toEqual([]);
  });

  test('freezes with no servo to fall back on', async () => {
    const recording = await changed(bag => {
      delete bag[SERVO];
      within(bag[DRIVE], 10).forEach(({drive}) => (drive.steering_angle = 0.22));
    });
    expect(warnings(recording)).toEqual(['sensor-stuck']);
    expect(covers(recording.excluded, 17, 32)).toBe(true);
  });

  test('reads zero with no servo to fall back on', async () => {
    const reading = changed(bag => {
      delete bag[SERVO];
      bag[DRIVE].messages.forEach(({drive}) => (drive.steering_angle = 0));
    });
    await expect(reading).rejects.toThrow(/sensor-stuck/);
  });
});

describe('handling', () => {
  test('a car that is carried is left out', async () => {
    const recording = await changed(bag => {
      for (const {at, pose} of within(bag[POSE], 0, 1.4)) pose.pose.position.x -= 0.8 * (1.4 - Math.max(at, 0.3));
    });
    expect(warnings(recording)).toEqual(['carried']);
    expect(covers(recording.excluded, 0.4, 1.3)).toBe(true);
  });

  test('a car on a stand is refused with both speeds', async () => {
    const reading = changed(bag => bag[POSE].messages.forEach((message, i, all) => (message.pose = all[i % 60].pose)));
    await expect(reading).rejects.toThrow(
      /top speed is 0\.\d+ m\/s in \/pf\/pose\/odom and 2\.\d+ m\/s in \/sensors\/core.*carried/,
    );
  });

  test('reversing is reported, and is no sign error', async () => {
    const recording = await changed(bag => {
      // The first eight seconds again, backwards in time, before the run.
      for (const name of [DRIVE, CORE, POSE]) {
        const back = {messages: structuredClone(within(bag[name], 0, 8)).reverse()};
        restamp(back, time => 8 - time);
        back.messages.forEach(message => (message.at = 8.001 - message.at));
        restamp(bag[name], time => time + 8.1);
        bag[name].messages.forEach(message => (message.at += 8.1));
        bag[name].messages.unshift(...back.messages);
      }
      within(bag[CORE], 0, 8).forEach(({state}) => (state.speed *= -1));
      within(bag[DRIVE], 0, 8).forEach(({drive}) => (drive.speed *= -1));
      [IMU, SERVO, ODOM].forEach(name => delete bag[name]);
    });
    expect(warnings(recording)).toEqual(['reversing']);
    expect(recording.wheelSpeed.erpm.value[50]).toBeLessThan(-4000);
  });
});
