import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {openLog} from '../src/logs/open-log.js';
import {nodeHost} from '../src/node/host.js';
import {readInputs} from '../src/replay/read-inputs.js';
import {replayFile} from '../src/workflows/replay.js';
import {fittedCar, identified, writtenCar} from './fitted-car.js';
import {cli, scratch} from './support.js';

const ROWS = Array.from({length: 60}, (_, i) => [i / 20, i < 10 ? 0 : 0.5, i < 40 ? 1 : 1 - (i - 40) / 8]);
const PLAIN = ['time,steer,speed', ...ROWS].join('\n');

function saved(text) {
  const file = path.join(scratch(), 'inputs.csv');
  fs.writeFileSync(file, text);
  return file;
}

describe('slipx-id replay', () => {
  let car;
  const inputs = saved(PLAIN);
  const out = name => path.join(path.dirname(inputs), name);
  beforeAll(async () => {
    car = await writtenCar(fittedCar({estimates: {steer_gain: identified(0.2, 0.01)}}));
  });

  it('writes a row for each input row, through the calibration, and is open about reversing', () => {
    const {status, stdout, stderr} = cli(['replay', car, inputs, '--out', out('trace.csv')]);
    const [header, ...rows] = fs
      .readFileSync(out('trace.csv'), 'utf8')
      .trim()
      .split('\n')
      .map(line => line.split(','));
    const column = name => rows.map(row => row[header.indexOf(name)]);
    expect([status, stdout.split(' ')[0]]).toEqual([0, 'IDENTIFIED']);
    expect(column('time').map(Number)).toEqual(ROWS.map(([time]) => time));
    expect(Number(column('yaw_rate')[30])).toBeCloseTo(Math.tan(0.1) / 0.33, 1.7);
    expect([column('yaw_rate')[59], column('regime')[59]]).toEqual(['NaN', 'reversing']);
    expect(stderr).toContain('[reversing]');
  });

  it('writes a bag that says it is simulated, and a picture with the label and the same hash', async () => {
    const result = JSON.parse(cli(['replay', car, inputs, '--out', out('trace.mcap'), '--json']).stdout);
    const poses = [];
    const contents = await (
      await openLog(nodeHost, out('trace.mcap'))
    ).read(({name}) =>
      name === '/replay/pose'
        ? {fields: ['pose.position.x'], onMessage: (_, {pose}) => poses.push(pose.position.x)}
        : undefined,
    );
    expect([contents.simulated, poses.length]).toEqual([true, 60]);
    expect(poses[10]).toBeCloseTo(0.5, 3);

    expect(cli(['replay', car, inputs, '--out', out('trace.SVG')]).status).toBe(0);
    const picture = fs.readFileSync(out('trace.SVG'), 'utf8');
    for (const text of [result.trajectory_hash, 'identified', '<animate']) expect(picture).toContain(text);
  });

  it('refuses L3, an unknown format, an existing trace and its own input, and writes nothing', async () => {
    const cwd = scratch();
    const refused = cli(['replay', car, inputs, '--tier', 'L3'], {cwd});
    expect(refused).toMatchObject({status: 2, stderr: expect.stringContaining('no tier L3')});
    const replayTo = (file, force) => replayFile({car, inputs, tier: 'L2', out: file, force});
    await expect(replayTo(path.join(cwd, 'trace.xlsx'))).rejects.toThrow('.csv or .mcap or .svg');
    await expect(replayTo(saved('mine'))).rejects.toThrow('--force');
    await expect(replayTo(inputs, true)).rejects.toThrow('is an input');
    expect([fs.readdirSync(cwd), fs.readFileSync(inputs, 'utf8')]).toEqual([[], PLAIN]);
  });
});

describe("a replay's inputs", () => {
  it('read the same as a spreadsheet saves them', async () => {
    const rows = ROWS.map(([time, steer, speed]) =>
      [speed * 100, Math.round(time * 1000), steer].join(';').replaceAll('.', ','),
    );
    const other = await readInputs(
      nodeHost,
      saved(`\uFEFF Speed [cm/s];Time (ms);STEER\r\n${rows.join('\r\n')}\r\n\r\n`),
    );
    const near = values => [...values].map(value => expect.closeTo(value, 9));
    expect([...other.time]).toEqual(near(ROWS.map(row => row[0])));
    expect([...other.steer.value]).toEqual(near(ROWS.map(row => row[1])));
    expect([...other.speed.value]).toEqual(near(ROWS.map(row => row[2])));
  });

  it('keep a row with a repeated time or an empty cell', async () => {
    const {time, steer, speed, findings} = await readInputs(
      nodeHost,
      saved('time,steer,speed\n0,0.1,1\n1,0.2,\n1,0.3,\n2,0.3,2\n'),
    );
    expect([[...time], [...steer.value], [...speed.time]]).toEqual([
      [0, 1, 1, 2],
      [0.1, 0.3, 0.3],
      [0, 2],
    ]);
    expect(findings).toContainEqual(
      expect.objectContaining({message: expect.stringMatching(/2 of 4 rows have no speed/)}),
    );
  });

  it.each([
    ['time,steer,rpm\n0,0,1\n1,0,1', /no speed column; it has time, steer, rpm/],
    ['time,steer,speed\n0,0,1\n2,0,1\n1,0,1', /row 3 goes back from 2 s to 1 s/],
    ['time,steer,speed\n0,0,1\n60000,0,1', /time \(ms\)/],
    ['time,steer,speed\n0,0,4614\n1,0,1', /speed of 4610/],
    ['time,steer,speed (rpm)\n0,0,1\n1,0,1', /in rpm, where m\/s/],
  ])('are refused in %j', async (text, message) => {
    await expect(readInputs(nodeHost, saved(text))).rejects.toThrow(message);
  });
});
