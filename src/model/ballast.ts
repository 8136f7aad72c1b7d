import type {TyreParameters, Vehicle} from '../domain/vehicle.js';

/** The same car and tyres with mass added at the centre of gravity: a tyre's grip grows less than its load. */
export function withBallast(vehicle: Vehicle, ballastMass: number): Vehicle {
  if (ballastMass === 0) return vehicle;
  const ratio = (vehicle.mass + ballastMass) / vehicle.mass;
  const {tyre_front: front, tyre_rear: rear} = vehicle;
  const stiffening = (tyre: TyreParameters): number => ratio ** (1 - tyre.k_mu);
  const restated = (tyre: TyreParameters): TyreParameters => ({
    ...tyre,
    mu_y0: tyre.mu_y0 * ratio ** -tyre.k_mu,
    mu_x0: tyre.mu_x0 * ratio ** -tyre.k_mu,
  });
  return {
    ...vehicle,
    mass: vehicle.mass + ballastMass,
    c_alpha_f: vehicle.c_alpha_f * stiffening(front),
    c_alpha_r: vehicle.c_alpha_r * stiffening(rear),
    c_kappa: (vehicle.c_kappa * (stiffening(front) + stiffening(rear))) / 2,
    mu_clip: Math.min(restated(front).mu_y0, restated(rear).mu_y0),
    tyre_front: restated(front),
    tyre_rear: restated(rear),
  };
}
