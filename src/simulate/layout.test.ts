import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {loadManoeuvre} from '../documents/manoeuvre.js';
import {MANOEUVRES} from '../domain/manoeuvre.js';
import {emptySession} from '../domain/session.js';
import {nodeHost} from '../node/host.js';
import {plannedCar} from '../workflows/plan-car.js';
import {drive} from './drive.js';
import {placed} from './footprint.js';
import {layOut} from './layout.js';
import {deviated, marginsOf, withLateCoasting} from './margins.js';
import {forecastsFrom, isWorthwhile, tasksFor} from './plan.js';
import {trueCarOf} from './rig.js';

const stock = plannedCar(undefined, {});
const margins = marginsOf();
const share = fc.double({min: -1, max: 1, noNaN: true});
const deviation = fc.record({
  grip: share,
  balance: share,
  steer_gain: share,
  steer_offset: share,
  speed: share,
  aim: share,
});
/** Half of the stock car's diagonal. */
const BODY = 0.33;

/** Other cars than those that the layout tried, anywhere inside the margins, stay inside and come to rest. */
function expectToFit({runs}, space, cars) {
  const fits = (off, {schedule, footprint: {start}}) => {
    const motion = drive(deviated(trueCarOf(stock.rig), margins, off), withLateCoasting(schedule), 0.005);
    const {x, y} = placed(
      {x: [...motion.x], y: [...motion.y]},
      {...start, heading: start.heading + off.aim * margins.aim},
    );
    expect(Math.min(...x, ...y, space.length - Math.max(...x), space.width - Math.max(...y))).toBeGreaterThan(BODY);
    expect(motion.vx.at(-1)).toBe(0);
  };
  fc.assert(
    fc.property(deviation, off => runs.forEach(run => fits(off, run))),
    {seed: 1, numRuns: cars},
  );
}

describe('a layout', () => {
  it.each(MANOEUVRES)('keeps %s, at full size, inside the space that its file states', name => {
    const manoeuvre = loadManoeuvre(nodeHost, name);
    // A run to the right mirrors the one to the left.
    const runs = manoeuvre.runs.map(run => ({...run, mirror: false}));
    const layout = layOut({...manoeuvre, runs}, 0, {rig: stock.rig, margins, space: manoeuvre.space});
    expect([layout.fits, layout.size]).toEqual([true, 1]);
    expectToFit(layout, manoeuvre.space, 1);
  });

  it('shrinks a manoeuvre to fit, or says what it needs', () => {
    const within = space => layOut(loadManoeuvre(nodeHost, 'coastdown'), 0, {rig: stock.rig, margins, space});
    const shrunk = within({length: 16, width: 7});
    expect(shrunk.fits && shrunk.size < 1 && shrunk.size > 0.25).toBe(true);
    expectToFit(shrunk, {length: 16, width: 7}, 2);
    const {fits, needs} = within({length: 5, width: 5});
    expect([fits, needs.length > 5]).toEqual([false, true]);
    expect(within(needs).fits).toBe(true);
  });
});

describe('what to drive', () => {
  const identified = (value, stddev) => ({label: 'identified', value, stddev, unit: '1'});
  const provisional = {label: 'provisional', value: 1, unit: '1', reason: 'Not reached.'};
  const fitted = parameters => {
    const all = MANOEUVRES.flatMap(name => [...loadManoeuvre(nodeHost, name).determines, 'k_mu']);
    const tight = Object.fromEntries(all.map(name => [name, identified(1, 0.001)]));
    return {...stock, session: emptySession(), earlier: {parameters: {...tight, ...parameters}}};
  };
  const names = (car, target = 0.05) => tasksFor(nodeHost, car, target).map(({name}) => name);

  it('is everything for a new car, and nothing for a finished one', () => {
    expect(names(stock).join(' ')).toBe(
      'skidpad step-steer circle-to-slip circle-to-slip-ballast ramp-steer launch coastdown',
    );
    expect(names(fitted({}))).toEqual([]);
  });

  it('follows the values that are provisional or loose', () => {
    const car = fitted({relax_length: provisional, drag_coeff: identified(0.02, 0.002)});
    expect(names(car)).toEqual(['step-steer', 'coastdown']);
    expect(names(car, 0.2)).toEqual(['step-steer']);
    expect(tasksFor(nodeHost, fitted({k_mu: provisional}), 0.05).map(({ballastMass}) => ballastMass)).toEqual([0, 0.7]);
  });

  it('leaves out what the rehearsals did not improve', () => {
    const car = fitted({torque_stall: provisional, drag_coeff: identified(0.02, 0.002)});
    const rehearsal = (stddev, torque_stall) => ({parameters: {torque_stall, drag_coeff: identified(0.02, stddev)}});
    const results = [rehearsal(0.001, provisional), rehearsal(0.0012, identified(8, 1)), rehearsal(0.01, provisional)];
    const forecasts = forecastsFrom(results, car.earlier);
    expect(forecasts).toMatchObject([
      {name: 'drag_coeff', stddev: 0.0012},
      {name: 'torque_stall', stddev: NaN, reason: 'Not reached.'},
    ]);
    expect(
      tasksFor(nodeHost, car, 0.05)
        .filter(task => isWorthwhile(task, forecasts))
        .map(({name}) => name),
    ).toEqual(['coastdown']);
  });
});
