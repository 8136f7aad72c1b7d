// The bundled skidpad, as other stacks and drivers would have published it.
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {seeded} from '../../scripts/simulated-scans.mjs';
import {
  changed,
  CORE,
  distance,
  DRIVE,
  healthy,
  IMU,
  ODOM,
  planar,
  POSE,
  poseSeries,
  quaternion,
  restamp,
  retyped,
  SERVO,
  START,
  warnings,
  within,
} from '../../test/logs-in-memory.js';
import {header, pathOf, scanTopic} from '../../test/scans-in-memory.js';
import {evenTimes, gaussianSmooth} from '../signal/grid.js';
import {heldAt, interpolate} from '../signal/series.js';
import {hidesSideslip, sideslipOf} from './sources/pose-quality.js';

const STAMPED = 'geometry_msgs/msg/PoseStamped';
const posed = (x, y, yaw) => ({pose: {position: {x, y, z: 0}, orientation: quaternion(yaw)}});
const stampOf = ({header: {stamp}}) => stamp.sec - START + stamp.nanosec / 1e9;
const remove = (bag, ...names) => names.forEach(name => delete bag[name]);
const noiseOf = seed => {
  const random = seeded(seed);
  return () => 2 * (random() + random() + random() - 1.5);
};

/** The localiser's path with its noise smoothed away. */
const smooth = Object.fromEntries(
  ['x', 'y', 'yaw'].map(key => [key, {time: healthy.pose.time, value: gaussianSmooth(healthy.pose[key], 5)}]),
);
const smoothAt = at => ({x: interpolate(smooth.x, at), y: interpolate(smooth.y, at), yaw: interpolate(smooth.yaw, at)});

/** Dead reckoning along exact arcs at 20 Hz, with a random walk or a jitter on it. */
function deadReckoning(bag, {walk = 0, jitter = 0, seed = 1}) {
  const noise = noiseOf(seed);
  let [x, y, yaw] = [0, 0, 0];
  const messages = Array.from({length: 680}, (_, i) => {
    const step = (0.05 * heldAt(healthy.wheelSpeed.erpm, i / 20)) / 4614;
    const turn = (step * Math.tan(heldAt(healthy.steer, i / 20))) / 0.33;
    x += step * (Math.cos(yaw + turn / 2) + walk * noise());
    y += step * (Math.sin(yaw + turn / 2) + walk * noise());
    yaw += turn;
    return {
      at: i / 20,
      header: header(i / 20, 'map'),
      ...posed(x + jitter * noise(), y + jitter * noise(), yaw + jitter * noise()),
    };
  });
  bag['/car/car_pose'] = {type: STAMPED, messages};
}

/** A complementary filter: the wheels and the gyro, drawn slowly to the localiser. */
function blended(bag) {
  let [x, y, yaw] = [0, 0, 0];
  bag['/odometry/filtered'] = retyped(bag[IMU], STAMPED, (message, before) => {
    const at = stampOf(message);
    const [seconds, seen] = [at - stampOf(before), smoothAt(at)];
    const step = (seconds * interpolate(healthy.wheelSpeed.erpm, at)) / 4881;
    const pull = message === before ? 1 : seconds;
    yaw += seconds * interpolate(healthy.yawRate, at) + pull * (seen.yaw - yaw);
    x += step * Math.cos(yaw) + pull * (seen.x - x);
    y += step * Math.sin(yaw) + pull * (seen.y - y);
    return posed(x, y, yaw);
  });
}

const WEAK_POSES = {
  'dead reckoning that drifts': bag => deadReckoning(bag, {walk: 0.02}),
  'dead reckoning that jitters': bag => deadReckoning(bag, {jitter: 0.003}),
  'a pose that is blended with odometry': blended,
  'a pose at 1 Hz': bag => {
    const {messages} = retyped(bag[POSE], STAMPED, ({pose}) => pose);
    bag['/amcl_pose'] = {type: STAMPED, messages: messages.filter((_, i) => i % 40 === 0)};
  },
  'a pose with 10 cm of noise': bag => {
    const noise = noiseOf(1);
    bag['/uwb'] = retyped(bag[POSE], STAMPED, message => posed(...planar(message).map(value => value + 0.1 * noise())));
  },
  'track coordinates': bag => {
    let s = 0;
    bag['/frenet'] = retyped(bag[CORE], STAMPED, ({state, at}, before) =>
      posed((s += (state.speed / 4881) * (at - before.at)), 0.2 * Math.sin(at), 0),
    );
  },
  "another car's pose": bag =>
    (bag['/vicon/other'] = retyped(bag[POSE], STAMPED, ({at}) =>
      posed(2 * at, 2 * Math.sin(at), 0.8 * Math.atan(Math.cos(at))),
    )),
};

