// Bundles vega and vega-lite twice: as the script of the pages, and for the charts that Node draws.
import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {build} from 'rolldown';
import {licences} from './build-licences.mjs';

/** Vega's families of transforms that no chart uses. */
const UNUSED = /^vega-(crossfilter|force|geo|hierarchy|label|regression|voronoi|wordcloud)$/;
/** With the optional `canvas` package installed, Node would measure text differently from one machine to the next. */
const NO_CANVAS = {'vega-canvas': 'export const canvas = () => null, image = () => null;'};

async function bundle(entry, format, virtual = {}) {
  const sourceOf = id => (UNUSED.test(id) ? 'export {};' : virtual[id]);
  const {output} = await build({
    input: `dist/report/${entry}`,
    platform: 'browser',
    write: false,
    checks: {pluginTimings: false},
    plugins: [{name: 'virtual', resolveId: id => (sourceOf(id) ? id : null), load: sourceOf}],
    output: {format, minify: true, comments: false},
  });
  // A report is passed round alone, so it carries the licences.
  return `/*!\n${licences(output[0].moduleIds).replaceAll('*/', '* /')}\n*/\n${output[0].code}`;
}

const [runtime, page] = await Promise.all([
  bundle('chart/view.js', 'cjs', NO_CANVAS),
  bundle('browser/main.js', 'iife'),
]);
// A browser digests a script after it has made every line end a line feed.
const code = page.replace(/\r\n?/g, '\n');
if (/<\/script|<!--/i.test(code)) throw new Error("The pages' script holds text that would end its element.");
const sha256 = createHash('sha256').update(code).digest('base64');
fs.writeFileSync('dist/chart-runtime.cjs', runtime);
fs.writeFileSync('dist/page-script.cjs', `module.exports = ${JSON.stringify({code, sha256})};\n`);
