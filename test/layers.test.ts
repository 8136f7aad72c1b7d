import fs from 'node:fs';
import path from 'node:path';
import {ESLint} from 'eslint';
import {describe, expect, it} from 'vitest';
import {root} from './support.js';

const eslint = new ESLint({cwd: root});

async function complaints(file, code) {
  const [{messages}] = await eslint.lintText(`${code}\n`, {filePath: path.join(root, 'src', file)});
  return messages.map(({message}) => message).join('\n');
}

describe('the layer rule', () => {
  it.each([
    ['upward', 'model/a.ts', "import '../identify/identify.js';"],
    ['upward from a subfolder', 'logs/bags/a.ts', "import '../../recording/examine.js';"],
    ['sideways', 'identify/a.ts', "import '../validate/verdict.js';"],
    ['sideways, of a type', 'report/a.ts', "export type {Target} from '../export/target.js';"],
    ['upward and dynamic', 'documents/a.ts', "await import('../workflows/fit.js');"],
    ['through the library', 'workflows/a.ts', "import '../index.js';"],
  ])('rejects an import that goes %s', async (_, file, code) => {
    expect(await complaints(file, code)).toContain('imports only from the layers below it');
  });

  it('keeps oclif in commands/, and Node out of the portable layers', async () => {
    expect(await complaints('workflows/a.ts', "import '@oclif/core';")).toContain('Only commands/ knows oclif');
    for (const code of ["import 'node:fs';", "import 'path';", "await import('../node/host.js');"])
      expect(await complaints('report/a.ts', code)).toContain('report/ is portable');
    expect(await complaints('logs/a.ts', 'process.exit();')).toContain("Unexpected use of 'process'");
  });

  it('allows an import from below and from the same folder', async () => {
    expect(await complaints('identify/data/a.ts', "import '../../model/model.js';\nimport '../outcome.js';")).toBe('');
  });

  it('gives each exported type a name of its own', () => {
    const sources = fs.readdirSync(path.join(root, 'src'), {recursive: true}).filter(name => name.endsWith('.ts'));
    const names = sources.flatMap(
      name =>
        fs.readFileSync(path.join(root, 'src', name), 'utf8').match(/(?<=^export (type|interface|class|enum) )\w+/gm) ??
        [],
    );
    expect(names.filter((name, i) => names.indexOf(name) < i)).toEqual([]);
  });

  it('has a place for every folder of src/', async () => {
    const folders = fs.readdirSync(path.join(root, 'src'), {withFileTypes: true}).filter(entry => entry.isDirectory());
    for (const {name} of folders) {
      expect(await complaints(`${name}/a.ts`, "import '../index.js';")).toContain(`${name}/ imports only`);
    }
  });
});
