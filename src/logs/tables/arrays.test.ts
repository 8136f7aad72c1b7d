// The files are those that pandas and NumPy wrote in test/logs/make-files.py.
import {expect, test} from 'vitest';
import {counting, save, saveFolder, stored} from '../../../test/logs/support.js';
import {nodeHost} from '../../node/host.js';
import {openLog} from '../open-log.js';

async function columnsOf(bytes, path = save(bytes)) {
  const log = await openLog(nodeHost, path);
  const {values} = await log.read(log.columns.map(column => ({...column, asLabels: column.isText})));
  return Object.fromEntries(log.columns.map(({header}, i) => [header, [...values[i]]]));
}

const time = counting(8);
const negated = time.map(at => -at);

test.each(['snappy', 'zstd'])('Parquet under %s keeps its index, units, gaps and labels', async codec => {
  expect(await columnsOf(stored(`${codec}.parquet`))).toEqual({
    '': time.map(at => expect.closeTo(1790000000 + at, 5)),
    'steer [deg]': time.map((_, i) => (i === 2 ? NaN : expect.closeTo((i * Math.PI) / 180, 9))),
    erpm: [...time.keys()],
    run: [0, 0, 0, 0, 1, 1, 1, 1],
  });
});

test('an .npz gives each array, and each axis of a position', async () => {
  expect(await columnsOf(stored('arrays.npz'))).toEqual({t: time, position_x: time, position_y: negated});
});

test('an .npz with two rates keeps both in a folder of tables', async () => {
  const folder = saveFolder({'a.npz': stored('two-rates.npz'), 'b.npz': stored('matrix.npz')});
  expect(await columnsOf('', folder)).toEqual({t: time, t_slow: [0, 0.5, 1, 1.5], time, steer: negated});
});

test('an .npz names a matrix by its list of headers', async () => {
  expect(await columnsOf(stored('matrix.npz'))).toEqual({time, steer: negated});
});

test.each([
  ['log.pkl', 'to_parquet'],
  ['objects.npz', 'numpy.savez'],
])('%s is not unpickled', async (name, remedy) => {
  await expect(columnsOf(stored(name))).rejects.toMatchObject({
    code: 'not-a-log',
    remedy: expect.stringContaining(remedy),
  });
});

test.each(['snappy.parquet', 'arrays.npz'])('%s that is cut short is refused', async name => {
  await expect(columnsOf(stored(name).subarray(0, 300))).rejects.toMatchObject({code: 'not-a-log'});
});
