import {unknownName} from '../domain/refusal.js';
import type {Tier, Vehicle} from '../domain/vehicle.js';
import {Bicycle} from './bicycle.js';
import {wrapYaw} from './chassis.js';
import {DoubleTrack} from './double-track.js';
import {Integrator, type IntegratorName, INTEGRATORS, type TierEquations} from './integrator.js';
import {Kinematic} from './kinematic.js';
import {type Input, State} from './state.js';
import {requireValues, tierNamed} from './tiers.js';

/** SlipX's own step, in seconds. */
export const DEFAULT_STEP = 0.001;

const EQUATIONS: Record<Tier, new (vehicle: Vehicle) => TierEquations> = {
  L0: Kinematic,
  L1: Bicycle,
  L2: DoubleTrack,
};

/** What is absent is 0, except that the pack is full and the wheels roll at `vx`. */
export type Start = Partial<Pick<State, 'x' | 'y' | 'yaw' | 'vx' | 'vy' | 'yawRate' | 'steer' | 'soc'>> & {
  omega?: number;
};

/**
 * One car at one tier. It holds constants and scratch space only, so it can step any number of states in any order.
 *
 *     const model = new Model(vehicle, 'L2');
 *     const state = model.start({vx: 3});
 *     model.step(state, {steer: 0.1, accel: 0});
 */
export class Model {
  readonly tier: Tier;
  readonly vehicle: Readonly<Vehicle>;
  private readonly equations: TierEquations;
  private readonly integrator: Integrator;

  constructor(vehicle: Vehicle, tier: Tier = 'L2', integrator: IntegratorName = 'rk4') {
    this.tier = tierNamed(tier);
    if (!INTEGRATORS.includes(integrator)) throw unknownName('integrator', integrator, INTEGRATORS);
    requireValues(vehicle, this.tier);
    this.vehicle = inOneShape(vehicle);
    this.equations = new EQUATIONS[this.tier](this.vehicle);
    this.integrator = new Integrator(this.equations, integrator);
  }

  start({x = 0, y = 0, yaw = 0, vx = 0, vy = 0, yawRate = 0, steer = 0, soc = 1, omega}: Start = {}): State {
    const state = Object.assign(new State(), {x, y, yaw, vx, vy, yawRate, steer});
    if (this.tier === 'L2') {
      state.steerRate = 0;
      state.soc = soc;
      state.laggedSlip.fill(0);
      state.omega.fill(omega ?? vx / this.vehicle.wheel_radius);
    }
    return state;
  }

  /** Moves `state` on in place, and allocates nothing. L1 and L2 hold for forward motion only. */
  step(state: State, input: Input, dt = DEFAULT_STEP): void {
    this.integrator.dt = dt;
    this.equations.step(state, input, this.integrator);
    wrapYaw(state);
  }
}

/** A copy with its keys in one order. V8 slows down severalfold once the step has met cars of many shapes. */
function inOneShape(vehicle: Vehicle): Vehicle {
  const entries = Object.entries(vehicle).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries) as unknown as Vehicle;
}
