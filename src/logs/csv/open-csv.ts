import {Refusal} from '../../domain/refusal.js';
import {type Host, readBytes} from '../../host/host.js';
import type {Log, TableLog} from '../log.js';
import {readColumns} from './read-columns.js';
import {findSheet, type Sheet} from './sheet.js';

const HEAD_BYTES = 512;
const OTHER_FORMATS = [
  {start: 'PK\x03\x04', what: 'a zip archive or a spreadsheet', remedy: 'Unpack it, or save the sheet as CSV.'},
  {start: '\xd0\xcf\x11\xe0', what: 'a spreadsheet', remedy: 'Save the sheet as CSV.'},
  {start: '\x1f\x8b', what: 'a gzip archive', remedy: 'Unpack it first.'},
  {start: '\x28\xb5\x2f\xfd', what: 'a zstd archive with no readable bag in it', remedy: 'Unpack it with `zstd -d`.'},
  {start: '#ROSBAG V1', what: 'a ROS bag of format 1', remedy: 'Convert it with `rosbag fix`.'},
  {start: 'version https://git-lfs', what: 'a Git LFS pointer', remedy: 'Fetch the log itself with `git lfs pull`.'},
];

export function openSheet(host: Host, path: string): Sheet {
  const head = readBytes(host, path, HEAD_BYTES).toString('latin1');
  const other = OTHER_FORMATS.find(({start}) => head.startsWith(start));
  if (other) throw new Refusal('not-a-log', `${path} is ${other.what}, not a log.`, other.remedy);
  const sheet = looksBinary(head) ? undefined : findSheet(host, path);
  if (!sheet) {
    throw new Refusal(
      'not-a-log',
      `${path} is not a log: it is not an MCAP, SQLite or ROS 1 bag, and not a table of numbers under a row of column names.`,
      'Give the file or folder that `ros2 bag record` wrote, or a CSV.',
    );
  }
  return sheet;
}

/** Opens any file that is not a bag: it is a CSV, or no log at all. */
export async function openCsv(host: Host, path: string): Promise<Log> {
  const sheet = openSheet(host, path);
  const {columns, simulated} = sheet;
  const table: TableLog = {
    kind: 'table',
    container: 'CSV',
    columns,
    simulated,
    read: wanted => readColumns(sheet, wanted),
  };
  if (!columns.some(({name}) => name.includes('/') || name === 'topic')) return table;
  const {openExport} = await import('../exports/open-export.js');
  return (await openExport(sheet, table)) ?? table;
}

/** UTF-16 text has zero bytes too, but no other control codes to speak of. */
function looksBinary(head: string): boolean {
  const controls = [...head].filter(byte => byte > '\0' && byte < ' ' && !'\t\n\r'.includes(byte));
  return head.includes('\0\0\0') || controls.length > head.length / 16;
}
