import fs from 'node:fs';
import {basename, dirname} from 'node:path';
import {Refusal} from '../domain/refusal.js';
import {openBagDirectory, readBagDirectory} from './bags/bag-directory.js';
import {describeBagFile, readBagFile, recogniseBagFile} from './bags/bag-file.js';
import {Collector} from './bags/collector.js';
import {asRefusal} from './damage.js';
import type {Log, MessageLog} from './log.js';

/** Recognises a log by its content. Nothing is kept open, and nothing is ever written to it or beside it. */
export async function openLog(path: string): Promise<Log> {
  try {
    return fs.statSync(path).isDirectory() ? openDirectory(path) : await openFile(path);
  } catch (error) {
    throw asRefusal(path, error);
  }
}

function openDirectory(path: string): MessageLog {
  const bag = openBagDirectory(path);
  const parts = bag.files.length > 1 ? `, ${bag.files.length} files` : '';
  return bagLog(path, `bag directory (${describeBagFile(bag.files[0])}${parts})`, into => readBagDirectory(bag, into));
}

async function openFile(path: string): Promise<Log> {
  const stats = fs.statSync(path);
  if (!stats.isFile()) {
    throw new Refusal('not-a-log', `${path} is a pipe or a device, not a file.`, 'Save the log to a file first.');
  }
  if (stats.size === 0) {
    throw new Refusal('empty-log', `${path} is empty (0 bytes).`, 'Copy it from the car again, or record a new one.');
  }
  const file = recogniseBagFile(path);
  if (file) return bagLog(path, describeBagFile(file), into => readBagFile(file, into));
  if (basename(path) === 'metadata.yaml') {
    throw new Refusal('not-a-log', `${path} only describes a bag.`, `Give its folder, ${dirname(path)}.`);
  }
  const {openCsv} = await import('./csv/open-csv.js');
  return openCsv(path);
}

function bagLog(path: string, container: string, readInto: (collector: Collector) => Promise<void>): MessageLog {
  return {
    kind: 'messages',
    container,
    async read(subscribe) {
      const collector = new Collector(path, subscribe);
      try {
        await readInto(collector);
      } catch (error) {
        throw asRefusal(path, error);
      }
      return collector.contents();
    },
  };
}
