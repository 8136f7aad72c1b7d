import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {driveCorner, fittedCar, lobedLap, REACHED, relativeError, skidpadCar} from '../../test/export-support.js';
import {Model} from '../model/model.js';
import {wrapAngle} from '../signal/planar.js';
import {clamp} from '../signal/statistics.js';
import {closedLine} from './line.js';
import {paceOf} from './pace.js';
import {speedProfile} from './profile.js';

const pace = (car, options = {}, line = undefined) => paceOf(car, options, line && {line, name: 'line.csv'}).pace;
const lap = closedLine(lobedLap(), 'lap');

/** The tightest radius that the model settles on at this speed, over a sweep of the steering that closes in on a spin. */
function tightestDriven(vehicle, speed) {
  let tightest = Infinity;
  for (let [steer, step] = [0.1, 0.02]; steer < 0.41 && step > 5e-5;) {
    const {vx, vy, yawRate} = driveCorner(vehicle, speed, steer + step);
    if (Math.hypot(vx - speed, vy) < 0.3 * speed) {
      tightest = Math.min(tightest, Math.abs(Math.hypot(vx, vy) / yawRate));
      steer += step;
    } else step /= 2;
  }
  return tightest;
}

/** Follows the line with a path controller and a speed loop. Returns the lap's time, and how far the car strays. */
function driveLap(vehicle, line, {speed, acceleration}) {
  const model = new Model(vehicle);
  const count = speed.length;
  const heading = i => Math.atan2(line.y[(i + 1) % count] - line.y[i], line.x[(i + 1) % count] - line.x[i]);
  const first = speed.indexOf(Math.max(...speed));
  const state = model.start({x: line.x[first], y: line.y[first], yaw: heading(first), vx: speed[first]});
  const [dt, wheelbase] = [0.004, vehicle.lf + vehicle.lr];
  const understeer = (vehicle.mass / wheelbase) * (vehicle.lr / vehicle.c_alpha_f - vehicle.lf / vehicle.c_alpha_r);
  const grip = 9.81 * vehicle.mu_clip;
  let [passed, strayed, time, trim] = [0, 0, 0, 0];
  for (; passed < count && strayed < 3; time += dt) {
    const i = (first + passed) % count;
    const [cos, sin, dx, dy] = [Math.cos(heading(i)), Math.sin(heading(i)), state.x - line.x[i], state.y - line.y[i]];
    if (dx * cos + dy * sin > line.steps[i]) passed++;
    const [aside, askew] = [dy * cos - dx * sin, wrapAngle(state.yaw + Math.atan2(state.vy, state.vx) - heading(i))];
    const bend = line.curvature[(i + Math.round((0.1 * state.vx) / line.steps[i])) % count];
    const wanted = bend - (6 * aside + 5 * state.vx * askew) / state.vx ** 2;
    const used = clamp((wanted * state.vx ** 2) / grip, -0.99, 0.99);
    trim += 0.5 * (wanted * state.vx - state.yawRate) * dt;
    const steer =
      wheelbase * wanted + understeer * grip * Math.atanh(used) + trim + 0.05 * (wanted * state.vx - state.yawRate);
    const resistance = vehicle.roll_resist * 9.81 + (vehicle.drag_coeff * state.vx ** 2) / vehicle.mass;
    model.step(state, {steer, accel: acceleration[i] + resistance + 8 * (speed[i] - state.vx)}, dt);
    strayed = Math.max(strayed, Math.abs(aside));
  }
  return {time, strayed};
}

