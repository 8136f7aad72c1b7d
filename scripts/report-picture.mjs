// Makes docs/report.png: the top of the report on the bundled simulated skidpad. Build first; it needs Chromium.
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {launchChromium} from './chromium.mjs';
import {root, scratchFolder, slipxId} from './support.mjs';

const WIDTH = 1100;
const car = path.join(scratchFolder('picture'), 'car');
slipxId(['fit', 'fixtures/stock/session.yaml', '--out', car], {cwd: root});
const browser = await launchChromium();
try {
  const page = await browser.newPage({viewport: {width: WIDTH, height: 800}});
  await page.goto(pathToFileURL(path.join(car, 'report.html')).href);
  await page.locator('#tyres .plot svg').nth(1).waitFor();
  const {y, height} = await page.locator('#tyres').boundingBox();
  const clip = {x: 0, y: 0, width: WIDTH, height: y + height};
  await page.screenshot({path: path.join(root, 'docs', 'report.png'), fullPage: true, clip});
} finally {
  await browser.close();
}
