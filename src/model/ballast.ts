import type {AxleName, TyreParameters, Vehicle} from '../domain/vehicle.js';

type Balance = Pick<Vehicle, 'mass' | 'lf' | 'lr'>;

/** The same car and tyres with another mass or balance: a tyre's grip grows less than its load. */
export function withLoads(vehicle: Vehicle, loads: Balance): Vehicle {
  const share = ({lf, lr}: Balance, axle: AxleName): number => (axle === 'front' ? lr : lf) / (lf + lr);
  const ratio = (axle: AxleName): number => (loads.mass / vehicle.mass) * (share(loads, axle) / share(vehicle, axle));
  const stiffening = (axle: AxleName): number => ratio(axle) ** (1 - vehicle[`tyre_${axle}`].k_mu);
  const restated = (axle: AxleName): TyreParameters => {
    const tyre = vehicle[`tyre_${axle}`];
    const factor = ratio(axle) ** -tyre.k_mu;
    return {...tyre, mu_y0: tyre.mu_y0 * factor, mu_x0: tyre.mu_x0 * factor};
  };
  return {
    ...vehicle,
    ...loads,
    c_alpha_f: vehicle.c_alpha_f * stiffening('front'),
    c_alpha_r: vehicle.c_alpha_r * stiffening('rear'),
    c_kappa: (vehicle.c_kappa * (stiffening('front') + stiffening('rear'))) / 2,
    mu_clip: Math.min(restated('front').mu_y0, restated('rear').mu_y0),
    tyre_front: restated('front'),
    tyre_rear: restated('rear'),
  };
}

/** With mass added at the centre of gravity. */
export function withBallast(vehicle: Vehicle, ballastMass: number): Vehicle {
  const {mass, lf, lr} = vehicle;
  return ballastMass === 0 ? vehicle : withLoads(vehicle, {mass: mass + ballastMass, lf, lr});
}
