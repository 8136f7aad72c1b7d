import {spawnSync} from 'node:child_process';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {expect, it} from 'vitest';
import {trajectoryHash} from '../src/replay/trajectory-hash.js';
import {CANONICAL_CAR} from '../src/validate/conformance.js';
import {cli, root} from './support.js';

it('slipx-id conformance prints its manifest, the same hash each time, and what is promised', () => {
  const result = JSON.parse(cli(['conformance', '--json']).stdout);
  expect(result).toMatchObject({conforms: true, manifest: {versions: {node: process.versions.node}}});
  expect(new Set(result.runs.map(run => run.trajectory_hash)).size).toBe(6);
  const {status, stdout} = cli(['conformance']);
  expect(status).toBe(0);
  for (const text of [result.trajectory_hash, 'The hash may differ']) expect(stdout).toContain(text);
  expect(cli(['conformance', 'extra']).status).toBe(2);
});

it('slipx-id conformance exits 1 on a machine whose sine is wrong in the seventh digit', () => {
  const fault = 'data:text/javascript,const {sin}=Math;Math.sin=x=>sin(x)*(1+1e-7)';
  const {status, stdout} = cli(['conformance'], {env: {...process.env, NODE_OPTIONS: `--import "${fault}"`}});
  expect([status, stdout]).toEqual([1, expect.stringContaining('DIFFERS')]);
});

it('hashes numbers by their value, to the last bit', () => {
  expect(trajectoryHash([[-0, 0 / 0, 1]])).toBe(trajectoryHash([[0, -Math.sqrt(-1), 1]]));
  expect(trajectoryHash([[1]])).not.toBe(trajectoryHash([[1 + Number.EPSILON]]));
});

it('steps every tier without allocating, once V8 has compiled it', () => {
  const script = `
    import {GCProfiler, getHeapStatistics} from 'node:v8';
    import {Model} from '${pathToFileURL(path.join(root, 'dist', 'model', 'model.js'))}';
    const input = {steer: 0.1, accel: 0.4};
    const run = (model, state) => { for (let n = 0; n < 5000; n++) model.step(state, input); };
    const bytesPerStep = ['L2', 'L1', 'L0'].map(tier => {
      const model = new Model(${JSON.stringify(CANONICAL_CAR)}, tier);
      const state = model.start({vx: 3});
      return Math.min(...Array.from({length: 12}, () => {
        const profiler = new GCProfiler();
        profiler.start();
        const before = getHeapStatistics().used_heap_size;
        run(model, state);
        const grown = getHeapStatistics().used_heap_size - before;
        return profiler.stop().statistics.length > 0 ? 1e9 : grown / 5000;
      }));
    });
    console.log(Math.max(...bytesPerStep));`;
  const flags = ['--no-concurrent-recompilation', '--input-type=module', '-e', script];
  // One boxed number a step would be 12 bytes or more.
  expect(parseFloat(spawnSync(process.execPath, flags, {encoding: 'utf8'}).stdout)).toBeLessThan(1);
});
