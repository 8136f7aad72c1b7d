// All that the portable layers ask of the machine: bytes, threads and the package's own files.
import {Buffer} from 'buffer';
import type {Manifest} from '../domain/identification.js';
import {remembered} from '../domain/records.js';
import type {Executor} from './executor.js';

/** Bytes read in place. */
export interface ByteSource {
  /** For messages. */
  path: string;
  size: number;
  /** Shorter than asked for at the end of the file. The result stays valid after later reads. */
  read(position: number, length: number): Buffer;
  close(): void;
}

export interface Paths {
  basename(path: string): string;
  dirname(path: string): string;
  join(...parts: string[]): string;
  resolve(...parts: string[]): string;
  relative(from: string, to: string): string;
  isAbsolute(path: string): boolean;
  parse(path: string): {name: string};
  sep: string;
}

export type Unpack = (packed: Buffer, size: number) => Uint8Array;

export interface Host {
  path: Paths;
  home: string;
  /** Undefined where there is nothing. */
  kindOf(path: string): 'file' | 'folder' | 'device' | undefined;
  list(folder: string): string[];
  open(path: string): ByteSource;
  /** With every symbolic link resolved, as far as the path exists. */
  realPath(path: string): string;
  /** Room for what `path` unpacks to, where that is too much to hold in memory. */
  spill(path: string): {write(bytes: Uint8Array): void; source(): ByteSource};
  /** The path of a file that ships with the package, such as `dist/kernel.wasm`. */
  asset(name: string): string;
  decompressors: Record<'zstd' | 'bz2', () => Promise<Unpack>>;
  sha256(): {update(data: Uint8Array | string): unknown; digest(encoding: 'hex'): string};
  /** What produced a result, for its manifest. */
  software(): Pick<Manifest, 'versions' | 'platform'>;
  /** The threads that may work at once, the caller's included. No result depends on it. */
  jobs: number;
  executor: Executor;
}

export const withJobs = (host: Host, jobs = host.jobs): Host => ({...host, jobs});

export function memorySource(path: string, bytes: Buffer): ByteSource {
  return {path, size: bytes.length, read: (at, length) => bytes.subarray(at, at + length), close() {}};
}

/** Serves small reads from one larger one. `source` is never asked for bytes past its end. */
export function withReadAhead(source: ByteSource, bytes: number): ByteSource {
  let [window, start]: [Buffer, number] = [Buffer.alloc(0), 0];
  return {
    ...source,
    read(position, length) {
      const end = Math.min(position + length, source.size);
      if (end <= position) return Buffer.alloc(0);
      if (position < start || end > start + window.length)
        [window, start] = [source.read(position, Math.min(Math.max(length, bytes), source.size - position)), position];
      return window.subarray(position - start, end - start);
    },
  };
}

/** A host that also has these files, each as its content or as a way to open it. They hide any others of the same path. */
export function withFiles(
  host: Host,
  files: Iterable<readonly [string, Uint8Array | string | (() => ByteSource)]>,
): Host {
  const {resolve, relative, sep} = host.path;
  const held = new Map([...files].map(([path, content]) => [resolve(path), content]));
  const below = (folder: string): string[] =>
    [...held.keys()].filter(file => file.startsWith(resolve(folder) + sep)).map(file => relative(folder, file));
  return {
    ...host,
    kindOf: path => (held.has(resolve(path)) ? 'file' : below(path).length > 0 ? 'folder' : host.kindOf(path)),
    list: folder =>
      below(folder).length > 0 ? [...new Set(below(folder).map(name => name.split(sep)[0]))] : host.list(folder),
    open(path) {
      const content = held.get(resolve(path));
      if (content === undefined) return host.open(path);
      if (typeof content === 'function') return content();
      return memorySource(path, typeof content === 'string' ? Buffer.from(content) : asBuffer(content));
    },
    executor: {...host.executor, seesFiles: host.executor.seesFiles && held.size === 0},
  };
}

/** With no copy. */
export const asBuffer = ({buffer, byteOffset, length}: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

export function reading<Result>(host: Host, path: string, read: (source: ByteSource) => Result): Result {
  const source = host.open(path);
  try {
    return read(source);
  } finally {
    source.close();
  }
}

export const readBytes = (host: Host, path: string, most = Infinity): Buffer =>
  reading(host, path, source => source.read(0, most));

export const sizeOfFile = (host: Host, path: string): number => reading(host, path, ({size}) => size);

const kernels = new Map<string, WebAssembly.Module>();

export function kernelNamed(host: Host, name: 'kernel' | 'scan-kernel'): WebAssembly.Module {
  const bytes = (): BufferSource => readBytes(host, host.asset(`dist/${name}.wasm`)) as BufferSource;
  return remembered(kernels, name, () => new WebAssembly.Module(bytes()));
}
