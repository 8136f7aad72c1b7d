// Regenerates reports/ from the shipped sets. With --check it writes nothing, and fails when reports/ is stale.
import fs from 'node:fs';
import path from 'node:path';
import {parseArgs} from 'node:util';
import {loadCar} from '../dist/documents/load-car.js';
import {entryNames, entryPath, shippedRegistry} from '../dist/documents/open-car.js';
import {nodeHost} from '../dist/node/host.js';
import {crossoverFiles} from '../dist/workflows/crossover.js';
import {root} from './support.mjs';

const {values: options} = parseArgs({
  options: {
    check: {type: 'boolean'},
    registry: {type: 'string', default: shippedRegistry(nodeHost)},
    out: {type: 'string', default: path.join(root, 'reports')},
  },
});

const INDEX = `# Crossover plots

How hard each shipped car can corner before the bicycle model (L1) parts from the double-track model (L2).
\`npm run reports\` writes this folder, and docs/simulation.md gives the method. For an example of a report, open
the simulated car's [validation.html](../registry/cars/slipx-id__simulated__asphalt/validation.html).
`;

function indexEntry(name, {label, simulated, speed, limits, provisional}) {
  const lines = [
    ...limits.map(({summary}) => summary),
    ...(provisional.length > 0 ? [`This rests on provisional values: \`${provisional.join('`, `')}\`.`] : []),
  ];
  const link = encodeURIComponent(name);
  return `
## \`${name.replaceAll('`', '')}\`

Label: ${label}${simulated ? ', simulated' : ''}. Set speed ${speed} m/s. [The points](${link}/crossover.csv).

${lines.map(line => `- ${line}`).join('\n')}

![The gap in path radius against lateral acceleration](${link}/crossover.svg)
`;
}

async function generate() {
  const all = new Map();
  let index = INDEX;
  for (const name of entryNames(nodeHost, options.registry)) {
    const {summary, files} = await crossoverFiles(loadCar(nodeHost, entryPath(nodeHost, options.registry, name)));
    for (const [file, text] of files) all.set(path.join(name, file), text);
    index += indexEntry(name, summary);
  }
  return all.set('README.md', index);
}

/** Another machine may round a last digit the other way, or check files out with other line ends. */
function saysTheSame(first, second) {
  const [a, b] = [first, second].map(text => text.replaceAll('\r\n', '\n').split(/(-?\d+(?:\.\d+)?)/));
  const decimals = number => number.split('.')[1]?.length ?? 0;
  const lastDigit = (x, y) => (decimals(x) + decimals(y) > 0 ? 10 ** -Math.max(decimals(x), decimals(y)) : 0);
  const agree = (x, y, isNumber) => x === y || (isNumber && Math.abs(x - y) <= 1.5 * lastDigit(x, y));
  return a.length === b.length && a.every((part, i) => agree(part, b[i], i % 2 === 1));
}

const wanted = await generate();
const at = name => path.join(options.out, name);
const present = fs.existsSync(options.out) ? fs.readdirSync(options.out, {recursive: true}) : [];
const leftOver = present.filter(name => /^crossover\.(svg|csv|json)$/.test(path.basename(name)) && !wanted.has(name));
const outdated = [...wanted.keys()].filter(
  name => !fs.existsSync(at(name)) || !saysTheSame(fs.readFileSync(at(name), 'utf8'), wanted.get(name)),
);

if (options.check) {
  const stale = [...outdated, ...leftOver];
  if (stale.length > 0) {
    console.error(`These reports are stale. Run \`npm run reports\` and commit the result.\n  ${stale.join('\n  ')}`);
    process.exitCode = 1;
  } else console.log(`All ${wanted.size} files of the reports are up to date.`);
} else {
  for (const name of leftOver) {
    fs.rmSync(at(name));
    if (fs.readdirSync(path.dirname(at(name))).length === 0) fs.rmdirSync(path.dirname(at(name)));
  }
  for (const name of outdated) {
    fs.mkdirSync(path.dirname(at(name)), {recursive: true});
    fs.writeFileSync(at(name), wanted.get(name));
  }
  console.log(`Wrote ${outdated.length} files and removed ${leftOver.length}.`);
}
