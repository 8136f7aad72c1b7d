import {Refusal} from '../domain/refusal.js';
import {asRefusal} from '../host/errors.js';
import {type Host, readBytes, sizeOfFile} from '../host/host.js';
import {filesIn, openBagDirectory} from './bags/bag-directory.js';
import {bagLog, recogniseBagFile} from './bags/bag-file.js';
import type {Log} from './log.js';
import {openTableFolder, tablesIn} from './tables/folder.js';

/** Recognises a log by its content. Nothing is kept open, and nothing is ever written to it or beside it. */
export async function openLog(host: Host, path: string): Promise<Log> {
  try {
    if (host.kindOf(path) !== 'folder') return await openFile(host, path);
    if (tablesIn(host, path).length > 0 && !filesIn(host, path).some(file => recogniseBagFile(host, file)))
      return await openTableFolder(host, path, file => openFile(host, file));
    return openBagDirectory(host, path);
  } catch (error) {
    throw asRefusal(path, error);
  }
}

async function openFile(host: Host, path: string): Promise<Log> {
  if (host.kindOf(path) === 'device') {
    throw new Refusal('not-a-log', `${path} is a pipe or a device, not a file.`, 'Save the log to a file first.');
  }
  if (sizeOfFile(host, path) === 0) {
    throw new Refusal('empty-log', `${path} is empty (0 bytes).`, 'Copy it from the car again, or record a new one.');
  }
  const file = recogniseBagFile(host, path);
  if (file) return bagLog(host, path, [file]);
  if (host.path.basename(path) === 'metadata.yaml') {
    throw new Refusal('not-a-log', `${path} only describes a bag.`, `Give its folder, ${host.path.dirname(path)}.`);
  }
  const head = readBytes(host, path, 6).toString('latin1');
  if (head.startsWith('PAR1')) return (await import('./tables/parquet.js')).openParquet(host, path);
  if (head === '\x93NUMPY' || head.startsWith('PK\x03\x04')) {
    const table = await (await import('./tables/numpy.js')).openNumpy(host, path, head.startsWith('PK'));
    if (table) return table;
  }
  if (head[0] === '\x80' && head[1] >= '\x02' && head[1] <= '\x05') {
    const line = `import pandas; pandas.DataFrame(pandas.read_pickle(${JSON.stringify(path)})).to_parquet("run.parquet")`;
    throw new Refusal(
      'not-a-log',
      `${path} is a Python pickle, which can run code when it is opened, and is not read.`,
      `If you trust it, save it as Parquet: ${line}`,
    );
  }
  const {openCsv} = await import('./csv/open-csv.js');
  return openCsv(host, path);
}
