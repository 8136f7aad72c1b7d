import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {corridor, HOKUYO, legsAt, RPLIDAR} from '../../../scripts/simulated-scans.mjs';
import {covers, messageLog, quaternion, read, warnings} from '../../../test/logs-in-memory.js';
import {MOUNT, mountedAt, scanBag, stepErrors, WEAVE} from '../../../test/scans-in-memory.js';
import {withJobs} from '../../host/host.js';
import {nodeHost} from '../../node/host.js';
import {poseMotion} from '../cells.js';
import {examine} from '../examine.js';

async function matched(driving, options, change = () => {}, hints = {}) {
  const {bag, poseAt} = scanBag(driving, options);
  change(bag);
  const recording = await read(messageLog(bag), hints);
  return {recording, errors: stepErrors(recording.pose, poseAt)};
}

/** A rear axle that slips 0.03 rad moves 20 mm sideways in such a step, so a bias of 0.5 mm is 2.5% of its stiffness. */
function expectTrue({along, across, turn, outwards, share}, times = 1) {
  expect(share).toBeGreaterThan(0.9);
  expect(Math.max(along, across)).toBeLessThan(times * 0.004);
  expect(turn).toBeLessThan(times * 0.0015);
  expect(Math.abs(outwards)).toBeLessThan(times * 0.0005);
}

describe('scans and commands alone', () => {
  test('give the motion, and no warning', async () => {
    const {recording, errors} = await matched(WEAVE);
    expectTrue(errors);
    expect(warnings(recording)).toEqual([]);
    expect(recording.pose).toMatchObject({sensor: 'scan', jumps: []});
  });

  test('give the motion among any boxes, at any speed and turn', () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({min: 1, max: 1000}),
        fc.integer({min: 1, max: 6}),
        fc.integer({min: -8, max: 8}),
        async (seed, speed, cornering) => {
          const steer = Math.atan((0.33 * cornering) / Math.max(speed, 2.5) ** 2);
          expectTrue((await matched({seconds: 2, speed: () => speed, steer: () => steer}, {seed})).errors, 2);
        },
      ),
      {seed: 1, numRuns: 10},
    ));

  test.each([
    ['clockwise', RPLIDAR],
    ['anticlockwise', {...RPLIDAR, fired: place => place}],
    ['from the middle of its list', {...RPLIDAR, fired: place => (place < 0.5 ? 0.5 - place : 1.5 - place)}],
    ['not at all, in a simulator', {...RPLIDAR, fired: () => 0.5}],
  ])('from a slow scanner that sweeps %s', async (_, device) => {
    expectTrue((await matched(WEAVE, {device})).errors, 2.5);
  });

  test('from a slow scanner that flicks from lock to lock at 4 rad/s', async () => {
    const flicks = {seconds: 6, speed: () => 2.5, steer: at => 0.48 * Math.tanh(3 * Math.sin(2.5 * at))};
    expectTrue((await matched(flicks, {device: RPLIDAR})).errors, 4);
  });

  test('from beams that are listed backwards', async () => {
    const {errors} = await matched(WEAVE, {device: {...HOKUYO, fired: place => 1 - place}}, bag => {
      for (const scan of bag['/scan'].messages) {
        Object.assign(scan, {
          angle_min: scan.angle_max,
          angle_max: scan.angle_min,
          angle_increment: -scan.angle_increment,
        });
        scan.ranges.reverse();
      }
    });
    expectTrue(errors);
  });

  test("past people, and the car's own mast", async () => {
    const extra = (at, {x, y, yaw}) => {
      const [mastX, mastY] = [x + 0.3 * Math.cos(yaw + 2.1), y + 0.3 * Math.sin(yaw + 2.1)];
      return [
        ...legsAt(x + 1.5, y + 1),
        ...legsAt(1.2 * at, -1.5),
        ...legsAt(5, 4 - at),
        [mastX - 0.04, mastY, mastX + 0.04, mastY + 0.04],
      ];
    };
    expectTrue((await matched(WEAVE, {extra})).errors);
  });

  test('are the same on any number of threads', async () => {
    // The same run there and back makes the log long enough for a second thread.
    const {bag} = scanBag({...WEAVE, seconds: 4}, {device: {...HOKUYO, beams: 271}});
    const scans = bag['/scan'].messages;
    const there = [...scans, ...scans.toReversed()];
    bag['/scan'].messages = Array.from({length: 4000}, (_, i) => ({
      ...there[i % there.length],
      at: i / 40,
      header: {},
    }));
    const [one, two] = await Promise.all(
      [1, 2].map(jobs => examine(withJobs(nodeHost, jobs), messageLog(bag), 'run', {})),
    );
    expect(one.logged.pose.time.length).toBe(4000);
    expect(two.logged.pose).toEqual(one.logged.pose);
  });

  test('tell one run from another with the same commands', async () => {
    const [first, second] = await Promise.all(
      [1, 1.02].map(k => matched({...WEAVE, seconds: 3, speed: at => k * WEAVE.speed(at)})),
    );
    expect(first.recording.fingerprint).not.toBe(second.recording.fingerprint);
  });
});