describe('the speed on a circle', () => {
  it.each([
    ['4WD', 'open'],
    ['2WD_rear', 'spool'],
  ])('is one that a %s car with a %s differential holds, and a little more is not', (layout, differential) => {
    const car = fittedCar({layout, differential});
    const {speed, range} = pace(car, {radius: 2.5});
    expect(tightestDriven(car.vehicle, speed)).toBeLessThan(2.5);
    expect(tightestDriven(car.vehicle, 1.03 * speed)).toBeGreaterThan(2.5);
    expect(range[0]).toBe(speed);
    expect(range[1] / speed).toBeCloseTo(Math.exp(0.02), 2);
  });

  it('uses no more than the logs reached, unless the guess is asked for', () => {
    const {speed, limits, caveats} = pace(skidpadCar(), {radius: 4});
    expect(speed).toBeCloseTo(4, 5);
    expect(limits).toEqual(
      Object.fromEntries(Object.entries(REACHED).map(([name, value]) => [name, expect.closeTo(value, 5)])),
    );
    expect(caveats[0]).toMatch(/^Cornering is limited to 4.0 m\/s².*not identified/);
    expect(pace(skidpadCar(), {radius: 4, margin: 0.81}).speed).toBeCloseTo(3.6, 5);
    expect(pace(skidpadCar(), {radius: 25})).toMatchObject({
      speed: expect.closeTo(6),
      limited_by: 'top speed',
      by_grip: expect.closeTo(10),
    });
    const guess = pace(skidpadCar(), {radius: 4, bestGuess: true});
    expect(guess.speed).toBeGreaterThan(5.5);
    expect(guess).toMatchObject({
      label: 'provisional',
      caveats: [expect.stringMatching(/is a guess.*only 4.0/), expect.anything()],
    });
  });

  it('does not call an identified friction unknown when only the other axle lacks one', () => {
    const [caveat] = pace(
      fittedCar({values: {mu_y0_rear: 1.1}, provisional: ['mu_y0_rear'], reached: REACHED}),
    ).caveats;
    expect(caveat).toContain('known for the front tyres, but not for the rear tyres');
    expect(caveat).not.toContain('not identified');
  });

  it('takes the bound of a fit that has no record of what it reached', () => {
    const car = skidpadCar({reached: undefined});
    car.identification.parameters.mu_y0.at_least = 0.5;
    expect(pace(car, {radius: 2}).speed).toBeCloseTo(Math.sqrt(0.5 * 9.80665 * 2), 5);
  });

  it("stays below an oversteering car's critical speed", () => {
    const car = fittedCar({values: {c_alpha_f: 200, c_alpha_r: 60}});
    const critical = 0.33 / Math.sqrt(4.1 * (0.15 / 60 - 0.18 / 200));
    expect(pace(car, {radius: 500}).speed).toBeLessThan(0.91 * critical);
  });

  it('refuses a radius inside the turning circle, and a car with no grip shown', () => {
    expect(() => pace(fittedCar(), {radius: 0.6})).toThrow(/0.60 m.*smallest turning radius of .* is 0.7\d m/);
    expect(() => pace(skidpadCar({reached: undefined}))).toThrow(/No log shows.*--best-guess/);
  });
});

describe('what if', () => {
  const speedWith = (car, ...set) => pace(car, {radius: 4, set});

  it('is the speed of the car that has the change', () => {
    const changed = speedWith(fittedCar(), 'differential=spool', 'car.h_cog=0,1');
    expect(changed.speed).toBeCloseTo(speedWith(fittedCar({differential: 'spool', values: {h_cog: 0.1}})).speed, 6);
    expect(changed).toMatchObject({label: 'provisional', as_fitted: speedWith(fittedCar()).speed});
  });

  it('moves the battery inside the wheelbase, with tyres that follow their load', () => {
    const [front, rear] = [0.16 / 0.18, 0.17 / 0.15];
    const values = {lf: 0.17, lr: 0.16, c_alpha_f: 120 * front ** 0.85, c_alpha_r: 175 * rear ** 0.85};
    const frictions = {mu_y0: 0.8 * front ** -0.15, mu_y0_rear: 0.8 * rear ** -0.15};
    const moved = fittedCar({values: {...values, ...frictions}});
    expect(relativeError(speedWith(fittedCar(), 'lf=0.17').speed, speedWith(moved).speed)).toBeLessThan(1e-3);
  });

  it('scales what the logs reached by a change of grip, and drops it for a stated friction', () => {
    expect(speedWith(skidpadCar(), 'grip=-19%').speed).toBeCloseTo(3.6, 5);
    expect(speedWith(skidpadCar(), 'mu_y0=0.7').speed).toBeGreaterThan(4.9);
  });

  it.each(['masss=4', 'mass=4000', 'mass=20%', 'mass=4 lb', 'lf=0.5', 'differential=welded', 'mass'])(
    'refuses %s',
    setting => {
      expect(() => speedWith(fittedCar(), setting)).toThrow(
        expect.objectContaining({code: expect.stringMatching(/-setting$/)}),
      );
    },
  );
});

