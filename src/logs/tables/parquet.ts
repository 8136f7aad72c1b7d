import {type AsyncBuffer, parquetMetadataAsync, parquetReadObjects, parquetSchema} from 'hyparquet';
import {compressors} from 'hyparquet-compressors';
import {type Host, reading, sizeOfFile} from '../../host/host.js';
import type {TableLog} from '../log.js';
import {arrayTable, orUnreadable} from './arrays.js';

/** As seconds. A Date would round them to milliseconds. */
const parsers = {
  timestampFromMilliseconds: (count: bigint) => Number(count) / 1e3,
  timestampFromMicroseconds: (count: bigint) => Number(count) / 1e6,
  timestampFromNanoseconds: (count: bigint) => Number(count) / 1e9,
};

export async function openParquet(host: Host, path: string): Promise<TableLog> {
  const byteLength = sizeOfFile(host, path);
  const file: AsyncBuffer = {
    byteLength,
    slice: (start, end = byteLength) =>
      reading(host, path, source => new Uint8Array(source.read(start, end - start)).buffer),
  };
  const metadata = await orUnreadable(path, 'Parquet', () => parquetMetadataAsync(file));
  const flat = parquetSchema(metadata).children.filter(({children}) => children.length === 0);
  const arrays = flat.map(({element: {name, type}}) => ({
    // pandas stores an unnamed index last, under this name.
    header: name === '__index_level_0__' ? '' : name,
    isText: type === 'BYTE_ARRAY',
    cells: () =>
      orUnreadable(path, 'Parquet', async () =>
        (await parquetReadObjects({file, metadata, columns: [name], compressors, parsers})).map(row => row[name]),
      ),
  }));
  arrays.sort((a, b) => Number(b.header === '') - Number(a.header === ''));
  return arrayTable(path, 'Parquet', Number(metadata.num_rows), arrays);
}
