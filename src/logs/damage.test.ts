import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import xxhash from 'xxhash-wasm';
import {
  cdr,
  counting,
  float64,
  mcapOf,
  packZstd,
  readAll,
  ros1BagOf,
  saveFolder,
  stored,
  uint32,
  valuesIn,
  zstdChunks,
} from '../../test/logs/support.js';
import {describeWithShared, shared} from '../../test/support.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {openLog} from './open-log.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 60);
const check = (property, numRuns = RUNS) => fc.assert(property, {seed: 5, numRuns, endOnFailure: true});
const places = bytes => fc.oneof(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(Math.min(300, bytes.length - 1)));
const edits = bytes =>
  fc.array(fc.tuple(places(bytes), fc.uint8Array({minLength: 1, maxLength: 8})), {minLength: 1, maxLength: 3});

function edited(bytes, changes) {
  const copy = Buffer.from(bytes);
  for (const [at, patch] of changes) Buffer.from(patch).copy(copy, at);
  return copy;
}

/** Undefined for a refusal. Any other error fails the test. */
function attempts(others = {}, name = 'log') {
  const folder = saveFolder(others);
  return async bytes => {
    fs.writeFileSync(path.join(folder, name), bytes);
    const file = path.join(folder, Object.keys(others)[0] ?? name);
    try {
      const log = await openLog(nodeHost, file);
      return await (log.kind === 'table' ? log.read(log.columns) : readAll(file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
}

const BAGS = {
  'MCAP in chunks': await mcapOf(),
  'MCAP with zstd': await mcapOf(zstdChunks),
  'MCAP with no chunks': await mcapOf({useChunks: false}),
  'MCAP with zstd per message': await mcapOf({
    useChunks: false,
    payloads: counting(20).map(value => packZstd(cdr(float64(value)))),
  }),
  'MCAP of JSON': await mcapOf({
    useChunks: false,
    encoding: 'json',
    payloads: counting(40).map(data => Buffer.from(JSON.stringify({data}))),
  }),
  'ROS 1': ros1BagOf(),
  SQLite: stored('run_0.db3'),
  'SQLite packed with zstd': packZstd(stored('run_0.db3')),
};

describe.each(Object.entries(BAGS))('%s', (_, bytes) => {
  test('cut anywhere gives a refusal, or true messages and the finding', () => {
    const attempt = attempts();
    return check(
      fc.asyncProperty(places(bytes), async length => {
        const log = await attempt(bytes.subarray(0, length));
        if (!log) return;
        expect(log.codes).toEqual(['truncated']);
        expect(valuesIn(log)).toEqual(counting(valuesIn(log).length));
      }),
    );
  });

  test('corrupted anywhere gives a result or a refusal', () => {
    const attempt = attempts();
    return check(fc.asyncProperty(edits(bytes), async changes => void (await attempt(edited(bytes, changes)))));
  });
});

test.each(['MCAP in chunks', 'MCAP with zstd'])(
  '%s has checksums, so it never loses or changes a value in silence',
  name => {
    const attempt = attempts();
    return check(
      fc.asyncProperty(places(BAGS[name]), fc.nat(255), async (at, byte) => {
        const log = await attempt(edited(BAGS[name], [[at, [byte]]]));
        if (log?.codes.length === 0) expect(valuesIn(log)).toEqual(counting(240));
      }),
    );
  },
);

test('a -wal file cut or corrupted anywhere gives whole commits', () => {
  const wal = stored('run_0.db3-wal');
  const attempt = attempts({log: stored('run_0.db3')}, 'log-wal');
  return check(
    fc.asyncProperty(edits(wal), fc.option(places(wal), {freq: 2}), async (changes, length) => {
      const values = valuesIn(await attempt(edited(wal, changes).subarray(0, length ?? wal.length)));
      expect([counting(200), counting(220), counting(240)]).toContainEqual(values);
    }),
  );
});

const rows = row => counting(30).map(row).join('\n');
test.each([
  ['CSV', `# car\ntime,"yaw [deg]",x\n${rows(t => `${t},"${t * 3}",-${t}`)}\n`],
  ['European CSV', `time;x\n${rows((t, i) => `31.01.2026 12:00:${10 + i},5;1.00${i % 10},5`)}\n`],
  [
    'PlotJuggler',
    `__time,/imu/angular_velocity/z,/tf/map/car/rotation/yaw\n${rows((t, i) => (i % 2 ? `${t},1.5,` : `${t},,2.5`))}\n`,
  ],
  [
    'Foxglove',
    `elapsed time,receive time,header.stamp,topic,value\n${rows(t => `${t},${t},${t},/drive.drive.speed,1.5`)}\n`,
  ],
])('%s cut and corrupted anywhere gives a result or a refusal', (_, text) => {
  const bytes = Buffer.from(text);
  const attempt = attempts();
  const marks = fc.array(
    fc.tuple(
      places(bytes),
      fc.constantFrom(...',;"\n\r#.-e/:[ \0').map(mark => Buffer.from(mark)),
    ),
  );
  return check(
    fc.asyncProperty(fc.oneof(edits(bytes), marks), places(bytes), async (changes, length) => {
      await attempt(edited(bytes, changes));
      await attempt(edited(bytes, changes).subarray(0, length));
    }),
  );
});

test('an LZ4 chunk that is salvaged is still held to its checksum', async () => {
  const {h32Raw} = await xxhash();
  const salvaged = async error => {
    // A frame of one stored block, with a checksum of its content.
    const start = [uint32(0x184d2204), Buffer.of(0x64, 0x70, 0xb9)];
    const frame = chunk =>
      Buffer.concat([...start, uint32(2 ** 31 + chunk.length), chunk, uint32(0), uint32(h32Raw(chunk) + error)]);
    const bytes = await mcapOf({compressChunk: chunk => ({compression: 'lz4', compressedData: frame(chunk)})});
    // The first chunk follows the magic and the header record. It now claims to run past the end of the file.
    const chunkAt = 17 + bytes.readUInt32LE(9);
    return attempts()(edited(bytes, [[chunkAt + 1, uint32(bytes.length)]]));
  };
  expect((await salvaged(0)).messages.length).toBeGreaterThan(0);
  expect((await salvaged(1))?.messages ?? []).toEqual([]);
});

describeWithShared("real recorders' bags", () => {
  test.each(['ros1-example-bz2.bag', 'ros1-example-lz4.bag', 'mcap-talker/talker.mcap', 'sqlite3-talker/talker.db3'])(
    '%s cut and corrupted anywhere gives a result or a refusal',
    name => {
      const bytes = fs.readFileSync(shared('real', 'recorders', name));
      const attempt = attempts();
      return check(
        fc.asyncProperty(edits(bytes), places(bytes), async (changes, length) => {
          await attempt(edited(bytes, changes));
          expect((await attempt(bytes.subarray(0, length)))?.codes ?? ['truncated']).toContain('truncated');
        }),
        Math.ceil(RUNS / 6),
      );
    },
  );
});
