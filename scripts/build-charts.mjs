// Compiles the vega-lite chart template, and bundles it with the parts of vega that draw it, as dist/chart-runtime.cjs.
// Importing and compiling these at run time would cost more than drawing a whole report.
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {licences} from './build-licences.mjs';

/** Vega's families of transforms that the template does not use. */
const UNUSED = /^vega-(crossfilter|force|hierarchy|label|regression|voronoi|wordcloud)$/;
/** With the optional `canvas` package installed, text would be measured differently from one machine to the next. */
const NO_CANVAS = 'export const canvas = () => null, image = () => null;';

async function dataflows(templateFile) {
  const [{parse}, {compile}, {chartTemplate}] = await Promise.all([
    import('vega'),
    import('vega-lite'),
    import(pathToFileURL(templateFile).href),
  ]);
  const withLogX = logX => [false, true].map(logY => JSON.stringify(parse(compile(chartTemplate(logX, logY)).spec)));
  return [false, true].map(withLogX);
}

export async function buildCharts(root) {
  const output = path.join(root, 'dist', 'chart-runtime.cjs');
  const sources = ['src/report/chart/template.ts', 'src/report/theme.ts', 'scripts/build-charts.mjs', 'package.json'];
  const changedAt = Math.max(...sources.map(name => fs.statSync(path.join(root, name)).mtimeMs));
  if (fs.existsSync(output) && fs.statSync(output).mtimeMs > changedAt) return;

  const entry = path.join(root, 'chart-runtime.js');
  const compiled = await dataflows(path.join(root, 'dist', 'report', 'chart', 'template.js'));
  const virtual = {
    [entry]: `export {View} from 'vega'; export const dataflows = ${JSON.stringify(compiled)};`,
    'vega-canvas': NO_CANVAS,
  };
  const sourceOf = id => (UNUSED.test(id) ? 'export {};' : virtual[id]);
  const {build} = await import('rolldown');
  const bundle = await build({
    input: entry,
    cwd: root,
    platform: 'browser',
    checks: {pluginTimings: false},
    plugins: [{name: 'virtual', resolveId: id => (sourceOf(id) ? id : null), load: sourceOf}],
    output: {file: output, format: 'cjs', minify: true, banner: '/*! Vega and D3: see chart-runtime.LICENSE.txt */'},
  });
  fs.writeFileSync(output.replace(/cjs$/, 'LICENSE.txt'), licences(bundle.output[0].moduleIds));
}
