import {asRefusal} from '../host/errors.js';
import type {Host} from '../host/host.js';
import {filesIn} from './bags/bag-directory.js';
import {blocksIn, turns} from './bytes/reading.js';

/** SlipX's SHA-256 of a log: a file's bytes, or each file's name and then its bytes over a directory in name order. */
export async function digestLog(host: Host, path: string): Promise<string> {
  const [hash, isFolder] = [host.sha256(), host.kindOf(path) === 'folder'];
  try {
    for (const file of isFolder ? filesIn(host, path) : [path]) {
      if (isFolder) hash.update(host.path.basename(file));
      for (const block of blocksIn(host, file)) {
        hash.update(block);
        if (turns.due()) await turns.give();
      }
    }
  } catch (error) {
    throw asRefusal(path, error);
  }
  return hash.digest('hex');
}
