import type {Unpack} from './host.js';

export async function loadBz2(): Promise<Unpack> {
  const bzip2 = await (await import('@foxglove/wasm-bz2')).default.init();
  return (packed, size) => bzip2.decompress(packed, size);
}
