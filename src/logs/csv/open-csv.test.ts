import {describe, expect, test} from 'vitest';
import {save} from '../../../test/logs/support.js';
import {describeWithShared, shared} from '../../../test/support.js';
import {nodeHost} from '../../node/host.js';
import {openLog} from '../open-log.js';
import {parseHeader} from './units.js';

async function table(text, names = ['time', 'x']) {
  const log = await openLog(nodeHost, save(text));
  const {values, findings} = await log.read(names.map(name => log.columns.find(column => column.name === name)));
  return {values: values.map(column => [...column]), codes: findings.map(({code}) => code)};
}

const CLEAN = 'time,x\n0.5,-1.25\n1,1234.5\n';
const utf16 = text => Buffer.from(text, 'utf16le');

describe('a file as people save it', () => {
  test.each([
    ['a byte-order mark and Windows line ends', '\ufefftime,x\r\n0.5,-1.25\r\n1,1234.5'],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', utf16(`\ufeff${CLEAN.replaceAll(',', '\t')}`)],
    ['UTF-16, big-endian with no mark', utf16(CLEAN).swap16()],
    ['Windows-1252', Buffer.from('time [µs];x\n500000;-1,25\n1000000;1234,5\n', 'latin1')],
    ['semicolons and thousands points', 'sep=;\ntime;x\n0,5;-1,25\n1;1.234,5\n'],
    ['quoted decimal commas', 'time,x\n"0,5","-1,25"\n1,"1 234,5"\n'],
    ['thousands commas and accountants’ minus', 'time,x\n0.5,(1.25)\n1,"1,234.5"\n'],
    ['titles and blank rows', 'Skidpad, left\nRun,3\n,\n\ntime,x,note\n\n0.5,-1.25,a\n,,\n1,1234.5,b\n'],
    ['group names over the header', 'clock,pose\ntime,x\n0.5,-1.25\n1,1234.5\n'],
    ['comments', `# start:,"[3.6, 6.2]"\n#\n${CLEAN}# done\n`],
    ['a header as NumPy writes it', '# time x\n5e-01 -1.25e+00\n1   1234.5\n'],
    ['capitals and spaces', ' TIME , "X" \n 0.5 , −1.25\n1, 1234.5\n'],
    ['units in the header', 'Time (ms),x [mm]\n500,-1250\n1000,1234500\n'],
    ['a row of units', 'time,x\n[ms],[cm]\n500,-125\n1000,123450\n'],
    ['an index column and a trailing delimiter', ',time,x,\n0,0.5,-1.25,\n1,1,1234.5,\n'],
    ['text with delimiters and line breaks', 'note,time,x\n"a,\n""b""",0.5,-1.25\n5" tyre,1,1234.5\n'],
    ['numbered columns', 'time,x,y,z,0,1,2,3,4\n0.5,-1.25,0,0,1,1,1,1,1\n1,1234.5,0,0,1,1,1,1,1\n'],
    ['a row of dashes for units', 'time,x\n-,-\n0.5,-1.25\n1,1234.5\n'],
    ['a repeated header', 'time,x\n0.5,-1.25\ntime,x\n1,1234.5\n'],
  ])('reads the same with %s', async (_, text) => {
    expect(await table(text)).toEqual({
      values: [
        [0.5, 1],
        [-1.25, 1234.5],
      ],
      codes: [],
    });
  });

  test('reads a line end that falls between two blocks as one', async () => {
    const start = 'time,x\r\n#';
    const text = `${start.padEnd(256 * 1024 - 1)}\r\n1,2\r\n2,oops\r\n`;
    await expect(table(text)).rejects.toThrow('"oops" on line 4');
  });

  test('reads what is missing as NaN, never as zero', async () => {
    const {values} = await table('x,time\n,1\n ,2\nnan,3\nN/A,4\n#DIV/0!,5\ninf,6\n0.0,7\n');
    expect(values).toEqual([
      [1, 2, 3, 4, 5, 6, 7],
      [NaN, NaN, NaN, NaN, NaN, NaN, 0],
    ]);
  });

  test('settles 1,234 by the rest of the file', async () => {
    expect((await table('time;x\n0,5;1,234\n')).values[1]).toEqual([1.234]);
    expect((await table('time;x\n0.5;1,234\n')).values[1]).toEqual([1234]);
    expect((await table('time;x\n0,5;1.234\n')).values[1]).toEqual([1234]);
  });

  test.each([
    ['a total', `${CLEAN}Total,1233.25\n`, 'csv-rows-skipped'],
    ['a last line cut short', `${CLEAN}1.5`, 'truncated'],
    ['an unknown unit', CLEAN.replace('x', 'x [yd]'), 'csv-unit'],
  ])('reports %s', async (_, text, code) => {
    const log = await openLog(nodeHost, save(text));
    const {values, findings} = await log.read(log.columns);
    expect([[...values[1]], findings.map(finding => finding.code)]).toEqual([[-1.25, 1234.5], [code]]);
  });
});