describe('a speed profile', () => {
  it("is that of TUM's trajectory_planning_helpers", () => {
    // Its calc_vel_profile at commit aa950f6 gave these for the same line and limits, with its own splines for the curvature.
    const grip = speed => 7 - 0.1 * speed;
    const cornering = {grip, curvature: speed => grip(speed) / speed ** 2};
    const acceleration = {tyres: 5, motor: speed => 6 - 0.4 * speed};
    const {seconds, speed} = speedProfile(lap, {cornering, acceleration, braking: 5, speed: 7.5, drag: 0.05 / 4});
    expect(relativeError(seconds, 14.1635)).toBeLessThan(0.005);
    const speeds = [5.734, 6.125, 3.995, 6.528, 6.063, 6.653, 4.913, 6.824, 5.29, 6.94, 7.354, 7.5];
    speeds.forEach((theirs, i) => expect(relativeError(speed[50 * i], theirs)).toBeLessThan(0.015));
  });

  it.each([
    ['4WD', 'open'],
    ['2WD_rear', 'open'],
    ['4WD', 'spool'],
  ])('can be driven by the %s model with a %s differential, and a fifth faster cannot', (layout, differential) => {
    const car = fittedCar({layout, differential});
    const {profile} = paceOf(car, {}, {line: lap, name: 'lap'});
    const driven = driveLap(car.vehicle, lap, profile);
    expect(driven.strayed).toBeLessThan(0.15);
    expect(relativeError(driven.time, profile.seconds)).toBeLessThan(0.02);
    const faster = {
      speed: profile.speed.map(value => 1.2 * value),
      acceleration: profile.acceleration.map(value => 1.44 * value),
    };
    expect(driveLap(car.vehicle, lap, faster).strayed).toBeGreaterThan(1);
  });

  it('does not depend on where the lap starts', () => {
    const cornering = {grip: () => 6, curvature: speed => 6 / speed ** 2};
    const envelope = {cornering, acceleration: {tyres: 3, motor: () => 9}, braking: 4, speed: 9, drag: 0.01};
    const property = fc.property(fc.nat(599), start => {
      const turned = values => values.map((_, i) => values[(i + start) % 600]);
      const line = {steps: turned(lap.steps), curvature: turned(lap.curvature)};
      expect(speedProfile(line, envelope).seconds).toBeCloseTo(speedProfile(lap, envelope).seconds, 9);
    });
    fc.assert(property, {seed: 1, numRuns: 10});
  });

  it('names the unknown that costs most, and its run', () => {
    const costliest = reached => pace(skidpadCar({reached: {...REACHED, ...reached}}), {}, lap).line.unknowns[0];
    expect(costliest({speed: 12})).toMatchObject({limit: 'cornering', manoeuvre: 'circle-to-slip'});
    expect(costliest({speed: 2})).toMatchObject({limit: 'speed', manoeuvre: 'launch'});
    expect(costliest({cornering: 9, speed: 12, acceleration: 7, braking: 0.3}).limit).toBe('braking');
  });

  it('refuses a line that is tighter than the car turns, and says where', () => {
    expect(() => pace(fittedCar(), {}, closedLine(lobedLap(600, 0.15), 'lap'))).toThrow(
      /radius of line.csv at \(.*\) m is 0\.\d\d m/,
    );
  });
});
