import fs from 'node:fs';
import path from 'node:path';
import {Refusal} from '../domain/refusal.js';
import {digestLog} from '../logs/digest.js';

export interface NamedLog {
  name: string;
  sha256: string;
}

const MAX_DEPTH = 6;
const BAG_PART = /\.(mcap|db3)(\.zstd)?$/i;

/** Every file, and every folder that may be a rosbag2 directory. */
function candidatesIn(folder: string, depth = 0): string[] {
  const entries = fs.readdirSync(folder).filter(name => !name.startsWith('.') && name !== 'node_modules');
  const inside = entries.sort().flatMap(name => {
    const file = path.join(folder, name);
    const stats = fs.statSync(file, {throwIfNoEntry: false});
    if (stats?.isDirectory()) return depth < MAX_DEPTH ? candidatesIn(file, depth + 1) : [];
    return stats?.isFile() ? [file] : [];
  });
  return entries.some(name => BAG_PART.test(name)) ? [...inside, folder] : inside;
}

/** Finds logs by their digests, under whatever name, and reads no file twice. */
export class LogFinder {
  private readonly candidates: string[];
  private readonly digests = new Map<string, string>();

  constructor(folders: readonly string[]) {
    for (const folder of folders) {
      if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory())
        throw new Refusal('file-missing', `${folder} is not a folder.`, 'Give --logs the folder that holds the logs.');
    }
    this.candidates = folders.flatMap(folder => candidatesIn(path.resolve(folder)));
  }

  async digest(file: string): Promise<string> {
    if (!this.digests.has(file)) this.digests.set(file, await digestLog(file));
    return this.digests.get(file)!;
  }

  named(name: string): string[] {
    return this.candidates.filter(file => path.basename(file) === path.basename(name));
  }

  /** Its own name is tried first, which mostly spares reading the others. */
  async find({name, sha256}: NamedLog): Promise<string | undefined> {
    for (const file of [...this.named(name), ...this.candidates]) if ((await this.digest(file)) === sha256) return file;
    return undefined;
  }
}
