import fs from 'node:fs';
import path from 'node:path';
import {Refusal} from '../domain/refusal.js';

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

/** A folder counts as inside itself. */
export function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** The path of a file that a folder's own documents name. Neither `..` nor a link may lead out of the folder. */
export function fileInside(folder: string, name: string): string {
  const file = path.isAbsolute(name) ? name : path.join(folder, name);
  if (!path.isAbsolute(name) && isInside(realPath(file), realPath(folder))) return file;
  throw new Refusal(
    'outside-directory',
    `${folder} refers to ${name}, which does not stay inside it.`,
    'Copy that file into the folder, and name it by a relative path.',
  );
}

/** From the working directory where it lies below that, as a user would type it. */
export function shortPath(file: string): string {
  return isInside(path.resolve(file), process.cwd()) ? path.relative('.', file) || '.' : file;
}

/** A car and a bag directory have a YAML file too, and either may be named in place of its folder. */
export const isSessionFile = (file: string): boolean =>
  /\.ya?ml$/i.test(file) && !['car.yaml', 'metadata.yaml'].includes(path.basename(file));

/** `mode` is of `fs.constants`, such as `W_OK`. */
export function isPermitted(file: string, mode: number): boolean {
  try {
    fs.accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}
