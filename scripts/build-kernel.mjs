// Compiles kernel/ (AssemblyScript) to dist/kernel.wasm, and kernel/scans/ to dist/scan-kernel.wasm.
import fs from 'node:fs';
import path from 'node:path';

/** The kernel is written in small functions, and a call that passes vectors costs more than their bodies. */
const INLINE_UP_TO = 400;

async function compile(entry, layout, name) {
  const output = `dist/${name}`;
  const folder = path.dirname(entry);
  const sources = [
    ...fs.readdirSync(folder).map(file => `${folder}/${file}`),
    layout,
    'src/signal/signals.ts',
    'scripts/build-kernel.mjs',
  ];
  const changedAt = Math.max(...sources.map(name => fs.statSync(name).mtimeMs));
  if (fs.existsSync(output) && fs.statSync(output).mtimeMs > changedAt) return;

  const {default: asc} = await import('assemblyscript/asc');
  const {default: binaryen} = await import('assemblyscript/binaryen');
  const inlineEverything = {
    afterCompile(module) {
      binaryen.setOptimizeLevel(3);
      binaryen.setAlwaysInlineMaxSize(INLINE_UP_TO);
      module.runPasses(['inlining-optimizing']);
    },
  };
  const flags = [
    ['--outFile', output],
    ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='],
    // In pages of 64 KiB. With no limit, Node sets aside 4 GB of addresses on every thread.
    ['--maximumMemory', '1024'],
    ['--disableWarning', '112'],
  ].flat();
  const {error} = await asc.main([entry, ...flags], {stderr: process.stderr, transforms: [inlineEverything]});
  if (error) throw error;
}

await compile('kernel/rollout.ts', 'src/model/batch/layout.ts', 'kernel.wasm');
await compile('kernel/scans/icp.ts', 'src/recording/scans/layout.ts', 'scan-kernel.wasm');
