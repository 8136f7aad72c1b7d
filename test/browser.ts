import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {afterAll, afterEach, beforeAll, describe, expect} from 'vitest';
import {findChromium, launchChromium} from '../scripts/chromium.mjs';
import {scratch} from './support.js';

/**
 * A suite that needs Chromium, and says so where there is none. It is given `open(text, options)`, which shows a file
 * as a user would. A test fails if its page asks for anything or logs an error.
 */
export function describeInBrowser(name, suite) {
  if (!findChromium()) {
    describe.skip(`${name} (skipped: there is no Chromium on PATH)`, () => suite());
    return;
  }
  describe(name, () => {
    let browser;
    const opened = [];
    beforeAll(async () => void (browser = await launchChromium()));
    afterAll(() => browser?.close());
    afterEach(async () => {
      const visits = opened.splice(0);
      await Promise.all(visits.map(({page}) => page.close()));
      expect(visits.flatMap(({complaints}) => complaints)).toEqual([]);
    });
    suite(async (text, {width = 1200, file = 'page.html', ...options} = {}) => {
      const location = path.join(scratch(), file);
      fs.writeFileSync(location, text);
      const url = pathToFileURL(location).href;
      const page = await browser.newPage({viewport: {width, height: 800}, ...options});
      const complaints = [];
      page.on(
        'request',
        request =>
          request.url() === url ||
          /^(blob|data):/.test(request.url()) ||
          complaints.push(`request for ${request.url()}`),
      );
      page.on('console', message => message.type() === 'error' && complaints.push(message.text()));
      page.on('pageerror', error => complaints.push(error.message));
      opened.push({page, complaints});
      await page.goto(url);
      return page;
    });
  });
}
