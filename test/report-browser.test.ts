import {beforeAll, expect, it} from 'vitest';
import {chartFigure} from '../src/report/chart/figure.js';
import {chartSvg} from '../src/report/chart/still.js';
import {renderFitReport} from '../src/report/fit-report.js';
import {renderPage} from '../src/report/page.js';
import {renderReplaySvg} from '../src/report/top-down/animated-svg.js';
import {validationPage} from '../src/report/validation-report.js';
import {comparisonChart} from '../src/report/viewer/run.js';
import {viewerSection} from '../src/report/viewer/section.js';
import {describeInBrowser} from './browser.js';
import {sampleFit, sampleLog} from './report-sample.js';

const MARKUP = `</script><!--<img src=x onerror="document.title='run'">&amp;'${'W'.repeat(60)}`;

/** Ten seconds east at 2 m/s, with the ghost half a metre to the left. */
const time = Array.from({length: 101}, (_, index) => index / 10);
const straight = y => ({time, x: time.map(at => 2 * at), y: time.map(() => y), yaw: time.map(() => 0)});
const scene = {body: {length: 0.5, width: 0.3}, measured: straight(0), ghost: straight(0.5)};
/** The model is 1 m short round 7 s, and otherwise right. */
const {x: east} = straight(0);
const charts = [
  comparisonChart(
    {title: MARKUP, unit: 'm', time},
    east,
    east.map((x, row) => x - Math.exp(-4 * (time[row] - 7) ** 2)),
  ),
  comparisonChart({title: 'Clock', unit: 's', time}, time),
];
const run = {name: MARKUP, span: {from: 0, to: 10}, charts, scene};
const replayPage = renderPage({
  kind: 'Replay',
  title: 'Run',
  sections: [
    viewerSection('Logs', undefined, [run, {...run, name: 'Ghost alone', scene: {...scene, measured: undefined}}]),
  ],
});

const soon = read => expect.poll(read, {timeout: 20_000});
const readouts = page => page.locator('.run:not([hidden]) [data-field]').allTextContents();
/** The seconds on each time axis. */
const ticks = page =>
  page.$$eval('.run:not([hidden]) .plot', plots =>
    plots.map(plot =>
      [...plot.querySelectorAll('text')].flatMap(({textContent}) =>
        /^[\d.]+ s$/.test(textContent) ? parseFloat(textContent) : [],
      ),
    ),
  );
