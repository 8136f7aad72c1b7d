import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {logOptionsFrom} from '../src/commands/support/log-flags.js';
import {encodeMcap} from '../src/logs/write-mcap.js';
import {layeredOptions} from '../src/recording/read-options.js';
import {cli, fixture, scratch} from './support.js';

const skidpad = fixture('stock', 'skidpad.mcap');

describe('inspect', () => {
  test('says which topic serves as what, and what a fit could get', () => {
    const {status, stdout} = cli([
      'inspect',
      skidpad,
      '--json',
      '--exclude',
      '10:12',
      '--car',
      fixture('stock', 'session.yaml'),
    ]);
    const result = JSON.parse(stdout);
    const signal = name => result.signals.find(({signal}) => signal === name);
    expect(status).toBe(0);
    expect(result).toMatchObject({usable: true, excluded: [{from: 10, to: 12}], manoeuvres: [{manoeuvre: 'skidpad'}]});
    expect(result.topics).toContainEqual({
      name: '/drive',
      type: 'ackermann_msgs/msg/AckermannDriveStamped',
      count: 1364,
      rate: 39.9,
    });
    expect(signal('gyro')).toMatchObject({
      source: '/sensors/imu/raw',
      unit: 'deg/s',
      parked_noise: expect.closeTo(0.0013, 3),
    });
    expect(signal('accelerometer')).toMatchObject({unit: 'g', axes: 'forward +y, left -x, up +z'});
    expect(signal('pose')).toMatchObject({
      source: '/pf/pose/odom',
      latency: expect.closeTo(0.05, 1),
      latency_after: 'gyro',
    });
    expect(result.outlook.possible).toContain('c_alpha_f');
    expect(result.outlook.lacking).toContainEqual({needs: 'coastdown', parameters: ['roll_resist', 'drag_coeff']});
  });

  test('draws a log that a fit refuses, and keeps its names as text', async () => {
    const [log, page] = ['parked.mcap', 'page.html'].map(name => path.join(scratch(), name));
    const messages = Array.from({length: 50}, (_, i) => ({
      receivedAt: 100 + i / 10,
      message: {angular_velocity: {z: i % 3}},
    }));
    fs.writeFileSync(
      log,
      await encodeMcap({topics: [{name: '/<b>imu\u001B[2J', type: 'sensor_msgs/msg/Imu', messages}], simulated: true}),
    );
    const {status, stdout} = cli(['inspect', log, '--out', page]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/simulated[^]*error \[signal-missing\][^]*cannot be fitted/);
    expect(stdout).not.toContain('\u001B');
    const markup = fs.readFileSync(page, 'utf8');
    expect(markup).toMatch(/Raw signals[^]*class="plot"/);
    expect(markup).toContain('&lt;b&gt;imu');
    expect(markup).not.toContain('<b>imu');
    expect(cli(['inspect', log, '--out', log, '--force']).stderr).toContain('output-is-input');
  });

  test('shades a fault on the sensor that failed, and on no other of its topic', () => {
    const [log, page] = ['stuck.mcap', 'stuck.html'].map(name => path.join(scratch(), name));
    cli(['simulate', 'step-steer', '--fault', 'gyro:stale@8..12', '--out', log]);
    cli(['inspect', log, '--out', page]);
    const legends = [...fs.readFileSync(page, 'utf8').matchAll(/class="readout"><b>(.*?)<\/b>([^]*?)<\/ul>/g)];
    const shaded = name => legends.filter(([, , legend]) => legend.includes(name)).map(([, title]) => title);
    expect(shaded('Fault')).toEqual([expect.stringContaining('Gyro')]);
    expect(shaded('Left out of a fit')).toContainEqual(expect.stringContaining('Accelerometer'));
  });

  test('refuses what is no log', () => {
    const {status, stderr} = cli(['inspect', fixture('stock', 'truth.json')]);
    expect(status).toBe(2);
    expect(stderr).toContain('truth.json');
  });
});

describe('the flags that choose from a log', () => {
  test.each([
    ['5:20.5', 5, 20.5],
    ['5:', 5, Infinity],
    [':20', 0, 20],
    ['5s - 20s', 5, 20],
    ['5..20', 5, 20],
  ])('--trim %s', (trim, from, to) => expect(logOptionsFrom({trim})).toEqual({trim: {from, to}}));

  test.each([
    {trim: '20:5'},
    {trim: '5'},
    {trim: ':'},
    {trim: '5,5:7'},
    {trim: '1,5'},
    {column: ['pitch=p']},
    {column: ['x']},
  ])('%j is refused', flags => expect(() => logOptionsFrom(flags)).toThrow(/which is not/));

  test('lie over a session key by key', () => {
    const session = {columns: {x: 'a', y: 'b'}, topics: {imu: '/imu'}, exclude: [{from: 1, to: 2}]};
    const flags = logOptionsFrom({column: ['y=c=d'], 'pose-topic': '/pose', exclude: ['3:4']});
    expect(layeredOptions(session, flags)).toMatchObject({
      columns: {x: 'a', y: 'c=d'},
      topics: {imu: '/imu', pose: '/pose'},
      exclude: [
        {from: 1, to: 2},
        {from: 3, to: 4},
      ],
    });
  });
});
