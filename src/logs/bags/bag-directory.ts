import {Refusal} from '../../domain/refusal.js';
import {type Host, readBytes, sizeOfFile} from '../../host/host.js';
import {firstFew} from '../../domain/list.js';
import {CutShort, Damage} from '../damage.js';
import {LIMITS} from '../limits.js';
import type {MessageLog} from '../log.js';
import {bagLog, recogniseBagFile} from './bag-file.js';

const BAG_EXTENSION = /\.(mcap|db3|bag)(\.active)?(\.zstd?)?$/i;
const PACKED_EXTENSION = /\.zstd?$/i;
/** ROS 1 puts a date before the number of each part. */
const PART_NUMBER = /(?:_\d{4}(?:-\d\d){5})?_(\d+)$/;
const NAMES_SHOWN = 4;

const stemOf = (file: string): string =>
  file
    .replace(/.*[/\\]/, '')
    .replace(BAG_EXTENSION, '.bag')
    .replace(/\.[^.]*$/, '');
const seriesOf = (file: string): string => stemOf(file).replace(PART_NUMBER, '');
const partOf = (file: string): number => Number(PART_NUMBER.exec(stemOf(file))?.[1] ?? 0);

/** The files in a folder, in name order. */
export function filesIn(host: Host, directory: string): string[] {
  return host
    .list(directory)
    .sort()
    .map(name => host.path.join(directory, name))
    .filter(file => host.kindOf(file) === 'file');
}

/** The files say all that is needed, so metadata.yaml only settles doubts. It never leads outside the folder. */
export function openBagDirectory(host: Host, directory: string): MessageLog {
  const all = filesIn(host, directory).filter(file => !host.path.basename(file).startsWith('.'));
  const metadataPath = host.path.join(directory, 'metadata.yaml');
  const metadata = all.includes(metadataPath) ? readBytes(host, metadataPath, LIMITS.textBytes).toString() : '';
  // `ros2 bag play` leaves an unpacked copy beside each packed file.
  const candidates = all.filter(
    file => !(PACKED_EXTENSION.test(file) && all.includes(file.replace(PACKED_EXTENSION, ''))),
  );
  const found = candidates.flatMap(file => recogniseBagFile(host, file) ?? []);
  const words = new Set(metadata.split('\n').map(line => stemOf(line.replace(/^[\s-]*(path: )?|['"\r]/g, ''))));
  const named = new Set(found.filter(file => words.has(stemOf(file.path))).map(file => seriesOf(file.path)));
  const files = named.size > 0 ? found.filter(file => named.has(seriesOf(file.path))) : found;
  if (files.length === 0) {
    const problem = `${directory} is a folder with no readable MCAP, SQLite or ROS 1 bag file, and no CSV file, directly in it.`;
    throw new Refusal('not-a-log', problem, 'Give the folder that `ros2 bag record` wrote, or a log file.');
  }
  if (named.size === 0 && new Set(files.map(file => seriesOf(file.path))).size > 1) {
    const names = files.map(file => host.path.basename(file.path));
    const problem = `${directory} holds ${files.length} separate logs (${firstFew(names, NAMES_SHOWN)}), not the numbered parts of one.`;
    throw new Refusal('several-logs', problem, 'Name the files themselves.');
  }
  files.sort((a, b) => partOf(a.path) - partOf(b.path));
  // Named like a part of the bag, but with no bag inside.
  const broken = candidates.filter(file => BAG_EXTENSION.test(file) && !found.some(bag => bag.path === file));
  const statedCount = Number(/^ {2}message_count: *(\d+)/m.exec(metadata)?.[1] ?? 0);
  const log = bagLog(host, directory, files, collector => {
    for (const file of broken) {
      const isEmpty = sizeOfFile(host, file) === 0;
      collector.report(file, isEmpty ? new CutShort('it is empty') : new Damage('it does not start like a bag file'));
    }
    if (collector.messageCount < statedCount && !collector.damaged)
      collector.report(directory, new CutShort(`its metadata.yaml counts ${statedCount} messages`));
  });
  return {...log, container: `bag directory (${log.container}${files.length > 1 ? `, ${files.length} files` : ''})`};
}
