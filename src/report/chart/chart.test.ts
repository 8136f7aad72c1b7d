import {createRequire} from 'node:module';
import {Ajv} from 'ajv';
import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {comparisonChart} from '../viewer/run.js';
import {chartFigure} from './figure.js';
import {chartSpec} from './spec.js';
import {chartSvg} from './still.js';
import {cloudIndices, peakIndices} from './thin.js';
import {timeSpec} from './time-spec.js';

const MARKUP = `</text><script>alert("x")</script>' + datum.x + '\\"\\`;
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
/** Each drawn line's points, in per cent of the plot's width and height from its top left corner. */
const drawnLines = async (...parts) => {
  const drawn = await chartSvg(chart(...parts));
  const [, width] = drawn.match(/<clipPath[^>]*><rect x="0" y="0" width="([\d.]+)"/);
  const [, path] = drawn.match(/ d="M([^"]+)" stroke="#123456"/);
  const placed = ([x, y]) => [(100 * x) / width, Number(y)];
  return path.split('M').map(piece => piece.split('L').map(point => placed(point.split(','))));
};
const near = lines => lines.map(points => points.map(point => point.map(value => expect.closeTo(value, 0))));

describe('a chart', () => {
  it('places data on its axes, and names their units', async () => {
    // prettier-ignore
    expect(await drawnLines([line([0, 5, 10], [0, 10, 5])])).toEqual(near([[[0, 100], [50, 0], [100, 50]]]));
    expect(await chartSvg(chart([]))).toMatch(/>Time \(s\)<.*>Speed \(m\/s\)</s);
  });

  it('places data on a logarithmic axis', async () => {
    const x = {title: 'Rate', log: true, domain: [1, 100]};
    // prettier-ignore
    expect(await drawnLines([line([1, 10, 100], [0, 10, 0])], {x})).toEqual(near([[[0, 100], [50, 0], [100, 100]]]));
  });

  it('gives a metre the same length on both axes', async () => {
    const axis = {title: 'm'};
    const drawn = await chartSvg(chart([line([0, 4, 4], [0, 0, 4])], {x: axis, y: axis, equalScale: true}));
    const [x0, y0, x1, , , y2] = drawn
      .match(/ d="M([^"]+)" stroke="#123456"/)[1]
      .split(/[L,]/)
      .map(Number);
    expect(x1 - x0).toBeCloseTo(y0 - y2, 1);
  });

  it("passes vega-lite's own schema, whatever its marks", () => {
    const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
    const isValid = new Ajv({strict: false, validateFormats: false}).compile(schema);
    const xy = {x: [1, 2], y: [3, 4]};
    const layers = [
      {mark: 'line', name: 'A', dashed: true, ...xy},
      {mark: 'points', name: 'B', ...xy},
      {mark: 'band', x: xy.x, low: xy.x, high: xy.y},
      {mark: 'boxes', boxes: [{x: [1, 2], y: [3, 4]}]},
      {mark: 'rules', rules: [{x: 1, y: 2, y2: 3}]},
      {mark: 'labels', labels: [{x: 1, y: 2, text: 'C'}]},
    ];
    const shades = [{name: 'Gap', colour: '#123456', spans: [{from: 1, to: 2}]}];
    const specs = [
      chartSpec(chart(layers, {equalScale: true})),
      chartSpec(chart(layers, {y: {title: '', categories: ['a']}})),
      timeSpec(comparisonChart({title: 'Yaw rate', unit: 'rad/s', time: xy.x, shades}, xy.x, xy.y), {from: 0, to: 2}),
    ];
    expect(specs.map(spec => isValid(JSON.parse(JSON.stringify(spec))) || isValid.errors.slice(0, 3))).toEqual([
      true,
      true,
      true,
    ]);
  });

  it('puts the first category at the top', async () => {
    const lines = await drawnLines([line([0, 10], [0, 0])], {y: {title: '', categories: ['first', 'second']}});
    expect(lines[0][0][1]).toBe(25);
  });

  it('breaks a line at a NaN, and keeps the order of one that turns back', async () => {
    const lines = await drawnLines([line([0, 2.5, 4, 10, 5], [5, 5, NaN, 0, 10])]);
    // prettier-ignore
    expect(lines).toEqual(near([[[0, 50], [25, 50]], [[100, 100], [50, 0]]]));
  });

  it('keeps a spike of one sample in a million, in two thousand points', async () => {
    const y = range(1e6).map(index => (index === 654_321 ? 10 : 2 + Math.sin(index)));
    const time = range(1e6).map(index => index / 1e5);
    const [points] = await drawnLines([line(time, y)]);
    expect(points.length).toBeLessThan(2000);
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
    for (const drawn of [
      await chartSvg(hostile),
      chartFigure(hostile).markup.replace(/<script type="application\/json">([^<]*)<\/script>/, '$1'),
    ]) {
      expect(drawn).not.toContain('<script');
      expect(drawn).not.toContain('\0');
      expect(drawn).toMatch(/&lt;\/script&gt;('|&#39;) \+ datum\.x/);
    }
  });

  it('is the same whatever is drawn before it', async () => {
    const first = chart([line([0, 1], [2, 3]), line([4, 5], [6, 7])]);
    const other = chart([line([NaN], [1]), line([0, 9], [9, 1])], {y: {title: 'Other', domain: [4, 30]}});
    const alone = await chartSvg(first);
    await chartSvg(other);
    expect(await chartSvg(first)).toBe(alone);
  });

  it('draws any numbers without a NaN', async () => {
    const number = fc.oneof(fc.float(), fc.constantFrom(0, 1, NaN));
    const property = fc.asyncProperty(fc.array(fc.tuple(number, number)), fc.boolean(), async (pairs, log) => {
      const [x, y] = [0, 1].map(axis => pairs.map(pair => pair[axis]));
      const layers = [line(x, y), {mark: 'points', x, y}, {mark: 'band', x, low: y, high: x}];
      expect(await chartSvg(chart(layers, {x: {title: 'x', log}, y: {title: 'y'}}))).not.toMatch(/NaN|Infinity/);
    });
    await fc.assert(property, {seed: 1, numRuns: 20});
  });
});

describe('thinning', () => {
  it('keeps the ends and the extremes of a signal, in order', () => {
    const signal = fc.array(fc.integer(), {minLength: 1, maxLength: 400, size: 'max'});
    const property = fc.property(signal, fc.integer({min: 1, max: 20}), (values, buckets) => {
      const kept = peakIndices([values], buckets);
      expect(kept.length).toBeLessThanOrEqual(2 * buckets + 2);
      expect(kept).toEqual(kept.toSorted((a, b) => a - b));
      expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
      expect(kept.map(index => values[index])).toContain(Math.max(...values));
      expect(kept.map(index => values[index])).toContain(Math.min(...values));
    });
    fc.assert(property, {seed: 1});
  });

  it('keeps both sides of a gap', () => {
    const values = range(100).map(row => (row >= 40 && row < 43 ? NaN : 1));
    expect(peakIndices([values], 2)).toEqual(expect.arrayContaining([39, 40, 42, 43]));
  });

  it('keeps the stray point of a cloud', () => {
    expect(cloudIndices([1, 2, 1, 90, 2], [1, 1, 2, 90, 2], 2)).toEqual([4, 3]);
  });
});
