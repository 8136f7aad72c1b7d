import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {root} from '../../test/support.js';

test('docs/findings.md lists every code that reading a log can raise', () => {
  const sources = fs
    .readdirSync(path.join(root, 'src', 'recording'), {recursive: true})
    .filter(name => /(?<!\.test)\.ts$/.test(name));
  const text = sources.map(name => fs.readFileSync(path.join(root, 'src', 'recording', name), 'utf8')).join('');
  const codes = new Set([...text.matchAll(/(?:warn|inform)\(\s*'([a-z-]+)'/g)].map(([, code]) => code));
  const page = fs.readFileSync(path.join(root, 'docs', 'findings.md'), 'utf8');
  expect(codes.size).toBeGreaterThan(15);
  expect([...codes].filter(code => !page.includes(`\`${code}\``))).toEqual([]);
});
