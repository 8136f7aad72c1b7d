import {Refusal} from '../domain/refusal.js';
import type {Host, Paths} from './host.js';

/** A folder counts as inside itself. */
export function isInside({relative, sep, isAbsolute}: Paths, file: string, folder: string): boolean {
  const route = relative(folder, file);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** The path of a file that a folder's own documents name. Neither `..` nor a link may lead out of the folder. */
export function fileInside({path, realPath}: Host, folder: string, name: string): string {
  const file = path.isAbsolute(name) ? name : path.join(folder, name);
  if (!path.isAbsolute(name) && isInside(path, realPath(file), realPath(folder))) return file;
  throw new Refusal(
    'outside-directory',
    `${folder} refers to ${name}, which does not stay inside it.`,
    'Copy that file into the folder, and name it by a relative path.',
  );
}

/** A car and a bag directory have a YAML file too, and either may be named in place of its folder. */
export const isSessionFile = ({path}: Host, file: string): boolean =>
  /\.ya?ml$/i.test(file) && !['car.yaml', 'metadata.yaml'].includes(path.basename(file));
