import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {chartFigure, chartSvg} from './render.js';
import {cellIndices, peakIndices} from './thin.js';

const MARKUP = `</text><script>alert("x")</script>' + datum.x + '`;
const range = count => Array.from({length: count}, (_, index) => index);
const chart = (layers, more = {}) => ({
  title: 'Title',
  description: 'Description',
  x: {title: 'Time', unit: 's', domain: [0, 10]},
  y: {title: 'Speed', unit: 'm/s', domain: [0, 10]},
  height: 100,
  layers,
  ...more,
});
const line = (x, y) => ({mark: 'line', x, y, colour: '#123456'});
/** Each drawn line's points, in pixels of a plot 384 wide and 100 high. */
const drawnLines = async (...parts) => {
  const [, path] = (await chartSvg(chart(...parts))).match(/ d="M([^"]+)" stroke="#123456"/);
  return path.split('M').map(piece => piece.split('L').map(point => point.split(',').map(Number)));
};
const near = lines => lines.map(points => points.map(point => point.map(value => expect.closeTo(value, 0))));

describe('a chart', () => {
  it('places data on its axes, and names their units', async () => {
    // prettier-ignore
    expect(await drawnLines([line([0, 5, 10], [0, 10, 5])])).toEqual(near([[[0, 100], [192, 0], [384, 50]]]));
    expect(await chartSvg(chart([]))).toMatch(/>Time \(s\)<.*>Speed \(m\/s\)</s);
  });

  it('places data on a logarithmic axis', async () => {
    const x = {title: 'Rate', log: true, domain: [1, 100]};
    // prettier-ignore
    expect(await drawnLines([line([1, 10, 100], [0, 10, 0])], {x})).toEqual(near([[[0, 100], [192, 0], [384, 100]]]));
  });

  it.each([false, true])('puts a tick where a line at its value runs (logarithmic: %s)', async log => {
    const parts = [[line([20, 20], [1, 9])], {x: {title: 'Rate', log, domain: [7, 60]}}];
    const [[[lineAt]]] = await drawnLines(...parts);
    const [, tickAt] = (await chartSvg(chart(...parts))).match(/translate\(([\d.]+),[^>]*>20</);
    expect(Number(tickAt)).toBeCloseTo(lineAt, 0);
  });

  it('puts the first category at the top', async () => {
    const lines = await drawnLines([line([0, 10], [0, 0])], {y: {title: '', categories: ['first', 'second']}});
    expect(lines[0][0][1]).toBe(25);
  });

  it('breaks a line at a NaN, and cuts it at the edge of the plot', async () => {
    const lines = await drawnLines([line([0, 2.5, 4, 5, 10], [5, 5, NaN, 0, 20])]);
    // prettier-ignore
    expect(lines).toEqual(near([[[0, 50], [96, 50]], [[192, 100], [288, 0]]]));
  });

  it('keeps a spike of one sample in a million, in a few hundred points', async () => {
    const y = range(1e6).map(index => (index === 654_321 ? 10 : 2 + Math.sin(index)));
    const time = range(1e6).map(index => index / 1e5);
    const [points] = await drawnLines([line(time, y)]);
    expect(points.length).toBeLessThan(300);
    expect(Math.min(...points.map(point => point[1]))).toBeCloseTo(0);
  });

  it('keeps markup in any of its words as text', async () => {
    const hostile = chart(
      [
        {...line([0, 1], [0, 0]), name: MARKUP},
        {mark: 'labels', labels: [{x: 1, y: 0, text: `${MARKUP}\0`}]},
      ],
      {
        title: MARKUP,
        description: MARKUP,
        x: {title: MARKUP, unit: MARKUP},
        y: {title: '', categories: ['<script>']},
      },
    );
    for (const drawn of [await chartSvg(hostile), (await chartFigure(hostile)).markup]) {
      expect(drawn).not.toContain('<script');
      expect(drawn).not.toContain('\0');
      expect(drawn).toContain(`&lt;/script&gt;' + datum.x + '`);
    }
  });

  it('is the same whatever is drawn before or beside it, and holds no id', async () => {
    const first = chart([line([0, 1], [2, 3]), line([4, 5], [6, 7])]);
    const other = chart([line([NaN], [1]), line([0, 9], [9, 1])], {y: {title: 'Other', domain: [4, 30]}});
    const alone = await chartSvg(first);
    const [, after] = await Promise.all([chartSvg(other), chartSvg(first), chartSvg(other)]);
    expect(after).toBe(alone);
    expect(alone).not.toMatch(/\bid=|url\(/);
  });

  it('draws any numbers without a NaN', async () => {
    const number = fc.oneof(fc.float(), fc.constantFrom(0, 1, NaN));
    const property = fc.asyncProperty(fc.array(fc.tuple(number, number)), fc.boolean(), async (pairs, log) => {
      const [x, y] = [0, 1].map(axis => pairs.map(pair => pair[axis]));
      const layers = [line(x, y), {mark: 'points', x, y}, {mark: 'band', x, low: y, high: x}];
      expect(await chartSvg(chart(layers, {x: {title: 'x', log}, y: {title: 'y'}}))).not.toMatch(/NaN|Infinity/);
    });
    await fc.assert(property, {seed: 1, numRuns: 40});
  });
});

describe('thinning', () => {
  it('keeps the ends and the extremes of a signal, in order', () => {
    const signal = fc.array(fc.integer(), {minLength: 1, maxLength: 400, size: 'max'});
    const property = fc.property(signal, fc.integer({min: 1, max: 20}), (values, buckets) => {
      const kept = peakIndices(values, buckets);
      expect(kept.length).toBeLessThanOrEqual(2 * buckets + 2);
      expect(kept).toEqual(kept.toSorted((a, b) => a - b));
      expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
      expect(kept.map(index => values[index])).toContain(Math.max(...values));
      expect(kept.map(index => values[index])).toContain(Math.min(...values));
    });
    fc.assert(property, {seed: 1});
  });

  it('keeps the stray point of a cloud', () => {
    expect(cellIndices({x: [1, 2, 1, 90, 2], y: [1, 1, 2, 90, 2]}, range(5), 5)).toEqual([0, 3]);
  });
});
