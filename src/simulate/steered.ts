// Runs that somebody steers, where there is no room to play a bag: a slalom down a corridor, and laps of the team's track.
import type {Manoeuvre} from '../documents/manoeuvre.js';
import type {Series} from '../domain/series.js';
import {GRAVITY} from '../domain/vehicle.js';
import {envelopeOf} from '../pace/envelope.js';
import type {RacingLine} from '../pace/line.js';
import {requireTurnable, speedProfile} from '../pace/profile.js';
import {UNCAPPED} from '../pace/proof.js';
import {extremes, rangeOf, tabulate} from '../signal/rough-statistics.js';
import {clamp} from '../signal/statistics.js';
import {type Footprint, fitsIn, type Route, type Space, STEERED_CLEARANCE} from './footprint.js';
import type {RunLayout, Site} from './layout.js';
import {assumedCarOf, type Rig} from './rig.js';
import {lock, traction} from './scaling.js';
import {scheduleAlong, STOPPING_GRIP} from './schedule.js';

export type SteeredLayout = Omit<RunLayout, 'steered' | 'size'> & Pick<Manoeuvre, 'summary' | 'how'> & {name: string};

/** Shares of the grip. The driver works up through them. */
const PACES = {gentle: 0.45, brisk: 0.7, hard: 0.95};
/** Metres to each side of the middle, the share of the steering's lock at a cone, and the fewest bends. */
const SLALOM = {least: 0.15, most: 0.6, ofLock: 0.6, bends: 3};
const POINT_SPACING = 0.1;
const SECONDS_AT_A_PACE = 20;
const WORK_UP =
  'Start with the gentle run. If the car slides or cannot follow the path, do not drive faster: the log already shows the limit.';

/** Of the car and of its command alike. */
const topSpeedOf = ({settings, known}: Rig): number =>
  Number(settings['manoeuvre.top_speed']) / Math.max(known.speedCommand, 1);

function footprintAlong(planned: Route, needs: Space): Footprint {
  const {x, y} = planned;
  const start = {x: x[0], y: y[0], heading: Math.atan2(y[1] - y[0], x[1] - x[0])};
  return {needs, start, planned, strays: [], maySpin: false};
}

/** y = A·cos(k·x), between two straights on which the car speeds up and stops. */
export function slalomIn({rig, space}: Site): SteeredLayout {
  const assumed = assumedCarOf(rig);
  const {vehicle} = assumed;
  const sharpest = (SLALOM.ofLock * Math.tan(lock(assumed))) / (vehicle.lf + vehicle.lr);
  const speedAt = (pace: number): number =>
    Math.min(Math.sqrt((pace * vehicle.mu_clip * GRAVITY) / sharpest), topSpeedOf(rig));
  const swing = clamp(space.width / 2 - STEERED_CLEARANCE, SLALOM.least, SLALOM.most);
  const spacing = Math.PI * Math.sqrt(swing / sharpest);
  const ramp = STOPPING_GRIP * traction(vehicle);
  const runUp = speedAt(PACES.hard) ** 2 / (2 * ramp);
  const bends = Math.max(Math.floor((space.length - 2 * (runUp + STEERED_CLEARANCE)) / spacing), SLALOM.bends);
  const length = bends * spacing + 2 * runUp;
  const needs = {length: length + 2 * STEERED_CLEARANCE, width: 2 * (swing + STEERED_CLEARANCE) - 1e-9};

  const x = tabulate(Math.ceil(length / POINT_SPACING) + 1, i => Math.min(i * POINT_SPACING, length));
  const phases = x.map(along => (Math.PI * clamp(along - runUp, 0, bends * spacing)) / spacing);
  const slopes = phases.map(phase => ((swing * Math.PI) / spacing) * Math.sin(phase));
  const curvature = phases.map((phase, i) =>
    Math.abs(x[i] - length / 2) < (bends * spacing) / 2
      ? (sharpest * Math.cos(phase)) / (1 + slopes[i] ** 2) ** 1.5
      : 0,
  );
  let travelled = 0;
  const time = x.map((along, i) => (travelled += i && (along - x[i - 1]) * Math.hypot(1, slopes[i])));
  const runs = Object.entries(PACES).map(([name, pace]) => {
    const speed = x.map(along => Math.min(speedAt(pace), Math.sqrt(2 * ramp * Math.min(along, length - along))));
    const planned = {
      x: Array.from(x, along => along + (space.length - length) / 2),
      y: Array.from(phases, phase => space.width / 2 - swing * Math.cos(phase)),
      speed: Array.from(speed),
    };
    const route = {curvature: {time, value: curvature}, speed: {time, value: time.map(() => speedAt(pace))}};
    return {
      name,
      repeat: 2,
      cornering: speedAt(pace) ** 2 * sharpest,
      schedule: scheduleAlong(route, assumed),
      footprint: footprintAlong(planned, needs),
    };
  });
  return {
    name: 'slalom',
    summary: 'A slalom along the space and back, at three speeds.',
    how: [
      `Drive ${swing.toFixed(2)} m to each side of the middle line, with ${spacing.toFixed(1)} m from one bend to the next. Tape marks on the floor help.`,
      WORK_UP,
    ],
    fits: fitsIn(needs, space),
    needs,
    runs,
  };
}

export function spaceAround({x, y}: RacingLine): Space {
  const sides = [x, y].map(rangeOf);
  return {length: Math.ceil(Math.max(...sides)), width: Math.ceil(Math.min(...sides))};
}

export function lapsOf(line: RacingLine, rig: Rig): SteeredLayout {
  const assumed = assumedCarOf(rig);
  const needs = spaceAround(line);
  const proof = {vehicle: {...assumed.vehicle, v_max: topSpeedOf(rig)}, lock: lock(assumed), caps: UNCAPPED};
  const runs = Object.entries(PACES).map(([name, margin]) => {
    const envelope = envelopeOf({...proof, margin});
    requireTurnable('the car', envelope, line, 'the track');
    const {speed, seconds} = speedProfile(line, envelope);
    const count = Math.ceil(SECONDS_AT_A_PACE / seconds) * speed.length + 1;
    let travelled = 0;
    const time = tabulate(count, i => (travelled += i && line.steps[(i - 1) % speed.length]));
    const along = (values: Float64Array): Series => ({time, value: tabulate(count, i => values[i % speed.length])});
    const [x, y, planned] = [line.x, line.y, speed].map(values => [...values, values[0]]);
    const schedule = scheduleAlong({curvature: along(line.curvature), speed: along(speed)}, assumed);
    const cornering = extremes(speed.map((value, i) => value ** 2 * Math.abs(line.curvature[i])))[1];
    return {name, repeat: 1, cornering, schedule, footprint: footprintAlong({x, y, speed: planned}, needs)};
  });
  return {
    name: 'track',
    summary: 'Laps of your own track, at three speeds.',
    how: [`Drive at least ${SECONDS_AT_A_PACE} s at each speed, with your own controller or by hand.`, WORK_UP],
    fits: true,
    needs,
    runs,
  };
}
