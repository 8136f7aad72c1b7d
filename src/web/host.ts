// The Host of a browser's worker. Dropped files are read in slices, and never whole.
import {sha256} from '@noble/hashes/sha2';
import {Buffer} from 'buffer';
import * as paths from 'pathe';
import {Refusal} from '../domain/refusal.js';
import {loadBz2} from '../host/bz2.js';
import {type ByteSource, type Host, readBytes, withFiles, withReadAhead} from '../host/host.js';

declare const FileReaderSync: new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer};

const PACKAGE = '/slipx-id';
/** A slice costs a call to the browser's own process, so they are large. */
const READ_AHEAD_BYTES = 4 * 2 ** 20;

export function blobSource(path: string, blob: Blob): ByteSource {
  const read = (position: number, length: number): Buffer => {
    try {
      return Buffer.from(new FileReaderSync().readAsArrayBuffer(blob.slice(position, position + length)));
    } catch {
      throw new Refusal(
        'file-unreadable',
        `${path} has changed or moved since it was dropped here.`,
        'Remove it, and drop it again.',
      );
    }
  };
  return withReadAhead({path, size: blob.size, read, close() {}}, READ_AHEAD_BYTES);
}

/** @param assets The package's own files, by their names in it. */
export function browserHost(assets: Record<string, Uint8Array>): Host {
  const bare: Host = {
    path: {...paths, sep: '/'},
    home: '/',
    kindOf: () => undefined,
    list: () => [],
    open(path) {
      throw new Refusal('file-missing', `${path} was not dropped here.`, 'Drop the whole folder that holds it.');
    },
    realPath: path => paths.resolve(path),
    spill(path) {
      // The browser keeps large blobs on disk.
      const parts: Blob[] = [];
      return {
        write: bytes => void parts.push(new Blob([bytes as BlobPart])),
        source: () => blobSource(path, new Blob(parts)),
      };
    },
    asset: name => paths.join(PACKAGE, name),
    decompressors: {
      async zstd() {
        const zstd = await import('@foxglove/wasm-zstd');
        await zstd.isLoaded;
        return zstd.decompress;
      },
      bz2: loadBz2,
    },
    sha256() {
      const hash = sha256.create();
      return {update: data => hash.update(data), digest: () => Buffer.from(hash.digest()).toString('hex')};
    },
    software() {
      const {version} = JSON.parse(readBytes(host, host.asset('package.json')).toString()) as {version: string};
      return {versions: {slipx_id: version, node: 'none', v8: navigator.userAgent}, platform: 'browser'};
    },
    // Threads need shared memory, which a page that is opened from a file does not get.
    jobs: 1,
    executor: {seesFiles: false, start: () => Promise.reject(new Error('The page has one thread.'))},
  };
  const host = withFiles(
    bare,
    Object.entries(assets).map(([name, bytes]) => [bare.asset(name), bytes] as const),
  );
  return host;
}
