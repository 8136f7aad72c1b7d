import fs from 'node:fs';
import path from 'node:path';
import {isInside} from '../host/paths.js';

/** With every symbolic link resolved, as far as the path exists. */
export function realPath(given: string): string {
  const absolute = path.resolve(given);
  try {
    return fs.realpathSync.native(absolute);
  } catch {
    const parent = path.dirname(absolute);
    return parent === absolute ? absolute : path.join(realPath(parent), path.basename(absolute));
  }
}

/** From the working directory where it lies below that, as a user would type it. */
export function shortPath(file: string): string {
  return isInside(path, path.resolve(file), process.cwd()) ? path.relative('.', file) || '.' : file;
}

/** `mode` is of `fs.constants`, such as `W_OK`. */
export function isPermitted(file: string, mode: number): boolean {
  try {
    fs.accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}