describe('a weak pose', () => {
  test.each(Object.entries(WEAK_POSES))('changes nothing beside a sound one: %s', async (_, add) => {
    const recording = await changed(add);
    expect(warnings(recording)).toEqual([]);
    expect(recording.pose).toEqual(healthy.pose);
  });

  test.each(Object.entries(WEAK_POSES))('is not used alone, and gets no other sensor blamed: %s', async (_, add) => {
    const recording = await changed(bag => (add(bag), remove(bag, POSE)));
    const none = await changed(bag => remove(bag, POSE));
    expect(recording.pose).toBeUndefined();
    expect(recording.yawRate).toEqual(none.yawRate);
    expect(recording.wheelSpeed).toEqual(none.wheelSpeed);
    const [finding, ...others] = recording.findings.filter(({severity}) => severity !== 'info');
    expect(others).toEqual([]);
    expect(finding.message).toMatch(/^\/(car\/car_pose|odometry\/filtered|amcl_pose|uwb|frenet|vicon\/other) /);
  });

  test('that hides the sideslip is told from one that shows it', () => {
    const poseAt = pathOf({seconds: 30, speed: at => 2.5 + Math.sin(0.7 * at), steer: at => 0.2 * Math.sin(at)});
    const time = evenTimes(0.1, 30, 0.025);
    const noise = noiseOf(1);
    const sideslip = hidden => {
      const cornering = at => ((2.5 + Math.sin(0.7 * at)) * (poseAt(at + 0.01).yaw - poseAt(at - 0.01).yaw)) / 0.02;
      const [x, y] = ['x', 'y'].map(key => time.map(at => poseAt(at)[key] + 0.005 * noise()));
      return sideslipOf({time, columns: [x, y, time.map(at => poseAt(at).yaw - hidden * cornering(at))]});
    };
    const [honest, again, hiding] = [0, 0, 0.006].map(sideslip);
    expect(honest.compliance).toBeCloseTo(0.01, 2.5);
    expect([hidesSideslip(hiding, honest), hidesSideslip(honest, hiding), hidesSideslip(again, honest)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('is known for dead reckoning under any small noise, with no gyro to compare', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(1000), fc.double({min: 0, max: 0.03, noNaN: true}), async (seed, walk) => {
        const reading = changed(bag => (deadReckoning(bag, {walk, seed}), remove(bag, POSE, IMU, ODOM)));
        await expect(reading).rejects.toMatchObject({code: 'dead-reckoned-odometry'});
      }),
      {seed: 1, numRuns: 12},
    ));

  test('is left out where the gyro and the wheels both outvote it', async () => {
    const recording = await changed(bag => {
      // The localiser loses its place and falls behind, smoothly.
      const lost = at => 10 + 0.4 * (at - 10);
      for (const message of within(bag[POSE], 10, 15))
        message.pose = posed(...Object.values(smoothAt(lost(message.at))));
    });
    expect(warnings(recording)).toContain('sensor-disagrees');
    expect(warnings(recording).filter(code => code.startsWith('gyro'))).toEqual([]);
    expect(recording.yawRate.time).toEqual(healthy.yawRate.time);
  });
});

describe('beside a localiser, the scans', () => {
  const scans = scanTopic(smoothAt, 34);

  test('are used, and leave the log known as the same one', async () => {
    const recording = await changed(bag => (bag['/scan'] = scans));
    expect(recording.pose.sensor).toBe('scan');
    expect(recording.mounts.pose.x).toBeCloseTo(0.27);
    expect(recording.fingerprint).toBe(healthy.fingerprint);
  });

  test.each([{scans: false}, {topics: {pose: POSE}}])('are left alone under %j', async options => {
    expect((await changed(bag => (bag['/scan'] = scans), options)).pose).toEqual(healthy.pose);
  });

  test('lose where they see too little, without a warning', async () => {
    const blank = message => (message.at > 15 ? {...message, ranges: message.ranges.map(() => Infinity)} : message);
    const recording = await changed(bag => (bag['/scan'] = {...scans, messages: scans.messages.map(blank)}));
    expect(recording.pose).toEqual(healthy.pose);
    expect(warnings(recording)).toEqual([]);
  });
});

describe("a pose's conventions come from its data", () => {
  const turnsAlike = recording => {
    const [found, clean] = [recording, healthy].map(({pose: {yaw}}) => yaw.map(angle => angle - yaw[0]));
    expect(Math.max(...found.map((angle, i) => Math.abs(angle - clean[i])))).toBeLessThan(1e-6);
  };

  test.each([
    ['y up', (x, y, s, c) => ({position: {x, y: 0.1, z: -y}, orientation: {x: 0, y: s, z: 0, w: c}})],
    ['x up', (x, y, s, c) => ({position: {x: 0.1, y: x, z: y}, orientation: {x: s, y: 0, z: 0, w: c}})],
    [
      'y up in millimetres',
      (x, y, s, c) => ({position: {x: 1000 * x, y: 100, z: -1000 * y}, orientation: {x: 0, y: s, z: 0, w: c}}),
    ],
    ['w first', (x, y, s, c) => ({position: {x, y, z: 0}, orientation: {x: c, y: 0, z: 0, w: s}})],
    ['y up and w first', (x, y, s, c) => ({position: {x, y: 0.1, z: -y}, orientation: {x: c, y: 0, z: s, w: 0}})],
    ['z down', (x, y, s, c) => ({position: {x, y: -y, z: 0}, orientation: {x: 0, y: 0, z: -s, w: c}})],
  ])('%s', async (_, convert) => {
    const recording = await changed(bag => {
      bag[POSE] = retyped(bag[POSE], STAMPED, message => {
        const [x, y, yaw] = planar(message);
        return {pose: convert(x, y, Math.sin(yaw / 2), Math.cos(yaw / 2))};
      });
    });
    turnsAlike(recording);
    expect(warnings(recording).filter(code => code !== 'units')).toEqual(['pose-orientation']);
    expect(recording.yawRate).toEqual(healthy.yawRate);
    expect(recording.steer).toEqual(healthy.steer);
  });

  test('an odometry that names no frame is not put at the laser when it moves as base_link does', async () => {
    const {mounts} = await changed(bag => {
      for (const message of bag[POSE].messages) {
        const [x, y, yaw] = planar(message);
        message.pose = posed(x - 0.27 * Math.cos(yaw), y - 0.27 * Math.sin(yaw), yaw);
      }
    });
    expect(mounts.pose).toBeUndefined();
  });

  test('GNSS gives positions in metres, and no sideslip', async () => {
    // One degree at 52° north is 111,267 m of latitude and 68,678 m of longitude.
    const {pose} = await changed(bag => {
      bag['/fix'] = retyped(bag[POSE], 'sensor_msgs/msg/NavSatFix', message => {
        const [x, y] = planar(message);
        return {status: {status: 2}, latitude: 52 + y / 111_267, longitude: 4 + x / 68_678};
      });
      remove(bag, POSE);
    });
    expect(pose.positionOnly).toBe(true);
    for (const key of ['x', 'y'])
      expect(pose[key][600] - pose[key][0]).toBeCloseTo(healthy.pose[key][600] - healthy.pose[key][0], 3);
  });

  test("a twist in the room's axes gives the forward speed", async () => {
    const {wheelSpeed} = await changed(bag => {
      for (const message of bag[ODOM].messages) {
        const [yaw, {linear}] = [planar(message)[2], message.twist.twist];
        Object.assign(linear, {x: linear.x * Math.cos(yaw), y: linear.x * Math.sin(yaw)});
      }
      remove(bag, CORE);
    });
    expect(wheelSpeed.speed.value[800]).toBeCloseTo(healthy.wheelSpeed.erpm.value[800] / 4614, 5);
  });
});

describe('wheel joints', () => {
  const name = ['front_left_wheel', 'front_right_wheel', 'back_left_wheel', 'back_right_wheel'];
  const displayed = bag => {
    let angle = 0;
    const slow = {messages: bag[CORE].messages.filter((_, i) => i % 4 === 0)};
    bag['/joint_states'] = retyped(slow, 'sensor_msgs/msg/JointState', ({state, at}, before) => {
      angle += (state.speed / 4881 / 0.05) * (at - before.at);
      return {name, velocity: [], position: name.map(() => Math.atan2(Math.sin(angle), Math.cos(angle)))};
    });
  };

  test('that are worked out from the ERPM lose to it', async () => {
    const recording = await changed(displayed);
    expect(recording.wheelSpeed).toEqual(healthy.wheelSpeed);
    expect(warnings(recording)).toEqual([]);
  });

  test('that are wrapped keep their speed past half a turn a message', async () => {
    const {wheelSpeed} = await changed(bag => (displayed(bag), remove(bag, CORE, ODOM)));
    expect(
      (0.05 * interpolate(wheelSpeed.wheels[0], 15)) / (interpolate(healthy.wheelSpeed.erpm, 15) / 4881),
    ).toBeCloseTo(1, 1);
  });

  test('with noise of their own win', async () => {
    const noise = noiseOf(1);
    const {wheelSpeed} = await changed(bag => {
      bag['/joint_states'] = retyped(bag[CORE], 'sensor_msgs/msg/JointState', ({state}) => ({
        name,
        velocity: name.map(() => state.speed / 244 + 0.1 * noise()),
      }));
    });
    expect(wheelSpeed.kind).toBe('encoders');
  });
});

describe('the steering command', () => {
  const bare = (topic, value) =>
    retyped(topic, 'std_msgs/msg/Float32', message => ({header: undefined, data: value(message)}));
  const state = bag => {
    bag['/car/state'] = retyped(bag[DRIVE], 'team_msgs/msg/State', ({drive, at}) => ({
      steer_angle: drive.steering_angle,
      wheels: {speeds: [0, interpolate(healthy.wheelSpeed.erpm, at) / 4881]},
      r: interpolate(healthy.yawRate, at),
      ...smoothAt(at),
    }));
    remove(bag, DRIVE, SERVO, ODOM);
  };

  test.each([
    ['/car/steering_command', []],
    ['/u1', ['steering-source']],
  ])('may be the bare number %s, among others', async (name, expected) => {
    const recording = await changed(bag => {
      bag[name] = bare(bag[DRIVE], ({drive}) => drive.steering_angle);
      bag['/throttle'] = bare(bag[DRIVE], ({drive}) => drive.speed / 8);
      bag['/rate'] = bare(bag[DRIVE], ({at}) => interpolate(healthy.yawRate, at));
      bag['/steering_trim'] = bare(bag[DRIVE], () => 0.02);
      remove(bag, DRIVE, SERVO);
    });
    expect(recording.steer.value).toEqual(healthy.steer.value);
    expect(warnings(recording)).toEqual(expected);
  });

  test('is not a bare number that only measures the turning', async () => {
    const reading = changed(bag => {
      bag['/rate'] = bare(bag[DRIVE], ({at}) => interpolate(healthy.yawRate, at));
      remove(bag, DRIVE, SERVO, ODOM);
    });
    await expect(reading).rejects.toThrow(/no steering command.*TOPIC\.FIELD/);
  });

  test('and every other signal may be a field of any message', async () => {
    const topics = {
      drive: '/car/state.steer_angle',
      wheels: 'car/state.wheels.speeds[1]',
      imu: '/car/state.r',
      pose: '/car/state.x,y,/car/state.yaw',
    };
    const recording = await changed(state, {topics});
    expect(recording.steer).toEqual(healthy.steer);
    expect(interpolate(recording.wheelSpeed.speed, 15)).toBeCloseTo(interpolate(healthy.wheelSpeed.erpm, 15) / 4881, 1);
    expect(distance(recording.yawRate, healthy.yawRate)).toBeLessThan(0.01);
    expect(distance(poseSeries(recording, 'x'), smooth.x)).toBeLessThan(0.01);
  });

  test.each([
    [
      '/car/state',
      /is a team_msgs\/msg\/State, which cannot be used directly as the steering command.*steer_angle, wheels\.speeds\[0\].*--drive-topic \/car\/state\.STEER/,
    ],
    ['/car/state.steer', /has no number at steer\. Its numeric fields are .*steer_angle/],
    ['/car/state.a"];process.exit()//', /has no number at a"/],
    [IMU, /is a sensor_msgs\/msg\/Imu, which cannot be used directly/],
  ])('named as %s is refused for what it is', async (drive, text) => {
    await expect(changed(state, {topics: {drive}})).rejects.toThrow(text);
  });

  test.each([
    ['sends zeros at 10 Hz', 0.1, () => ({steering_angle: 0, speed: 0})],
    ['sends zeros at 100 Hz', 0.01, () => ({steering_angle: 0, speed: 0})],
    ['steers its own way at 20 Hz', 0.05, at => ({steering_angle: 0.3 * Math.sin(at), speed: 5})],
  ])('is parted from a second publisher that %s', async (_, period, drive) => {
    const recording = await changed(bag => {
      const other = Array.from({length: 34 / period}, (_, i) => 0.003 + i * period).map(at => ({
        at,
        header: header(at),
        drive: drive(at),
      }));
      bag[DRIVE].messages = [...bag[DRIVE].messages, ...other].sort((a, b) => a.at - b.at);
      remove(bag, SERVO);
    });
    expect(warnings(recording)).toEqual(['several-publishers']);
    const driven = healthy.steer.time.filter(at => at > 3 && at < 32);
    expect(driven.filter(at => heldAt(recording.steer, at + 0.02) !== heldAt(healthy.steer, at + 0.02))).toHaveLength(
      0,
    );
  });

  test('is not read as degrees for what it asks while the car is parked', async () => {
    const recording = await changed(bag => {
      for (const {drive} of within(bag[DRIVE], 0, 1.2)) drive.steering_angle = 10;
      remove(bag, SERVO);
    });
    expect(heldAt(recording.steer, 15)).toBe(heldAt(healthy.steer, 15));
    expect(warnings(recording)).toEqual([]);
  });

  test('of one controller that chatters is not two publishers', async () => {
    const random = seeded(2);
    const recording = await changed(bag => {
      for (const {drive} of bag[DRIVE].messages) drive.steering_angle += random() < 0.5 ? 0.1 : -0.1;
      remove(bag, SERVO);
    });
    expect(warnings(recording)).toEqual([]);
  });

  test('is worked back from the odometry where nothing else has it', async () => {
    const recording = await changed(bag => remove(bag, DRIVE, SERVO));
    expect(warnings(recording)).toEqual(['steering-source']);
    expect(recording.driver.assumed_wheelbase).toBe(0.33);
    for (const at of [8, 25]) expect(heldAt(recording.steer, at) / heldAt(healthy.steer, at)).toBeCloseTo(1, 1);
  });

  test('is not worked back from an odometry that turns by the gyro', async () => {
    const reading = changed(bag => {
      for (const {twist, at} of bag[ODOM].messages) twist.twist.angular.z = interpolate(healthy.yawRate, at);
      remove(bag, DRIVE, SERVO);
    });
    await expect(reading).rejects.toThrow(/no steering command/);
  });
});

describe('stamps that come in bursts', () => {
  test.each([
    [0.1, 0.00015],
    [0.05, 0.0002],
    [0.25, 0],
  ])('every %f s, %f s apart, are spaced out again', async (every, apart) => {
    const recording = await changed(bag => {
      const read = at => Math.ceil(at / every) * every;
      restamp(bag[IMU], (at, i, all) => read(at) + apart * (i - all.findIndex(other => read(other) === read(at))));
      for (const message of bag[IMU].messages) message.at = stampOf(message) + 0.003;
    });
    expect(warnings(recording)).toEqual(['bursty-stamps']);
    const late = recording.yawRate.time.slice(0, -15).map((at, i) => at - healthy.yawRate.time[i]);
    expect(Math.max(...late) - Math.min(...late)).toBeLessThan(0.02);
    expect(Math.max(...late.map(Math.abs))).toBeLessThan(0.03);
  });
});

describe('a refusal names the real cause', () => {
  test('a dead IMU is to be mended, not recorded', async () => {
    const zero = {x: 0, y: 0, z: 0};
    const reading = changed(bag => {
      for (const message of bag[IMU].messages)
        Object.assign(message, {angular_velocity: zero, linear_acceleration: zero});
      remove(bag, POSE);
    });
    const {problem, remedy} = await reading.catch(refusal => refusal);
    expect(problem).toMatch(/gyro in \/sensors\/imu\/raw reads zero/);
    expect(remedy).toMatch(/^Check the sensor's cable.*Or record the laser scan or a localiser\.$/);
  });

  test('of two IMUs, the one that follows the car needs no flag', async () => {
    const noise = noiseOf(1);
    const recording = await changed(bag => {
      bag['/a_camera/imu'] = retyped(bag[IMU], bag[IMU].type, message => ({
        ...message,
        angular_velocity: {x: noise(), y: noise(), z: noise()},
      }));
      bag['/b/imu'] = bag[IMU];
      remove(bag, IMU);
    });
    expect(recording.yawRate).toEqual(healthy.yawRate);
  });
});
