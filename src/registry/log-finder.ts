import fs from 'node:fs';
import path from 'node:path';
import type {KnownLog} from '../domain/recording.js';
import {remembered} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {digestLog} from '../logs/digest.js';
import {nodeHost} from '../node/host.js';
import {isPermitted} from '../node/paths.js';

const MAX_DEPTH = 6;
const BAG_PART = /\.(mcap|db3)(\.zstd)?$/i;

/** Every file, and every folder that may be a rosbag2 directory. What cannot be read, as lost+found, is passed over. */
function candidatesIn(folder: string, depth: number): string[] {
  const entries = fs.readdirSync(folder).filter(name => !name.startsWith('.') && name !== 'node_modules');
  const inside = entries.sort().flatMap(name => {
    const file = path.join(folder, name);
    if (!isPermitted(file, fs.constants.R_OK)) return [];
    const stats = fs.statSync(file);
    if (stats.isDirectory()) return depth > 0 ? candidatesIn(file, depth - 1) : [];
    return stats.isFile() ? [file] : [];
  });
  return entries.some(name => BAG_PART.test(name)) ? [...inside, folder] : inside;
}

/** Finds logs by their digests, under whatever name, and reads no file twice. */
export class LogFinder {
  private readonly candidates: string[];
  private readonly digests = new Map<string, Promise<string>>();

  /** Each place is a log, or a folder with logs somewhere below it. */
  constructor(places: readonly string[], depth = MAX_DEPTH) {
    this.candidates = places.flatMap(place => {
      if (!fs.existsSync(place))
        throw new Refusal('file-missing', `${place} does not exist.`, 'Name the folder that holds the logs.');
      return fs.statSync(place).isDirectory() ? candidatesIn(path.resolve(place), depth) : [path.resolve(place)];
    });
  }

  digest(file: string): Promise<string> {
    return remembered(this.digests, file, () => digestLog(nodeHost, file));
  }

  named(name: string): string[] {
    return this.candidates.filter(file => path.basename(file) === path.basename(name));
  }

  /** Its own name is tried first, which mostly spares reading the others. */
  async find({name, sha256}: KnownLog, {byNameOnly = false} = {}): Promise<string | undefined> {
    for (const file of [...this.named(name), ...(byNameOnly ? [] : this.candidates)])
      if ((await this.digest(file)) === sha256) return file;
    return undefined;
  }
}
