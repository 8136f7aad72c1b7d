import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {healthy, warnings} from '../../test/logs-in-memory.js';
import {describeWithShared, shared} from '../../test/support.js';
import {loadSession} from '../documents/session.js';
import {MANOEUVRES} from '../domain/manoeuvre.js';
import {nodeHost} from '../node/host.js';
import {findSegments} from './manoeuvres/segments.js';
import {readRecording} from './read-recording.js';
import {requireManoeuvre} from './require-manoeuvre.js';

/** A car that does not slip, driven through parts of `[seconds, speed(t), steer(t), current]`. */
function driven(...parts) {
  const rows = parts.flatMap(([seconds, speed, steer, current = 5]) =>
    Array.from({length: 50 * seconds}, (_, i) => ({speed: speed(i / 50), steer: steer(i / 50), current})),
  );
  const series = value => ({time: Float64Array.from(rows, (_, i) => i / 50), value: Float64Array.from(rows, value)});
  const recording = {
    name: 'run',
    duration: rows.length / 50,
    excluded: [],
    steer: series(row => row.steer),
    wheelSpeed: {kind: 'speed', speed: series(row => row.speed)},
    yawRate: series(row => (row.speed * row.steer) / 0.33),
    motorCurrent: series(row => row.current),
  };
  return {...recording, segments: findSegments(recording)};
}

const accepts = recording =>
  MANOEUVRES.filter(name => {
    try {
      requireManoeuvre(recording, name);
      return true;
    } catch {
      return false;
    }
  });

describe('manoeuvres', () => {
  const PARTS = {
    skidpad: [12, () => 2, t => 0.25 + 0.015 * Math.sin(3 * t)],
    'step-steer': [12, () => 2, t => [-0.15, 0, 0.15, 0][Math.floor(t / 1.5) % 4]],
    'ramp-steer': [12, () => 2, t => -0.025 * t],
    laps: [12, t => 2 + Math.sin(t), t => 0.2 * Math.sin(1.7 * t)],
    launch: [2, t => 4 * t, () => 0, 40],
    coastdown: [6, t => 4 - 0.4 * t, () => 0, 0],
  };

  test('a car that holds its speed downhill coasts only when the motor is off', () => {
    expect(accepts(driven([6, t => 3 + 0.02 * t, () => 0, 0]))).toEqual(['coastdown']);
    expect(accepts(driven([6, t => 3 + 0.02 * t, () => 0, 5]))).not.toContain('coastdown');
  });

  test.each([
    ['skidpad', ['skidpad', 'circle-to-slip', 'laps']],
    ['step-steer', ['step-steer', 'laps']],
    ['ramp-steer', ['ramp-steer', 'circle-to-slip', 'laps']],
    ['laps', ['laps']],
    ['launch', ['launch']],
    ['coastdown', ['coastdown']],
  ])('%s is found, and serves as %j', (name, serves) => {
    const recording = driven(PARTS[name]);
    expect(recording.segments.map(({manoeuvre}) => manoeuvre)).toEqual([name]);
    expect(accepts(recording)).toEqual(serves);
  });

  test('are told apart with no stop between them', () => {
    const {segments} = driven(PARTS.skidpad, PARTS['step-steer'], PARTS['ramp-steer'], PARTS.laps);
    expect(segments.map(({manoeuvre}) => manoeuvre)).toEqual(['skidpad', 'step-steer', 'ramp-steer', 'laps']);
    segments.forEach(({from}, i) => expect(Math.abs(from - 12 * i)).toBeLessThan(1));
  });

  test('slowing under power is no coastdown', () => {
    const recording = driven([6, t => 4 - 0.4 * t, () => 0, -4]);
    expect(() => requireManoeuvre(recording, 'coastdown')).toThrow(/only straight driving/);
  });

  test('a mismatch is refused with what the log holds', () => {
    expect(() => requireManoeuvre(healthy, 'launch')).toThrow(
      /contains no launch.*It contains skidpad at 2\.\d to 32\.\d s.*Fit it as skidpad/,
    );
  });
});

describeWithShared('logs that others wrote', () => {
  test.each([
    ['proving-ground/stock'],
    ['proving-ground/encoder'],
    ['slipx-format/selftest'],
    ['real/delft'],
    ['real/zurich'],
  ])('each of %s is healthy and holds its role', async folder => {
    const session = loadSession(nodeHost, shared(folder, 'session.yaml'));
    for (const {path, role} of session.manoeuvres) {
      const recording = await readRecording(nodeHost, path, session);
      expect(warnings(recording), path).toEqual([]);
      expect(accepts(recording), path).toContain(role);
    }
  });

  test('one long recording falls into its manoeuvres', async () => {
    const recording = await readRecording(nodeHost, shared('proving-ground', 'stock', 'everything.mcap'));
    const names = ['skidpad', 'coastdown', 'launch', 'step-steer', 'ramp-steer', 'circle-to-slip'];
    expect(recording.segments.map(({manoeuvre}) => manoeuvre)).toEqual(names);
    expect(recording.pose.jumps).toHaveLength(5);
    expect(warnings(recording)).toEqual([]);
  });

  test('each faulty log gives its finding, and no other', async () => {
    const expected = JSON.parse(fs.readFileSync(shared('proving-ground', 'faults', 'expected.json'), 'utf8'));
    for (const [name, {outcome, finding}] of Object.entries(expected)) {
      const reading = readRecording(nodeHost, shared('proving-ground', 'faults', name));
      if (outcome === 'refuse') await expect(reading).rejects.toMatchObject({code: finding});
      else
        expect(
          warnings(await reading).filter(code => code !== 'out-of-order'),
          name,
        ).toEqual(finding ? [finding] : []);
    }
  });

  test('the fingerprint survives the container', async () => {
    for (const name of ['plotjuggler.csv', 'ros1-lz4.bag', 'rosbag2-db3-humble']) {
      expect((await readRecording(nodeHost, shared('proving-ground', 'containers', name))).fingerprint).toBe(
        healthy.fingerprint,
      );
    }
  });
});
