import type {AxleName, Vehicle} from '../domain/vehicle.js';
import {staticAxleLoad} from './chassis.js';

/** One MF-lite tyre, with the constants that follow from the car that it is on. */
export interface Tyre {
  /** The standing load, at which the rest are stated. */
  load: number;
  B: number;
  C: number;
  E: number;
  peakX: number;
  peakY: number;
  slipStiffness: number;
  loadExponent: number;
  relaxLength: number;
}

export function tyreOf(vehicle: Vehicle, axle: AxleName): Tyre {
  const given = axle === 'front' ? vehicle.tyre_front : vehicle.tyre_rear;
  const stiffness = (axle === 'front' ? vehicle.c_alpha_f : vehicle.c_alpha_r) / 2;
  const load = staticAxleLoad(vehicle, axle) / 2;
  return {
    load,
    B: stiffness / (given.shape_c * given.mu_y0 * load),
    C: given.shape_c,
    E: given.curvature_e,
    peakX: given.mu_x0 * load,
    peakY: given.mu_y0 * load,
    slipStiffness: vehicle.c_kappa,
    loadExponent: 1 - given.k_mu,
    relaxLength: given.relax_length,
  };
}

/** What a load does to every force and stiffness of the tyre: less than in proportion. */
export function loadFactor(tyre: Tyre, load: number): number {
  return load > 0 ? (load / tyre.load) ** tyre.loadExponent : 0;
}

/** The pure lateral force as a share of the peak. It opposes the slip angle. */
export function lateralShare(tyre: Pick<Tyre, 'B' | 'C' | 'E'>, slipAngle: number): number {
  const scaled = tyre.B * slipAngle;
  return -Math.sin(tyre.C * Math.atan(scaled - tyre.E * (scaled - Math.atan(scaled))));
}

/** One tyre's pure lateral force in newtons: negative at a positive slip angle. */
export function lateralForce(tyre: Tyre, slipAngle: number, load = tyre.load): number {
  return tyre.peakY * loadFactor(tyre, load) * lateralShare(tyre, slipAngle);
}
