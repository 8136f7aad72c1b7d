import {describe, expect, it} from 'vitest';
import {NOMINAL, fitted, saved, savedCsv, simulated, stddevsOff} from '../../../test/skid-steer-support.js';
import {seededRandom} from '../../simulate/random.js';

const worst = off => Math.max(...Object.values(off).map(Math.abs));

/** Circles about their centres, by geometry alone, seen 0.125 s late. Each leg is [seconds, left, right] in m/s. */
function arcs(legs, {track, left_scale, right_scale, lag}) {
  return time => {
    let pose = {x: 1, y: -2, yaw: 0.5, rate: 0};
    let start = 0;
    for (const [seconds, left, right] of legs) {
      const spent = Math.min(time - lag - start, seconds);
      if (spent <= 0) break;
      const rate = (right_scale * right - left_scale * left) / track;
      const radius = (right_scale * right + left_scale * left) / 2 / rate || 0;
      const centre = [pose.x - radius * Math.sin(pose.yaw), pose.y + radius * Math.cos(pose.yaw)];
      const yaw = pose.yaw + rate * spent;
      pose = {x: centre[0] + radius * Math.sin(yaw), y: centre[1] - radius * Math.cos(yaw), yaw, rate};
      start += seconds;
    }
    let end = 0;
    const [, left, right] = legs.find(([seconds]) => time < (end += seconds)) ?? [0, 0, 0];
    return {...pose, left, right};
  };
}

describe('identifySkidSteer, on closed-form arcs', () => {
  const truth = {track: 0.71, left_scale: 1.04, right_scale: 0.97, scale_ratio: 0.97 / 1.04, lag: 0.12};
  // prettier-ignore
  const at = arcs([
    [2, 0, 0], [4, 0.5, 0.5], [3, -0.3, 0.3], [4, 0.8, 0.3], [3, 0.2, 0.9], [3, -0.4, -0.4], [3, 0.4, -0.4], [4, 0, 0.6],
    [3, 1, 1], [3, 0.7, 0.1], [2, 0, 0],
  ], truth);

  function log(noise, withGyro, slipping = () => 1) {
    const {normal} = seededRandom(3);
    const rows = Array.from({length: 1700}, (_, i) => {
      const time = 0.01 + i * 0.02;
      const {x, y, yaw, rate, left, right} = at(time);
      const heading = Math.atan2(Math.sin(yaw), Math.cos(yaw));
      const cells = [left * slipping(time), right, x, y, heading, ...(withGyro ? [rate] : [])].map(
        value => value + noise * normal(),
      );
      return [time, ...cells].join();
    });
    return saved('arcs.csv', [`time,v_left,v_right,x,y,yaw${withGyro ? ',yaw_rate' : ''}`, ...rows].join('\n'));
  }

  it('finds the robot from a clean pose, whose lag is a plain delay', async () => {
    const {parameters, multipliers, label} = await fitted(log(0, false));
    expect(label).toBe('identified');
    for (const [name, value] of Object.entries(truth)) expect(parameters[name].value).toBeCloseTo(value, 3);
    expect(multipliers.wheel_separation_multiplier.value).toBeCloseTo(0.71 / 0.4, 2);
  });

  it('identifies nothing of a robot that the model misses by over 30%', async () => {
    const fit = await fitted(log(0.005, true, time => 1 + 0.9 * Math.sin(1.3 * time)));
    expect(fit.label).toBe('provisional');
    expect(fit.parameters.track.reason).toMatch(/differs from the measured motion by [3-9]\d%/);
  });

  it('finds it within its error bars from noisy sensors', async () => {
    const fit = await fitted(log(0.005, true));
    expect(Object.keys(stddevsOff(fit, truth))).toHaveLength(5);
    expect(worst(stddevsOff(fit, truth))).toBeLessThan(3);
    expect(fit.parameters.track.stddev).toBeLessThan(0.01);
    expect(fit.yaw_rate_error.fitted).toBeLessThan(0.05);
    expect(fit.yaw_rate_error.nominal).toBeGreaterThan(0.6);
  });
});

describe('identifySkidSteer, on a log that cannot show everything', () => {
  it.each([
    [
      {route: 'straight'},
      {track: /turns for 0 s/, lag: /yaw rate changes for 0 s/},
      'left_scale right_scale scale_ratio',
    ],
    [{route: 'circle'}, {scale_ratio: /only one turning radius/, lag: /changes for/}, 'track'],
    [{route: 'spin'}, {left_scale: /travels for 0 s/, scale_ratio: /only one turning radius/}, 'track lag'],
    [
      {pose: false},
      {left_scale: /does not measure distance/, right_scale: /does not measure distance/},
      'track scale_ratio lag',
    ],
  ])('%o says what and why, and is right about the rest', async (setup, reasons, identified) => {
    const simulation = simulated(setup);
    const fit = await fitted(savedCsv(simulation));
    expect(fit.label).toBe('provisional');
    for (const [name, reason] of Object.entries(reasons)) expect(fit.parameters[name].reason).toMatch(reason);
    const off = stddevsOff(fit, simulation.truth);
    expect(Object.keys(off).join(' ')).toBe(identified);
    expect(worst(off)).toBeLessThan(3);
  });

  it('vouches for nothing in a few seconds, and refuses a parked robot', async () => {
    const file = savedCsv(simulated());
    const brief = await fitted(file, NOMINAL, {trim: {from: 3, to: 12}});
    expect(brief.parameters.track.reason).toMatch(/Record 30 s/);
    await expect(fitted(file, NOMINAL, {trim: {from: 0, to: 3}})).rejects.toMatchObject({code: 'no-motion'});
  });

  it('notices a diameter given for the radius, and still finds the track', async () => {
    const fit = await fitted(savedCsv(simulated()), {...NOMINAL, wheel_radius: 0.2});
    expect(fit.findings.map(({code}) => code)).toContain('unusual-geometry');
    expect(fit.parameters.track.value).toBeCloseTo(0.6, 1);
    expect(fit.parameters.left_scale.value).toBeCloseTo(0.48, 2);
  });
});
