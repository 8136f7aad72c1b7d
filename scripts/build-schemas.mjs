// Compiles schema/ into dist/schemas/. Loading ajv and compiling would otherwise be much of a short command's time.
import fs from 'node:fs';
import path from 'node:path';
import {dereference} from '@apidevtools/json-schema-ref-parser';
import Ajv from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';

const SUFFIX = '.schema.json';

const lenient = {strict: false, strictNumbers: true, meta: false, validateSchema: false};
const ajv = new Ajv({...lenient, allErrors: true, verbose: true, code: {source: true}});
const files = fs.readdirSync('schema').filter(file => file.endsWith(SUFFIX));
for (const file of files) ajv.addSchema(JSON.parse(fs.readFileSync(`schema/${file}`, 'utf8')), file);

const folder = 'dist/schemas';
fs.mkdirSync(folder, {recursive: true});
const loaders = files.map(async file => {
  const name = path.basename(file, SUFFIX);
  // With each $ref written out, so that a walk needs no look-ups.
  const schema = JSON.stringify(await dereference(`schema/${file}`));
  const source = `${standalone(ajv, ajv.getSchema(file))}\nmodule.exports = {validate: module.exports, schema: ${schema}};`;
  fs.writeFileSync(path.join(folder, `${name}.cjs`), source);
  return `'${name}': () => require('./${name}.cjs')`;
});
fs.writeFileSync(path.join(folder, 'index.cjs'), `module.exports = {${await Promise.all(loaders)}};\n`);
