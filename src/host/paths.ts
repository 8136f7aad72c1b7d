import {Refusal} from '../domain/refusal.js';
import {type Host, type Paths, readBytes} from './host.js';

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
    `${folder} refers to ${name}, which is not a relative path inside that folder.`,
    'Copy that file into the folder, and name it by a relative path.',
  );
}

/** A session has neither, though it may be named car.yaml too. */
const CAR_KEYS = /\b(schema_version|dynamics)["']?\s*:/;

/** A car and a bag directory have a YAML file too, and either may be named in place of its folder. */
export function isSessionFile(host: Host, file: string): boolean {
  const name = host.path.basename(file);
  if (name !== 'car.yaml') return /\.ya?ml$/i.test(name) && name !== 'metadata.yaml';
  return host.kindOf(file) === 'file' && !CAR_KEYS.test(readBytes(host, file, 4096).toString().replaceAll('\0', ''));
}
