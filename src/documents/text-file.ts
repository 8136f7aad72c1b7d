import {Refusal} from '../domain/refusal.js';
import {type Host, readBytes, sizeOfFile} from '../host/host.js';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), {fatal: true}).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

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
      `${file} has ${Math.ceil(size / 1024)} KiB, and such a document may have ${maxBytes / 1024} KiB.`,
      'Check that it is the file that you meant, and not a log.',
    );
  }
  // Ctrl-Z ends a file that DOS tools have copied.
  const text = decode(readBytes(host, file)).replaceAll('\u001A', '');
  if (text.includes('\0'))
    throw new Refusal('not-a-document', `${file} is not text.`, 'Check that it is the file that you meant.');
  return text.replace(/\r+\n?/g, '\n');
}
