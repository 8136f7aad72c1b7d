import {Refusal} from '../domain/refusal.js';

/** Turns the operating system's complaint about a path into a refusal, and passes anything else on. */
export function asRefusal(path: string, error: unknown): unknown {
  const {code, syscall} = error as {code?: string; syscall?: string};
  if (syscall === undefined) return error;
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    return new Refusal('file-missing', `${path} does not exist.`, 'Check the path and its spelling.');
  }
  return new Refusal(
    'file-unreadable',
    `${path} cannot be read (${code}).`,
    'Check its permissions, or copy it to a local disk.',
  );
}
