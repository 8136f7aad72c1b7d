// The browser for the tests and for the README's picture.
import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return NAMES.flatMap(name => folders.map(folder => path.join(folder, name))).find(file => fs.existsSync(file));
}

export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`None of ${NAMES.join(', ')} is on PATH.`);
  const {chromium} = await import('playwright-core');
  return chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']});
}
