import fs from 'node:fs';
import path from 'node:path';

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