const spansShown = async page => (await ticks(page)).map(each => [Math.min(...each), Math.max(...each)]);
/** Where a time is on the first chart. */
const placeOf = async (page, seconds) => {
  const {x, y, width} = await page
    .locator('.run .role-axis-domain line')
    .first()
    .evaluate(line => line.getBoundingClientRect().toJSON());
  return [x + (width * seconds) / 10, y - 40];
};
const openViewer = async open => {
  const page = await open(replayPage);
  await soon(() => spansShown(page)).toEqual([
    [0, 10],
    [0, 10],
  ]);
  return page;
};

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
    pages.fit = renderFitReport(fit);
    pages.validation = renderPage(validationPage(fit));
  });

  it.each(['fit', 'validation'])(
    'the %s report keeps markup as text, prints every chart, and fits a phone and a desk',
    async kind => {
      const page = await open(pages[kind]);
      expect(await page.textContent('h1')).toBe(MARKUP);
      expect(await page.textContent('[name=run] option')).toBe(`b${MARKUP} (held out)`);
      await page.pdf();
      expect(await page.locator('.plot:visible svg').count()).toBeGreaterThan(8);
      expect(await page.locator('.plot:visible:not(:has(svg)), img').count()).toBe(0);
      const ids = await page.$$eval('[id]', all => all.map(({id}) => id));
      expect(ids).toEqual([...new Set(ids)]);
      await page.$$eval('details', all => all.forEach(details => (details.open = true)));
      for (const width of [1200, 760, 390, 320]) {
        await page.setViewportSize({width, height: 800});
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    },
  );

  it('a chart shows the values under the pointer, as text, and zooms', async () => {
    const layers = [{mark: 'line', name: MARKUP, x: [0, 5, 10], y: [0, 2.5, 10]}];
    const chart = {
      title: 'Title',
      description: '',
      x: {title: 'Slip', unit: '°'},
      y: {title: `${MARKUP}\\"\\`},
      layers,
    };
    const page = await open(
      renderPage({kind: 'Chart', title: 'Chart', sections: [{id: 'a', title: 'A', body: chartFigure(chart)}]}),
    );
    await page.locator('.mark-symbol path[opacity="0"]').nth(1).hover({force: true});
    await soon(() => page.locator('#vg-tooltip-element :is(h2, .value)').allTextContents()).toEqual([
      MARKUP,
      '5',
      '2.5',
    ]);
    expect(await page.locator('img').count()).toBe(0);
    const labels = () => page.locator('.role-axis-label').first().locator('text').allTextContents();
    expect(await labels()).toContain('10');
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -800);
    await soon(labels).not.toContain('10');
  });

  it("a log's charts share their cursor with the replay, and their zoom and pan with each other", async () => {
    const page = await openViewer(open);
    const start = await car(page);
    await page.mouse.move(...(await placeOf(page, 7)));
    await soon(() => readouts(page)).toEqual(['14.0', '13.0', '1.00', '7.00']);
    expect(parseFloat(await clock(page))).toBeCloseTo(7, 1);
    expect((await car(page)).x - start.x).toBeCloseTo((14 / 21) * (await centreOf(page, '.view')).width, -1);

    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -1000);
    await page.keyboard.up('Control');
    await soon(async () => (await spansShown(page))[1][0]).toBeGreaterThan(3);
    const [zoomed, other] = await spansShown(page);
    expect(other).toEqual(zoomed);

    const [x, y] = await placeOf(page, 2);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 300, y, {steps: 4});
    await page.mouse.up();
    await soon(async () => (await spansShown(page))[1][0]).toBeLessThan(zoomed[0] - 1);
    await page.mouse.dblclick(x, y);
    await soon(() => spansShown(page)).toEqual([
      [0, 10],
      [0, 10],
    ]);
  });

  it('one click goes to the worst moment, and Space then plays although a button has the focus', async () => {
    const page = await openViewer(open);
    await page.locator('[data-moment]').first().click();
    expect(await clock(page)).toBe('7.00 s');
    await soon(() => spansShown(page)).toEqual([
      [4, 10],
      [4, 10],
    ]);
    expect((await car(page)).x).toBeCloseTo((await centreOf(page, '.view')).x, -0.5);
    await page.selectOption('[name=speed]', '0.25');
    for (const control of ['[name=follow]', '[name=run]', 'h1']) {
      await (control === 'h1' ? page.click(control) : page.focus(control));
      await press(page, 'Space');
      expect(await page.textContent('[name=play]')).toBe('Pause');
      await press(page, 'Space');
      expect(await page.textContent('[name=play]')).toBe('Play');
    }
    expect(await page.getAttribute('[name=follow]', 'aria-pressed')).toBe('true');
  });

  it('the replay plays, scrubs, zooms, pans and follows from the keyboard alone', async () => {
    const page = await openViewer(open);
    await page.focus('.view');
    await press(page, 'l', 'l', 'l', '.', '.', '.', ',');
    expect(await clock(page)).toBe('3.10 s');
    await soon(() => readouts(page)).toEqual(['6.2', '6.2', '0.00', '3.10']);
    expect(await page.textContent('.apart b')).toBe('0.50 m');
    const start = await car(page);
    expect((await centreOf(page, '.ghost .body')).y).toBeLessThan(start.y);

    await press(page, 'ArrowRight', 'ArrowUp');
    expect(await car(page)).toMatchObject({x: expect.closeTo(start.x - 60, 0), y: expect.closeTo(start.y + 60, 0)});
    await press(page, '+', '+');
    expect((await car(page)).width).toBeGreaterThan(1.3 * start.width);
    expect((await car(page)).x).toBeCloseTo((await centreOf(page, '.view')).x, -0.5);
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

    await page.focus('[name=time]');
    await press(page, 'Home', 'ArrowRight', 'ArrowRight', 'i');
    expect(await clock(page)).toBe('0.10 s');
    await soon(() => spansShown(page)).toEqual([
      [0, 5],
      [0, 5],
    ]);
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
    await page.click('button:text("Whole path")');
    expect(await car(page)).toEqual(start);

    await page.fill('[name=time]', '9.8');
    await page.click('[name=play]');
    await expect.poll(() => clock(page), {timeout: 20_000}).toBe('10.00 s');
    expect(await page.textContent('[name=play]')).toBe('Play');

    await page.selectOption('[name=run]', {label: 'Ghost alone'});
    expect(await clock(page)).toBe('0.00 s');
    expect(await page.isVisible('.measured .body')).toBe(false);
    expect(await page.isVisible('.ghost .body')).toBe(true);
  });

  it('the animated SVG moves with no script, and shows its label and hash', async () => {
    const hash = '0123456789abcdef'.repeat(4);
    const picture = renderReplaySvg({
      title: `${MARKUP}\0`,
      scene,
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
    expect(await page.textContent('.role-legend-label')).toBe(MARKUP);
  });
});
