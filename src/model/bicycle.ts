import type {Vehicle} from '../domain/vehicle.js';
import {floorSpeed, limitInput, resistance, staticAxleLoad} from './chassis.js';
import type {Integrator, TierEquations} from './integrator.js';
import type {Input, State} from './state.js';

const [VX, VY, YAW_RATE, X, Y, YAW] = [0, 1, 2, 3, 4, 5];

/** L1: a bicycle on linear tyres that are clipped at the friction limit. */
export class Bicycle implements TierEquations {
  readonly size = 6;
  readonly velocities = 3;
  private readonly held: Input = {steer: NaN, accel: NaN};
  private readonly gripFront: number;
  private readonly gripRear: number;
  private readonly last = {slipFront: NaN, slipRear: NaN, front: NaN, rear: NaN, ax: NaN, ay: NaN};

  constructor(private readonly vehicle: Vehicle) {
    this.gripFront = vehicle.mu_clip * staticAxleLoad(vehicle, 'front');
    this.gripRear = vehicle.mu_clip * staticAxleLoad(vehicle, 'rear');
  }

  derive(at: Float64Array, rate: Float64Array): void {
    const {vehicle, held, last, gripFront, gripRear} = this;
    const {mass, lf, lr} = vehicle;
    const vx = at[VX];
    const vy = at[VY];
    const yawRate = at[YAW_RATE];
    const forward = floorSpeed(vx, vehicle.v_eps);
    last.slipFront = Math.atan2(vy + lf * yawRate, forward) - held.steer;
    last.slipRear = Math.atan2(vy - lr * yawRate, forward);
    last.front = Math.min(Math.max(-vehicle.c_alpha_f * last.slipFront, -gripFront), gripFront);
    last.rear = Math.min(Math.max(-vehicle.c_alpha_r * last.slipRear, -gripRear), gripRear);
    const frontAcross = last.front * Math.cos(held.steer);
    last.ax = (mass * held.accel - last.front * Math.sin(held.steer) - resistance(vehicle, vx)) / mass;
    last.ay = (frontAcross + last.rear) / mass;

    const cos = Math.cos(at[YAW]);
    const sin = Math.sin(at[YAW]);
    rate[VX] = last.ax + vy * yawRate;
    rate[VY] = last.ay - vx * yawRate;
    rate[YAW_RATE] = (lf * frontAcross - lr * last.rear) / vehicle.izz;
    rate[X] = vx * cos - vy * sin;
    rate[Y] = vx * sin + vy * cos;
    rate[YAW] = yawRate;
  }

  step(state: State, input: Input, integrator: Integrator): void {
    const {vehicle, held, last} = this;
    const {vector} = integrator;
    limitInput(vehicle, input, held);
    if (state.vx >= vehicle.v_max && held.accel > 0) held.accel = 0;

    vector[VX] = state.vx;
    vector[VY] = state.vy;
    vector[YAW_RATE] = state.yawRate;
    integrator.advance(state);
    integrator.evaluate();

    state.vx = vector[VX];
    state.vy = vector[VY];
    state.yawRate = vector[YAW_RATE];
    state.steer = held.steer;
    state.ax = last.ax;
    state.ay = last.ay;
    state.slipFront = last.slipFront;
    state.slipRear = last.slipRear;
    state.forceFront = last.front;
    state.forceRear = last.rear;
    state.driveDemanded = state.driveDelivered = vehicle.mass * held.accel;
  }
}