describe('date-times', () => {
  const noon = Date.UTC(2026, 0, 31, 12) / 1000;
  const times = async (...cells) => (await table(`time;x\n${cells.map(cell => `${cell};1\n`).join('')}`)).values[0];

  test.each([
    '2026-01-31T12:00:00.25Z',
    '2026-01-31 13:00:00.250+01:00',
    '2026/01/31 12:00:00,25',
    '31.01.2026 12:00:00,25',
    '31/01/2026 12:00:00.25',
    '1/31/26 12:00:00.25 PM',
    '31 Jan 2026 12:00:00.25',
    'January 31, 2026 12:00:00.25',
  ])('reads %s', async cell => expect(await times(cell)).toEqual([noon + 0.25]));

  test('follows a clock past midnight and past the hour', async () => {
    expect(await times('23:59:59.5', '00:00:00.5')).toEqual([86399.5, 86400.5]);
    expect(await times('59:59.5', '00:00.5')).toEqual([3599.5, 3600.5]);
  });

  test("reads a spreadsheet's serial dates, but not seconds that look like them", async () => {
    const [first, second] = await times(46053.5, 46053.5 + 0.02 / 86400);
    expect([first, second - first]).toEqual([noon, expect.closeTo(0.02, 5)]);
    expect(await times(46053.5, 46053.52)).toEqual([46053.5, 46053.52]);
  });

  test('accepts an unclear order of day and month only while the intervals do not depend on it', async () => {
    expect((await table('time,x\n01/02/2026 12:00:00,1\n01/02/2026 12:00:01,1\n')).codes).toEqual(['csv-dates']);
    await expect(times('01/02/2026 23:59:59', '02/02/2026 00:00:00')).rejects.toThrow(
      '"02/02/2026 00:00:00" on line 3',
    );
  });
});

test.each([
  ['a number with two readings', 'time;x\n1;1,234\n', 'csv-ambiguous', '"1,234" on line 2'],
  ['mixed decimal marks', 'time;x\n1;0,5\n2;0.5\n3;1.234\n', 'csv-ambiguous', '"1.234" on line 4'],
  ['two units for a column', 'time,x [mm]\ns,m\n1,2\n', 'csv-ambiguous', 'in mm, but in m on line 2'],
  ['a word for a number', 'time,x\n1,2\n2,about 3\n', 'csv-bad-value', '"about 3" on line 3'],
  ['unquoted decimal commas', 'time,x\n0,5,1,5\n', 'csv-bad-row', '4 cells on line 2'],
  ['a second table', `${CLEAN}x,time\n1,2\n`, 'csv-bad-row', 'line 4'],
  ['no rows', 'time,x,y\n', 'empty-log', 'no rows'],
  ['too many columns', `${'a,'.repeat(20000)}a\n${'1,'.repeat(20000)}1\n`, 'limit-exceeded', '20001'],
  ['an endless line', 'a,'.repeat(3e6), 'limit-exceeded', 'line 1'],
])('refuses %s', async (_, text, code, place) => {
  await expect(table(text)).rejects.toMatchObject({code, problem: expect.stringContaining(place)});
});

test.each([
  ['Yaw [°]', 'yaw', 'deg'],
  ['yaw_rate_deg_s', 'yaw_rate', 'deg/s'],
  ['speed in km/h', 'speed', 'km/h'],
  ['ay (m/s²)', 'ay', 'm/s2'],
  ['time_ms', 'time', 'ms'],
  ['speed_ms', 'speed_ms', undefined],
  ['W (IMU)', 'w (imu)', undefined],
  ['velocity[1]', 'velocity[1]', undefined],
])('reads the header %s', (header, name, unit) => expect(parseHeader(header)).toEqual({header, name, unit}));

describeWithShared('real CSV logs', () => {
  test("finds Zurich's columns under its comments, and does not take them for a mark of simulation", async () => {
    const log = await openLog(nodeHost, shared('real', 'zurich', 'laps-1.csv'));
    const {values, findings} = await log.read(log.columns.slice(0, 2));
    expect([log.columns.length, log.simulated, findings]).toEqual([285, false, []]);
    expect([values[0].length, values[1][0]]).toEqual([1524, 1.516176700592041]);
  });
});
