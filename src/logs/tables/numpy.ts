import {unzipSync} from 'fflate';
import {type NpyArray, parse} from 'npyjs';
import {groupsBy} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {asBuffer, type Host, readBytes, sizeOfFile} from '../../host/host.js';
import {requireFewValues, requireRecordSize} from '../limits.js';
import type {TableLog} from '../log.js';
import {arrayTable, orUnreadable, type StoredArray} from './arrays.js';
import {joinTables} from './folder.js';

/** The names that scripts give to the list of a matrix's headers. */
const HEADER_LIST = /^(columns?|cols|names|headers?|keys|labels|fields)$/i;
/** A matrix with more columns is an image or a laser scan. */
const MOST_COLUMNS = 200;

function parsed(path: string, name: string, bytes: Uint8Array): NpyArray {
  const header = asBuffer(bytes).toString('latin1', 0, 200);
  if (!/'descr': *(\[|'.[OV])/.test(header)) return parse(new Uint8Array(bytes).buffer);
  throw new Refusal(
    'not-a-log',
    `${name ? `"${name}" in ` : ''}${path} holds Python objects or records, and not plain numbers.`,
    "Save each signal as an array of its own: numpy.savez('run.npz', time=time, steer=steer, …)",
  );
}

function columnsOf(name: string, array: NpyArray, headers?: string[]): StoredArray[] {
  const {data, shape, fortranOrder, dtype} = array;
  const [rows, width] = shape;
  const cells = data as unknown as ArrayLike<unknown>;
  const isText = dtype.includes('U');
  if (width === undefined) return [{header: name, isText, cells: () => cells}];
  // `position` with two or three columns holds its axes.
  const headerOf = (k: number): string => (width === 1 ? name : width <= 3 && name ? `${name}_${'xyz'[k]}` : '');
  return Array.from({length: width <= MOST_COLUMNS ? width : 0}, (_, k) => ({
    header: headers?.length === width ? headers[k] : headerOf(k),
    isText,
    cells: () => Array.from({length: rows}, (_, row) => cells[fortranOrder ? k * rows + row : row * width + k]),
  }));
}

/** An .npz, or a single .npy. Undefined for a zip archive that holds no arrays. Nothing is unpickled. */
export async function openNumpy(host: Host, path: string, isArchive: boolean): Promise<TableLog | undefined> {
  requireRecordSize(path, 'arrays', sizeOfFile(host, path));
  let unpacked = 0;
  const filter = ({name, originalSize}: {name: string; originalSize: number}): boolean => {
    if (name.endsWith('.npy')) requireFewValues(path, Math.round((unpacked += originalSize) / 8));
    return name.endsWith('.npy');
  };
  const arrays = await orUnreadable(path, 'NumPy arrays', () => {
    const bytes = readBytes(host, path);
    const members = Object.entries(isArchive ? unzipSync(bytes, {filter}) : {'': bytes});
    return members.map(([file, content]) => [file.replace(/\.npy$/, ''), parsed(path, file, content)] as const);
  });
  if (arrays.length === 0) return undefined;

  const list = arrays.find(([name, {dtype}]) => HEADER_LIST.test(name) && dtype.includes('U'));
  const headers = list && Array.from(list[1].data as unknown as string[]);
  const signals = arrays.filter(entry => entry !== list && entry[1].shape[0] > 1 && entry[1].shape.length <= 2);
  if (signals.length === 0) return arrayTable(path, 'NumPy', 0, []);
  const tables = groupsBy(signals, ([, {shape}]) => shape[0]).map(group => {
    const [rows] = group[0][1].shape;
    const columns = group.flatMap(([name, array]) => columnsOf(name, array, headers));
    return [`${rows} rows`, arrayTable(path, 'NumPy', rows, columns)] as const;
  });
  return joinTables(new Map(tables), 'NumPy');
}
