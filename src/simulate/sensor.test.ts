import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {mean, rms} from '../signal/statistics.js';
import {parseFault} from './faults.js';
import {seededRandom} from './random.js';
import {EXACT, PROMPT, readSensor} from './sensor.js';

const series = (at, duration = 10, step = 0.001) => {
  const time = Float64Array.from({length: Math.round(duration / step) + 1}, (_, i) => i * step);
  return {time, value: time.map(at)};
};
const read = ({truth = series(t => t), timing = {}, errors = {}, faults = [], seed = 1, speed = undefined}) =>
  readSensor({
    timing: {...PROMPT, rate: 100, ...timing},
    channels: {v: {truth, errors: {...EXACT, ...errors}, faults: faults.map(text => parseFault(text, ['v']))}},
    duration: truth.time.at(-1),
    speed,
    random: seededRandom(seed),
  });
const values = readings => readings.map(reading => reading.values.v);
const still = series(() => 0, 100, 1);

describe('seeded random numbers', () => {
  it('are normal, and forks are unrelated', () => {
    const [a, b] = [1, 2].map(name => seededRandom(7).fork(name));
    const draws = Array.from({length: 20_000}, () => [a.normal(), b.normal()]);
    expect(mean(draws.map(([x]) => x))).toBeCloseTo(0, 1);
    expect(rms(draws.map(([x]) => x))).toBeCloseTo(1, 1);
    expect(draws.filter(([x]) => Math.abs(x) > 2).length / draws.length).toBeCloseTo(0.0455, 2);
    expect(Math.abs(mean(draws.map(([x, y]) => x * y)))).toBeLessThan(0.025);
  });

  it('start evenly over neighbouring seeds', () => {
    const first = Array.from({length: 5000}, (_, seed) => seededRandom(seed).normal());
    expect(rms(first)).toBeCloseTo(1, 1);
    expect(Math.abs(mean(first.slice(1).map((x, i) => x * first[i])))).toBeLessThan(0.05);
  });
});

describe('a sensor', () => {
  it('scales, biases and stamps late', () => {
    const reading = read({timing: {delay: 0.05, phase: 0.5}, errors: {scale: 2, bias: 1}})[100];
    expect(reading.time).toBeCloseTo(1.055, 9);
    expect(reading.values.v).toBeCloseTo(3.01, 9);
  });

  it('holds each sample for the messages between', () => {
    const held = values(read({timing: {rate: 10, publish_rate: 30}})).slice(0, 7);
    expect(held.map(value => Math.round(value * 10))).toEqual([0, 0, 0, 1, 1, 1, 2]);
  });

  it('is 3 dB down at its corner', () => {
    const out = values(read({truth: series(t => Math.sin(2 * Math.PI * 3 * t)), timing: {low_pass: 3}}));
    expect(rms(out.slice(100))).toBeCloseTo(0.5, 2);
  });

  it('quantises', () => {
    expect(new Set(values(read({errors: {quantum: 2.5}})))).toEqual(new Set([0, 2.5, 5, 7.5, 10]));
  });

  it('has the noise, shake, wander and walk that it is given', () => {
    expect(rms(values(read({truth: still, errors: {noise: 0.3, shake: 0.1}, speed: series(() => 4)})))).toBeCloseTo(
      0.5,
      1,
    );
    const wander = values(read({truth: still, errors: {wander: 1, wander_seconds: 0.05}}));
    expect(mean(wander.slice(5).map((value, i) => value * wander[i]))).toBeCloseTo(Math.exp(-1), 1);
    const walk = values(read({truth: still, errors: {walk: 2}}));
    expect(rms(walk.slice(1).map((value, i) => value - walk[i]))).toBeCloseTo(0.2, 2);
  });

  it('loses its share of messages', () => {
    expect(read({truth: still, timing: {dropout: 0.2}}).length / 10_001).toBeCloseTo(0.8, 1);
  });

  it('keeps its stamps in order, and repeats itself for a seed', () => {
    const property = fc.property(fc.nat(), fc.double({min: 0, max: 0.1, noNaN: true}), (seed, jitter) => {
      const setup = {truth: series(t => t, 1, 0.1), timing: {jitter}, errors: {noise: 1}, seed};
      const readings = read(setup);
      expect(readings.every(({time}, i) => time > (readings[i - 1]?.time ?? -1))).toBe(true);
      expect(read(setup)).toEqual(readings);
      expect(values(read({...setup, seed: seed + 1}))).not.toEqual(values(readings));
    });
    fc.assert(property, {seed: 1, numRuns: 20});
  });
});

describe('a fault', () => {
  it.each([
    ['v:bias=-0.5@4..6', 4.5],
    ['v:scale=1.1@4..6', 5.5],
    ['v:zero@4..6', 0],
    [' V : stale @ 4..6', 3.99],
  ])('%s lasts for its span', (text, during) => {
    const out = values(read({faults: [text]}));
    [3, during, 7].forEach((expected, i) => expect(out[300 + 200 * i]).toBeCloseTo(expected, 9));
  });

  it('drops messages, or flags them', () => {
    expect(read({faults: ['v:dropout@4']})).toHaveLength(400);
    expect([399, 400].map(i => read({faults: ['v:status=3@4']})[i].status)).toEqual([0, 3]);
  });

  it.each([
    'v:bias@1',
    'v:zero=1@1',
    'w:zero@1',
    'v:melt@1',
    'v:zero',
    'v:zero@5..2',
    'v:status=0.5@1',
    'v:bias=1e999@1',
  ])('%s is refused', text => expect(() => parseFault(text, ['v'])).toThrow(/SIGNAL:KIND/));
});
