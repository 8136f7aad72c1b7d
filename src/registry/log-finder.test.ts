import {createHash} from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {scratch} from '../../test/support.js';
import {LogFinder} from './log-finder.js';

const wanted = {name: 'run.csv', sha256: createHash('sha256').update('log').digest('hex')};
afterEach(() => vi.restoreAllMocks());

test('a log is found beside a folder that cannot be read, and when it is named itself', async () => {
  const stick = scratch();
  const [locked, log] = ['lost+found', 'renamed.csv'].map(name => path.join(stick, name));
  fs.mkdirSync(locked);
  for (const file of [log, path.join(locked, wanted.name)]) fs.writeFileSync(file, 'log');
  vi.spyOn(fs, 'accessSync').mockImplementation(file => {
    if (file === locked) throw new Error('EACCES');
  });
  expect(await new LogFinder([stick]).find(wanted)).toBe(log);
  expect(await new LogFinder([log]).find(wanted)).toBe(log);
});
