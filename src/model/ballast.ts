import type {AxleName, Vehicle} from '../domain/vehicle.js';

type Balance = Pick<Vehicle, 'mass' | 'lf' | 'lr'>;

/** The same car with each axle's friction, along and across, multiplied by a factor. */
export function withGrip(vehicle: Vehicle, front: number, rear = front): Vehicle {
  const [tyre_front, tyre_rear] = [vehicle.tyre_front, vehicle.tyre_rear].map((tyre, i) => {
    const factor = i === 0 ? front : rear;
    return {...tyre, mu_y0: tyre.mu_y0 * factor, mu_x0: tyre.mu_x0 * factor};
  });
  return {...vehicle, tyre_front, tyre_rear, mu_clip: Math.min(tyre_front.mu_y0, tyre_rear.mu_y0)};
}

/** The same car and tyres with another mass or balance: a tyre's grip grows less than its load. */
export function withLoads(vehicle: Vehicle, loads: Balance): Vehicle {
  const share = ({lf, lr}: Balance, axle: AxleName): number => (axle === 'front' ? lr : lf) / (lf + lr);
  const ratio = (axle: AxleName): number => (loads.mass / vehicle.mass) * (share(loads, axle) / share(vehicle, axle));
  const stiffening = (axle: AxleName): number => ratio(axle) ** (1 - vehicle[`tyre_${axle}`].k_mu);
  const grip = (axle: AxleName): number => ratio(axle) ** -vehicle[`tyre_${axle}`].k_mu;
  return {
    ...withGrip(vehicle, grip('front'), grip('rear')),
    ...loads,
    c_alpha_f: vehicle.c_alpha_f * stiffening('front'),
    c_alpha_r: vehicle.c_alpha_r * stiffening('rear'),
    c_kappa: (vehicle.c_kappa * (stiffening('front') + stiffening('rear'))) / 2,
  };
}

/** With mass added at the centre of gravity. */
export function withBallast(vehicle: Vehicle, ballastMass: number): Vehicle {
  const {mass, lf, lr} = vehicle;
  return ballastMass === 0 ? vehicle : withLoads(vehicle, {mass: mass + ballastMass, lf, lr});
}
