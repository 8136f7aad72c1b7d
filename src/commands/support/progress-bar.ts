import type {Progress} from '../../domain/progress.js';
import {printable} from './terminal.js';

const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\u001B[2K';

/** Runs a task with a bar on stderr when that is a terminal, and leaves no trace of it. */
export async function withProgressBar<T>(task: (progress: Progress) => Promise<T>): Promise<T> {
  const {stderr} = process;
  if (!stderr.isTTY) return task(() => {});
  try {
    return await task((fraction, activity) => {
      const filled = Math.round(Math.min(Math.max(fraction, 0), 1) * BAR_WIDTH);
      const line = `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${printable(activity)}`;
      stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
