import {beforeAll, expect, it} from 'vitest';
import {chartSvg} from '../src/report/chart/render.js';
import {renderFitReport} from '../src/report/fit-report.js';
import {html} from '../src/report/html.js';
import {renderPage} from '../src/report/page.js';
import {renderReplaySvg} from '../src/report/top-down/animated-svg.js';
import {replaySection} from '../src/report/top-down/section.js';
import {renderValidationReport} from '../src/report/validation-report.js';
import {describeInBrowser} from './browser.js';
import {sampleFit, sampleLog} from './report-sample.js';

const MARKUP = `</script><!--<img src=x onerror="document.title='run'">&amp;'${'W'.repeat(60)}`;

/** Ten seconds east at 2 m/s, with the ghost half a metre to the left. */
const time = Array.from({length: 101}, (_, index) => index / 10);
const straight = y => ({time, x: time.map(at => 2 * at), y: time.map(() => y), yaw: time.map(() => 0)});
const scene = {
  name: MARKUP,
  body: {length: 0.5, width: 0.3},
  measured: straight(0),
  ghost: straight(0.5),
  telemetry: [{name: MARKUP, unit: 'm', measured: {time, value: straight(0).x}}],
};
const replayPage = renderPage({
  kind: 'Replay',
  title: 'Run',
  sections: [replaySection([scene, {...scene, name: 'Ghost alone', measured: undefined}], html`Two runs.`)],
});

const centreOf = async (page, selector) => {
  const {x, y, width, height} = await page.locator(selector).boundingBox();
  return {x: x + width / 2, y: y + height / 2, width};
};
const car = page => centreOf(page, '.measured .body');
const clock = page => page.textContent('.clock');
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

describeInBrowser('reports in a browser', open => {
  const pages = {};
  beforeAll(async () => {
    const fit = sampleFit({
      logs: [sampleLog(`a${MARKUP}`, 'skidpad'), sampleLog('steps', 'step-steer', 6)],
      heldOut: [sampleLog(`b${MARKUP}`, 'laps')],
      findings: [{code: 'gap', severity: 'warning', message: MARKUP, fix: MARKUP, log: MARKUP}],
      text: MARKUP,
    });
    pages.fit = await renderFitReport(fit);
    pages.validation = await renderValidationReport(fit);
  });

  it.each(['fit', 'validation'])('the %s report keeps markup as text, and fits a phone and a desk', async kind => {
    const page = await open(pages[kind]);
    expect(await page.textContent('h1')).toBe(MARKUP);
    expect(await page.textContent('[name=scene] option')).toBe(`b${MARKUP}`);
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.locator('svg.chart').count()).toBeGreaterThan(6);
    const ids = await page.$$eval('[id]', all => all.map(({id}) => id));
    expect(ids).toEqual([...new Set(ids)]);
    await page.$$eval('details', all => all.forEach(details => (details.open = true)));
    for (const width of [1200, 760, 320]) {
      await page.setViewportSize({width, height: 800});
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });

  it('the replay plays, scrubs, zooms, pans and follows from the keyboard alone', async () => {
    const page = await open(replayPage);
    await press(page, 'Tab', 'l', 'l', 'l', '.', '.', ',');
    expect(await clock(page)).toBe('3.05 s');
    expect(await page.locator('.telemetry tbody tr > *').allTextContents()).toEqual([`${MARKUP} m`, '6.1', '–']);
    expect(await page.textContent('.apart b')).toBe('0.50 m');
    const start = await car(page);
    expect((await centreOf(page, '.ghost .body')).y).toBeLessThan(start.y);

    await press(page, 'ArrowRight', 'ArrowUp');
    expect(await car(page)).toMatchObject({x: expect.closeTo(start.x - 60, 0), y: expect.closeTo(start.y + 60, 0)});
    await press(page, '+', '+');
    expect((await car(page)).width).toBeGreaterThan(1.3 * start.width);
    await press(page, '0');
    expect(await car(page)).toEqual(start);

    await press(page, 'f', 'End');
    expect(await clock(page)).toBe('10.00 s');
    expect((await car(page)).x).toBeCloseTo((await centreOf(page, '.view')).x, -0.5);
    expect(await page.getAttribute('[name=follow]', 'aria-pressed')).toBe('true');

    await press(page, 'Home', 'Space');
    await expect.poll(async () => parseFloat(await clock(page)), {timeout: 20_000}).toBeGreaterThan(0.1);
    await press(page, 'Space');
    expect(await page.textContent('[name=play]')).toBe('Play');

    await press(page, 'Home', 'Tab', 'Tab', 'Tab', 'ArrowRight', 'ArrowRight');
    expect(await clock(page)).toBe('0.10 s');
  });

  it('the replay answers the mouse, and stops at its end', async () => {
    const page = await open(replayPage);
    const start = await car(page);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(start.x + 100, start.y - 40);
    await page.mouse.up();
    await page.mouse.wheel(0, -400);
    await expect.poll(async () => (await car(page)).width, {timeout: 20_000}).toBeGreaterThan(1.3 * start.width);
    expect(await car(page)).toMatchObject({x: expect.closeTo(start.x + 100, -1), y: expect.closeTo(start.y - 40, -1)});
    await page.click('button:text("Fit")');
    expect(await car(page)).toEqual(start);

    await page.fill('[name=time]', '196');
    await page.click('[name=play]');
    await expect.poll(() => clock(page), {timeout: 20_000}).toBe('10.00 s');
    expect(await page.textContent('[name=play]')).toBe('Play');

    await page.selectOption('[name=scene]', {label: 'Ghost alone'});
    expect(await clock(page)).toBe('0.00 s');
    expect(await page.isVisible('.measured .body')).toBe(false);
    expect(await page.isVisible('.ghost .body')).toBe(true);
  });

  it('the animated SVG moves with no script, and shows its label and hash', async () => {
    const hash = '0123456789abcdef'.repeat(4);
    const picture = renderReplaySvg({
      scene: {...scene, name: `${MARKUP}\0`},
      label: 'provisional',
      simulated: true,
      hash,
    });
    const page = await open(picture, {file: 'replay.svg'});
    expect(await page.locator('parsererror, script, img').count()).toBe(0);
    const words = (await page.locator('text').allTextContents()).join('\n');
    expect(words).toContain('Label: provisional, simulated');
    expect(words).toContain(hash);
    const eastAt = seconds =>
      page.evaluate(async at => {
        const body = document.querySelector('[type=translate]').parentElement;
        body.ownerSVGElement.pauseAnimations();
        body.ownerSVGElement.setCurrentTime(at);
        await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        return body.transform.animVal.getItem(0).matrix.e;
      }, seconds);
    expect([await eastAt(1), await eastAt(7.5)]).toEqual([expect.closeTo(2), expect.closeTo(15)]);
  });

  it('a chart of its own is a well-formed SVG file', async () => {
    const axis = {title: MARKUP};
    const layers = [{mark: 'line', name: MARKUP, x: [0, 1], y: [0, 1]}];
    const page = await open(await chartSvg({title: MARKUP, description: MARKUP, x: axis, y: axis, layers}), {
      file: 'chart.svg',
    });
    expect(await page.locator('parsererror, script, img').count()).toBe(0);
    expect(await page.textContent('desc')).toBe(MARKUP);
  });
});
