import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {openLog} from '../src/logs/open-log.js';
import {nodeHost} from '../src/node/host.js';
import {simulateLog} from '../src/workflows/simulate.js';
import {cli, scratch} from './support.js';

describe('slipx-id simulate', () => {
  const folder = scratch();
  const manoeuvre = path.join(folder, 'turn.yaml');
  fs.writeFileSync(manoeuvre, 'runs:\n- steps:\n  - {seconds: 2, steer: 0.2, speed: {ramp: 2}}\n');
  const written = async (name, options = {}) => {
    await simulateLog({manoeuvre, out: path.join(folder, name), ...options});
    return fs.readFileSync(path.join(folder, name));
  };

  it('writes the stock topics in a log that says it is simulated', async () => {
    const out = path.join(folder, 'cli.mcap');
    const {status, stdout} = cli(['simulate', '--set', 'IMU.rate=100', manoeuvre, '--out', out, '--json']);
    expect(status).toBe(0);
    const {simulated, seconds, settings} = JSON.parse(stdout);
    expect([simulated, settings['imu.rate']]).toEqual([true, 100]);
    const contents = await (await openLog(nodeHost, out)).read(() => undefined);
    expect(contents.simulated).toBe(true);
    const counts = Object.fromEntries(contents.topics.map(({name, count}) => [name, count]));
    expect(Object.keys(counts).sort().join(' ')).toBe(
      '/drive /ground_truth/setup /ground_truth/state /odom /pf/pose/odom /sensors/core /sensors/imu/raw /sensors/servo_position_command /tf_static',
    );
    expect(counts['/sensors/imu/raw'] / seconds).toBeCloseTo(100, 0);
  });

  it('gives the same bytes for a seed, and others for another', async () => {
    const first = await written('a.mcap');
    expect(first.equals(await written('b.mcap'))).toBe(true);
    expect(first.equals(await written('c.mcap', {seed: 2}))).toBe(false);
  });

  it('writes a CSV that says it is simulated', async () => {
    expect(String(await written('a.csv'))).toMatch(
      /^# simulated\ntime,steer,speed,motor_current,yaw_rate,ax,ay,x,y,yaw,truth_x/,
    );
  });

  it.each([
    [{manoeuvre: 'skidpat'}, /Did you mean skidpad/],
    [{settings: {'imu.rat': 1}}, /Did you mean imu.rate/],
    [{settings: {'car.mass': '3740'}}, /must be 0.5 to 15/],
    [{faults: ['gyro:zero@500']}, /the log ends at/],
    [{out: path.join(folder, 'refused.bag')}, /\.mcap or \.csv/],
  ])('refuses %j and writes nothing', async (options, message) => {
    await expect(written('refused.mcap', options)).rejects.toThrow(message);
    expect(fs.readdirSync(folder).filter(name => name.includes('refused'))).toEqual([]);
  });

  it('refuses a ballast in grams, and writes nothing', () => {
    const out = path.join(folder, 'refused.mcap');
    const {status, stderr} = cli(['simulate', manoeuvre, '--ballast', '800', '--out', out]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/\[usage\].*--ballast.*0 to 10 kg/s)]);
    expect(fs.existsSync(out)).toBe(false);
  });

  it('exits 2 when it refuses', () => {
    expect(cli(['simulate', 'skidpad', '--set', 'imu.rate'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('gives no value'),
    });
  });
});
