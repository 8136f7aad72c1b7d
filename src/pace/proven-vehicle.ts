// A model that has no more grip than is proven, for a tool that takes tyres and no separate limit.
import {GRAVITY, type TyreParameters, type Vehicle} from '../domain/vehicle.js';
import {parameter} from '../domain/parameters.js';
import {lateralShare} from '../model/tyre.js';
import {tabulate} from '../signal/rough-statistics.js';
import {rms} from '../signal/statistics.js';
import type {Proof} from './proof.js';

/** Forces of a linear tyre, over the new peak. */
const DEMANDS = tabulate(12, i => (i + 1) / 10);
const CURVATURE_STEP = 0.05;

/** A lower peak would bend the whole curve. A sharper knee keeps it on the fitted one for as long as it can. */
function lowered(tyre: TyreParameters, ratio: number): TyreParameters {
  const {shape_c: C, curvature_e: fitted} = tyre;
  const force = (peak: number, E: number, demand: number): number =>
    peak * lateralShare({B: 1 / (C * peak), C, E}, -demand * ratio);
  const miss = (E: number): number =>
    rms(DEMANDS.map(at => force(ratio, E, at) / Math.min(force(1, fitted, at), ratio) - 1));
  let best = fitted;
  while (best - CURVATURE_STEP >= parameter('curvature_e').bounds[0] && miss(best - CURVATURE_STEP) < miss(best))
    best -= CURVATURE_STEP;
  return {...tyre, mu_y0: ratio * tyre.mu_y0, curvature_e: best};
}

/** Both axles lose the same share, so that the car keeps its balance. */
export function provenVehicle({vehicle, caps, margin}: Proof): Vehicle {
  const ratio = margin * Math.min(caps.cornering / GRAVITY / vehicle.mu_clip, 1);
  const along = (margin * Math.max(caps.acceleration, caps.braking)) / GRAVITY;
  const [front, rear] = [vehicle.tyre_front, vehicle.tyre_rear].map(tyre => ({
    ...lowered(tyre, ratio),
    mu_x0: Math.min(margin * tyre.mu_x0, Math.max(along, ratio * tyre.mu_y0)),
  }));
  return {...vehicle, tyre_front: front, tyre_rear: rear, mu_clip: ratio * vehicle.mu_clip};
}
