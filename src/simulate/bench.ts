import {householdStddev, parameter} from '../domain/parameters.js';
import {emptySession, BENCH_NAMES, type Session} from '../domain/session.js';
import {clamp} from '../signal/statistics.js';
import type {Random} from './random.js';
import {block, type CarSettings, type Settings} from './settings.js';

/** The session that the car's team would write. With `random`, each bench value has a household tool's error. */
export function benchSession(settings: Settings, random?: Random): Session {
  const car = block<CarSettings>(settings, 'car');
  const {layout, differential} = car;
  const measured = BENCH_NAMES.filter(name => Number.isFinite(car[name])).map(name => {
    const error = householdStddev(name, car[name]) * (random?.fork(name).normal() ?? 0);
    return [name, clamp(car[name] + error, ...parameter(name).bounds)];
  });
  return {
    ...emptySession(),
    car: {bench: Object.fromEntries(measured), benchStddev: {}},
    layout,
    differential,
    fixed: differential === 'lsd' ? {lsd_preload: car.lsd_preload} : {},
    // A team whose command is not an angle knows roughly what it is.
    steering: car.steer_gain < 0.7 || car.steer_gain > 1.4 ? {gain: Number(car.steer_gain.toPrecision(1))} : undefined,
  };
}
