import fs from 'node:fs';
import type {Manifest} from '../domain/identification.js';
import {packagePath} from './package-path.js';

/** What produced a result, for its manifest. */
export function software(): Pick<Manifest, 'versions' | 'platform'> {
  const {version} = JSON.parse(fs.readFileSync(packagePath('package.json'), 'utf8')) as {
    version: string;
  };
  const {node, v8} = process.versions;
  return {versions: {slipx_id: version, node, v8}, platform: `${process.platform}-${process.arch}`};
}
