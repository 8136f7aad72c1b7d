import type {Vehicle} from '../domain/vehicle.js';
import {limitInput} from './chassis.js';
import type {Integrator, TierEquations} from './integrator.js';
import type {Input, State} from './state.js';

const [SPEED, X, Y, YAW] = [0, 1, 2, 3];

/** L0: a bicycle whose wheels go where they point. */
export class Kinematic implements TierEquations {
  readonly size = 4;
  readonly velocities = 1;
  private readonly held: Input = {steer: NaN, accel: NaN};
  private sideslip = NaN;
  private curvature = NaN;

  constructor(private readonly vehicle: Vehicle) {}

  derive(at: Float64Array, rate: Float64Array): void {
    rate[SPEED] = this.held.accel;
    rate[X] = at[SPEED] * Math.cos(at[YAW] + this.sideslip);
    rate[Y] = at[SPEED] * Math.sin(at[YAW] + this.sideslip);
    rate[YAW] = at[SPEED] * this.curvature;
  }

  step(state: State, input: Input, integrator: Integrator): void {
    const {vehicle, held} = this;
    const {vector} = integrator;
    const entrySpeed = (state.vx < 0 ? -1 : 1) * Math.sqrt(state.vx * state.vx + state.vy * state.vy);
    limitInput(vehicle, input, held);
    if (Math.abs(entrySpeed) >= vehicle.v_max && held.accel * entrySpeed > 0) held.accel = 0;
    const wheelbase = vehicle.lf + vehicle.lr;
    const tangent = Math.tan(held.steer);
    this.sideslip = Math.atan2(vehicle.lr * tangent, wheelbase);
    this.curvature = (Math.cos(this.sideslip) * tangent) / wheelbase;

    vector[SPEED] = entrySpeed;
    integrator.advance(state);

    const speed = vector[SPEED];
    state.vx = speed * Math.cos(this.sideslip);
    state.vy = speed * Math.sin(this.sideslip);
    state.yawRate = speed * this.curvature;
    state.steer = held.steer;
    state.ax = held.accel;
    state.ay = speed * state.yawRate;
  }
}
