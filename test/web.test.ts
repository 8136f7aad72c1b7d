import fs from 'node:fs';
import path from 'node:path';
import {strFromU8, unzipSync} from 'fflate';
import {expect, it} from 'vitest';
import {describeInBrowser} from './browser.js';
import {cli, describeWithShared, fixture, scratch, shared} from './support.js';

const folder = scratch();
const beside = name => path.join(folder, name);
const WAIT = {timeout: 60_000};

function pageText() {
  cli(['web', '--force'], {cwd: folder});
  return fs.readFileSync(beside('slipx-id.html'), 'utf8');
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
  await page.dispatchEvent('.drop', 'drop', {dataTransfer});
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download', WAIT), page.getByText(name).press('Enter')]);
  return fs.readFileSync(await download.path());
}

/** Fits by keyboard, and holds the page's car against the one that its session gives on the command line. */
async function expectTheCommandLinesCar(page) {
  await page.getByText('Fit the car').press('Enter');
  await page.locator('#result').waitFor(WAIT);
  const files = unzipSync(await downloaded(page, 'Download the car'));
  const ours = JSON.parse(strFromU8(files['fitted_car/identification.json']));
  fs.writeFileSync(beside('session.yaml'), await downloaded(page, 'Download the session'));
  const theirs = JSON.parse(cli(['fit', 'session.yaml', '--force', '--json'], {cwd: folder}).stdout);
  expect(ours.parameters.c_alpha_f.label).toBe('identified');
  expect(ours.logs.map(({sha256, kept}) => [sha256, kept])).toEqual(
    theirs.logs.map(({sha256, kept}) => [sha256, kept]),
  );
  // A browser's sine and power may differ from Node's in the last bit.
  for (const [name, {label, value, stddev = Math.abs(value)}] of Object.entries(theirs.parameters)) {
    expect(ours.parameters[name].label, name).toBe(label);
    expect(Math.abs(ours.parameters[name].value - value), name).toBeLessThanOrEqual(0.01 * stddev + 1e-5);
  }
  return ours;
}

describeInBrowser('slipx-id web', open => {
  it("goes from a dropped bag to the command line's car, a report and the exports", async () => {
    const page = await open(pageText());
    fs.copyFileSync(fixture('stock', 'skidpad.mcap'), beside('skidpad.mcap'));
    await drop(page, 'skidpad.mcap', fs.readFileSync(beside('skidpad.mcap')));
    await page.getByText('It holds skidpad').waitFor(WAIT);
    const strip = await page.locator('.strip').boundingBox();
    await page.mouse.move(strip.x + strip.width - 6, strip.y + 30);
    await page.mouse.down();
    await page.mouse.move(strip.x + 0.95 * strip.width, strip.y + 30);
    await page.mouse.up();
    const [, end] = /to ([\d.]+) s/.exec(await page.locator('output').textContent());
    for (const [label, text] of Object.entries({
      Wheelbase: '330 mm',
      'front wheels, car level': '1940 g',
      'rear wheels, car level': '1,8 kg',
    }))
      await page.getByLabel(label).fill(text);

    const {label, logs} = await expectTheCommandLinesCar(page);
    expect([label, logs[0].kept.at(-1).to]).toEqual(['identified', Number(end)]);
    await page.frameLocator('#report').locator('.replay .view svg').waitFor();
    expect(await page.locator('#comparison').textContent()).toContain('dart, on rubber_floor');
    const exported = unzipSync(await downloaded(page, 'Download the exports'));
    expect(strFromU8(exported['exports/tum/ggv.csv'])).toContain('Cornering is limited to');
  });

  it('lets a column be chosen from a list, and a fit be stopped', async () => {
    cli(['simulate', 'skidpad', '--out', 'simulated.csv'], {cwd: folder});
    const rows = fs.readFileSync(beside('simulated.csv'), 'utf8').split('\n').slice(2);
    fs.writeFileSync(beside('<i>run.csv'), rows.map(row => row.split(',').slice(0, 10)).join('\n'));
    const page = await open(pageText(), {width: 390, colorScheme: 'dark'});
    await page.locator('#files').setInputFiles(beside('<i>run.csv'));
    await page.getByText('<i>run.csv has numbers with no row of column names').waitFor(WAIT);
    for (const [role, position] of Object.entries({time: 1, steer: 2, speed: 3, yaw_rate: 5, x: 8, y: 9, yaw: 10}))
      await page.locator(`[name="columns.${role}"]`).selectOption(String(position));
    await page.locator('article', {hasText: 'It holds skidpad', hasNotText: 'Reading'}).waitFor(WAIT);
    await page.getByText('Fit the car').press('Enter');
    await page.keyboard.press('Enter');
    await page.locator('#busy').waitFor({state: 'hidden'});
    expect(await page.locator('#result').isHidden()).toBe(true);

    await page.locator('[name="names.layout"]').selectOption('4WD');
    await expectTheCommandLinesCar(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  it('shows the cause and the remedy of a refusal, and loses nothing that was typed', async () => {
    const page = await open(pageText());
    await page.getByLabel('Wheelbase').fill('330');
    await drop(page, 'notes.bag', 'Nothing was recorded.');
    await page.getByText('notes.bag is not a log').waitFor(WAIT);
    expect(await page.locator('article .notice').textContent()).toContain('ros2 bag record');
    await page.getByText('Fit the car').click();
    await page.locator('#refusal', {hasText: 'Wheelbase'}).waitFor(WAIT);

    await page.getByLabel('Remove notes.bag').click();
    await page.getByText('Try a simulated log').click();
    await page.getByText('It holds skidpad').waitFor(WAIT);
    await page.getByText('Fit the car').click();
    await page
      .frameLocator('#report')
      .locator('.heading', {hasText: /identified\s+simulated/})
      .waitFor(WAIT);
    expect(await page.getByLabel('Wheelbase').inputValue()).toBe('330');
  });
});

describeWithShared('packed bags', () => {
  describeInBrowser('slipx-id web', open => {
    it.each(['lz4.mcap', 'ros1-lz4.bag', 'ros1-bz2.bag'])('reads %s', async name => {
      const page = await open(pageText());
      await page.locator('#files').setInputFiles(shared('proving-ground', 'containers', name));
      await page.getByText('It holds skidpad').waitFor(WAIT);
      expect(await page.locator('article').textContent()).not.toMatch(/damaged|incomplete/);
    });
  });
});
