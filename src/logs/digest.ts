import {createHash, type Hash} from 'node:crypto';
import fs from 'node:fs';
import {basename} from 'node:path';
import {filesIn} from './bags/bag-directory.js';
import {Turns} from './bytes/source.js';
import {asRefusal} from './damage.js';

const BLOCK_BYTES = 256 * 1024;

/** SlipX's SHA-256 of a log: a file's bytes, or each file's name and then its bytes over a directory in name order. */
export async function digestLog(path: string): Promise<string> {
  const hash = createHash('sha256');
  try {
    if (!fs.statSync(path).isDirectory()) await addFile(hash, path);
    else for (const file of filesIn(path)) await addFile(hash.update(basename(file)), file);
  } catch (error) {
    throw asRefusal(path, error);
  }
  return hash.digest('hex');
}

async function addFile(hash: Hash, file: string): Promise<void> {
  const turns = new Turns();
  const block = Buffer.allocUnsafe(BLOCK_BYTES);
  const descriptor = fs.openSync(file, 'r');
  try {
    for (let got; (got = fs.readSync(descriptor, block)) > 0;) {
      hash.update(block.subarray(0, got));
      if (turns.due()) await turns.give();
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
