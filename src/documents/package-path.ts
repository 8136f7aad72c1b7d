import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

// This code lies two folders down wherever it runs: in src/, in dist/ and in the bundle, dist/cli/.
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A file that ships with the package, such as `schema/car.schema.json` or `dist/kernel.wasm`. */
export const packagePath = (name: string): string => path.join(ROOT, name);

const compiled = new Map<string, WebAssembly.Module>();

export function packagedWasm(name: string): WebAssembly.Module {
  if (!compiled.has(name)) compiled.set(name, new WebAssembly.Module(fs.readFileSync(packagePath(name))));
  return compiled.get(name)!;
}
