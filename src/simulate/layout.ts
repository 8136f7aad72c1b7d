import type {Manoeuvre} from '../documents/manoeuvre.js';
import {type Footprint, type Space, fitsIn, footprintOf} from './footprint.js';
import type {Margins} from './margins.js';
import {type Rig, changed, trueCarOf, runsFor} from './rig.js';
import type {Run} from './schedule.js';

export interface Site {
  rig: Rig;
  margins: Margins;
  space: Space;
}

/** A manoeuvre at the largest size that fits the space, or at its smallest where none does. */
export interface RunLayout {
  fits: boolean;
  /** A driver or the team's own controller keeps the car on its path, so there is no bag to play. */
  steered?: boolean;
  size: number;
  needs: Space;
  /** `cornering` is the hardest of a steered run, in m/s². */
  runs: (Run & {footprint: Footprint; cornering?: number})[];
}

/** Sizes are whole twentieths. */
const SIZE_STEPS = 20;

function smaller(size: number, needs: Space, space: Space): number {
  // A footprint grows no faster than the square of the size, so this does not skip a size that fits.
  const ratio = Math.sqrt(Math.min(space.length / needs.length, space.width / needs.width));
  return Math.min(Math.ceil(size * ratio * SIZE_STEPS), Math.round(size * SIZE_STEPS) - 1) / SIZE_STEPS;
}

function shrunk(manoeuvre: Manoeuvre, ballastMass: number, {rig, margins, space}: Site, steered: boolean): RunLayout {
  const plant = trueCarOf(rig, ballastMass);
  const {smallest = 1} = manoeuvre.scale;
  const runs: RunLayout['runs'] = [];
  let size = 1;
  // The run that was too large is tried first at the next size, since it is likely to be so again.
  let first = 0;
  for (let placed = 0; ;) {
    const candidates = runsFor(manoeuvre, changed(rig, {'manoeuvre.size': size}), ballastMass);
    if (placed === candidates.length) break;
    const index = (first + placed) % candidates.length;
    const footprint = footprintOf(plant, candidates[index].schedule, margins, space, steered);
    runs[index] = {...candidates[index], footprint};
    placed++;
    if (size > smallest && !fitsIn(footprint.needs, space))
      [size, first, placed] = [Math.max(smaller(size, footprint.needs, space), smallest), index, 0];
  }
  const most = (side: keyof Space): number => Math.max(...runs.map(({footprint}) => footprint.needs[side]));
  const needs = {length: most('length'), width: most('width')};
  return {fits: fitsIn(needs, space), steered, size, needs, runs};
}

/** A straight that is too narrow to drive open loop can still be steered. */
export function layOut(manoeuvre: Manoeuvre, ballastMass: number, site: Site): RunLayout {
  const played = shrunk(manoeuvre, ballastMass, site, false);
  return played.fits || !manoeuvre.scale.straight ? played : shrunk(manoeuvre, ballastMass, site, true);
}
