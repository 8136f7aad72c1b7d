// Compiles schema/ into dist/schemas/. Loading ajv and compiling would otherwise be much of a short command's time.
import fs from 'node:fs';
import path from 'node:path';

const SUFFIX = '.schema.json';

export async function buildSchemas(root) {
  const [{default: Ajv}, {default: standalone}] = await Promise.all([
    import('ajv/dist/2020.js'),
    import('ajv/dist/standalone/index.js'),
  ]);
  const lenient = {strict: false, strictNumbers: true, meta: false, validateSchema: false};
  const ajv = new Ajv({...lenient, allErrors: true, verbose: true, code: {source: true}});
  const files = fs.readdirSync(path.join(root, 'schema')).filter(file => file.endsWith(SUFFIX));
  for (const file of files) ajv.addSchema(JSON.parse(fs.readFileSync(path.join(root, 'schema', file), 'utf8')), file);

  const folder = path.join(root, 'dist', 'schemas');
  fs.mkdirSync(folder, {recursive: true});
  const loaders = files.map(file => {
    const [name, validate] = [path.basename(file, SUFFIX), ajv.getSchema(file)];
    const source = `${standalone(ajv, validate)}\nmodule.exports = {validate: module.exports, schema: ${JSON.stringify(validate.schema)}};`;
    fs.writeFileSync(path.join(folder, `${name}.cjs`), source);
    return `'${name}': () => require('./${name}.cjs')`;
  });
  fs.writeFileSync(path.join(folder, 'index.cjs'), `module.exports = {${loaders}};\n`);
}
