// Makes docs/report.png: the top of the report on the bundled simulated skidpad. Build first; it needs Chromium.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {launchChromium} from './chromium.mjs';

const WIDTH = 1100;
const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const browser = await launchChromium();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'slipx-id-picture-'));
try {
  const car = path.join(folder, 'car');
  execFileSync(process.execPath, ['bin/run.js', 'fit', 'fixtures/stock/session.yaml', '--out', car], {cwd: root});
  const page = await browser.newPage({viewport: {width: WIDTH, height: 800}});
  await page.goto(pathToFileURL(path.join(car, 'report.html')).href);
  await page.locator('#tyres .plot svg').nth(1).waitFor();
  const {y, height} = await page.locator('#tyres').boundingBox();
  const clip = {x: 0, y: 0, width: WIDTH, height: y + height};
  await page.screenshot({path: path.join(root, 'docs', 'report.png'), fullPage: true, clip});
} finally {
  await browser.close();
  fs.rmSync(folder, {recursive: true});
}