describe("the scanner's mount", () => {
  const upsideDown = {device: {...HOKUYO, upsideDown: true}};

  test.each([
    ['turned round', {turned: Math.PI}, quaternion(Math.PI)],
    ['upside down', upsideDown, {x: 1, y: 0, z: 0, w: 0}],
    ['upside down and turned', {...upsideDown, turned: 1}, {x: Math.cos(0.5), y: Math.sin(0.5), z: 0, w: 0}],
  ])('comes from /tf_static: %s', async (_, options, rotation) => {
    const {recording, errors} = await matched(WEAVE, options, bag => (bag['/tf_static'] = mountedAt(rotation)));
    expectTrue(errors);
    expect(warnings(recording)).toEqual([]);
    expect(recording.mounts.pose).toEqual({x: expect.closeTo(MOUNT), y: expect.closeTo(0)});
  });

  test.each([
    ['turned round', {turned: Math.PI}],
    ['turned to the side', {turned: Math.PI / 2}],
    ['upside down', upsideDown],
  ])('is found from the motion without it: %s', async (_, options) => {
    const {recording, errors} = await matched(WEAVE, options);
    expectTrue(errors);
    expect(warnings(recording)).toEqual(['pose-orientation']);
  });

  test("is the session's where it gives one", async () => {
    const mounts = {scan: {x: 0.2, y: 0}, pose: {x: 0, y: 0}};
    expect((await matched({...WEAVE, seconds: 2}, {}, () => {}, {mounts})).recording.mounts.pose).toEqual(mounts.scan);
  });
});

describe('a bare corridor', () => {
  const down = {seconds: 6, speed: () => 2, steer: at => 0.08 * Math.cos(2 * at)};
  const walls = () => corridor(3);

  test.each([
    ['empty', () => []],
    ['with someone walking ahead', at => legsAt(3 + 1.5 * at, -0.8)],
  ])('gives no speed, and the refusal says why: %s', async (_, extra) => {
    const {bag} = scanBag(down, {walls, extra});
    await expect(read(messageLog(bag))).rejects.toMatchObject({
      code: 'scan-degenerate',
      message: expect.stringMatching(/parallel walls.*corners/),
    });
  });

  test('is blind along its length, until its end comes into view', async () => {
    const device = {...HOKUYO, reach: 8};
    const {recording} = await matched(down, {device, walls, extra: () => [[14, -1.5, 14, 1.5]]});
    const {pose, findings} = recording;
    expect(covers(findings.find(({code}) => code === 'scan-degenerate').spans, 0.1, 2.7)).toBe(true);
    expect(warnings(recording)).toEqual(['scan-degenerate']);
    for (const direction of pose.blind.value) expect(Math.abs(Math.sin(direction))).toBeLessThan(0.01);
    const {forward, yawRate} = poseMotion({...pose, columns: [pose.x, pose.y, pose.yaw]}, 120);
    expect(forward[30]).toBeNaN();
    expect(yawRate[30]).toBeCloseTo((2 * Math.tan(down.steer(1.5))) / 0.33, 1);
    for (const speed of forward.subarray(75, 115)) expect(speed).toBeCloseTo(2, 1);
  });
});

describe('scans that cannot be used', () => {
  const during = (bag, from, to) => bag['/scan'].messages.filter(({at}) => at > from && at < to);

  test('are a gap that no motion crosses', async () => {
    const {recording, errors} = await matched(WEAVE, {}, bag =>
      during(bag, 2, 3.5).forEach(({ranges}) => ranges.fill(NaN)),
    );
    expect(recording.pose.jumps).toEqual([expect.closeTo(2.75, 1)]);
    expect(warnings(recording)).toEqual(['scan-degenerate']);
    expectTrue({...errors, share: 1});
  });

  test.each([
    [/more than 10000 beams/, scan => (scan.ranges = new Float32Array(10_001))],
    [/fewer than 20 beams/, scan => (scan.ranges = [])],
    [/angles that do not form one sweep/, scan => (scan.angle_increment = NaN)],
  ])('are passed over: %s', async (text, spoil) => {
    const {recording, errors} = await matched(WEAVE, {}, bag => during(bag, 3, 3.05).forEach(spoil));
    expect(recording.findings.find(({code}) => code === 'scan-unusable').message).toMatch(text);
    expectTrue(errors);
  });

  test('are named in the refusal, and so is the flag that turned them off', async () => {
    const {bag} = scanBag({...WEAVE, seconds: 2});
    await expect(read(messageLog(bag), {scans: false})).rejects.toThrow(/Leave out --no-scans/);
    during(bag, -1, 9).forEach(({ranges}) => ranges.fill(65.533));
    await expect(read(messageLog(bag))).rejects.toThrow(/\/scan shows too few objects.*corners/);
  });
});
