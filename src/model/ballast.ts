import {Refusal} from '../domain/refusal.js';
import type {TyreParameters, Vehicle} from '../domain/vehicle.js';

/** The same car with more mass at its centre of gravity. Its tyres are the same tyres, restated at their new load. */
export function withBallast(vehicle: Vehicle, ballastMass: number): Vehicle {
  if (ballastMass === 0) return vehicle;
  const {mass, tyre_front: front, tyre_rear: rear} = vehicle;
  if (Number.isNaN(front.k_mu + rear.k_mu)) {
    throw new Refusal(
      'value-missing',
      'Ballast needs k_mu, which the car does not give.',
      "Add it to the tyres' files.",
    );
  }
  const ratio = (mass + ballastMass) / mass;
  const stiffening = (tyre: TyreParameters): number => ratio ** (1 - tyre.k_mu);
  const loaded = (tyre: TyreParameters): TyreParameters => ({
    ...tyre,
    mu_x0: tyre.mu_x0 * ratio ** -tyre.k_mu,
    mu_y0: tyre.mu_y0 * ratio ** -tyre.k_mu,
  });
  return {
    ...vehicle,
    mass: mass + ballastMass,
    c_alpha_f: vehicle.c_alpha_f * stiffening(front),
    c_alpha_r: vehicle.c_alpha_r * stiffening(rear),
    c_kappa: (vehicle.c_kappa * (stiffening(front) + stiffening(rear))) / 2,
    mu_clip: Math.min(loaded(front).mu_y0, loaded(rear).mu_y0),
    tyre_front: loaded(front),
    tyre_rear: loaded(rear),
  };
}
