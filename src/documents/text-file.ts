import {Refusal} from '../domain/refusal.js';
import {type Host, readBytes, sizeOfFile} from '../host/host.js';
import {decoderFor} from '../text/encoding.js';

/** A document as text with plain line ends, whichever editor saved it. */
export function readTextFile(host: Host, file: string, maxBytes: number): string {
  const kind = host.kindOf(file);
  if (!kind) throw new Refusal('file-missing', `${file} does not exist.`, 'Check the path.');
  if (kind !== 'file') {
    const is = kind === 'folder' ? 'a folder' : 'a device or a pipe';
    throw new Refusal('not-a-document', `${file} is ${is}, where a file is needed.`, 'Name the file itself.');
  }
  const size = sizeOfFile(host, file);
  if (size > maxBytes) {
    throw new Refusal(
      'limit-exceeded',
      `${file} has ${Math.ceil(size / 1024)} KiB, and the limit for such a file is ${maxBytes / 1024} KiB.`,
      'Check that it is the file that you meant, and not a log.',
    );
  }
  // Ctrl-Z ends a file that DOS tools have copied.
  const bytes = readBytes(host, file);
  const text = decoderFor(bytes.at(-1) === 0x1a ? bytes.subarray(0, -1) : bytes)
    .decode(bytes)
    .replaceAll('\u001A', '');
  if (text.includes('\0'))
    throw new Refusal('not-a-document', `${file} is not text.`, 'Check that it is the file that you meant.');
  return text.replace(/\r+\n?/g, '\n');
}
