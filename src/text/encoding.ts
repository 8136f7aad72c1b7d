import Encoding from 'encoding-japanese';

const LABELS: Record<string, string> = {UTF16BE: 'utf-16be', UTF16LE: 'utf-16le', UTF8: 'utf-8'};

/** For text that starts with these whole characters. What is no Unicode was saved by a Western Windows program. */
export function decoderFor(start: Uint8Array): TextDecoder {
  return new TextDecoder(LABELS[Encoding.detect(start, ['UTF16BE', 'UTF16LE', 'UTF8']) || ''] ?? 'windows-1252');
}
