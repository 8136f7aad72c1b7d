import {GRAVITY} from '../domain/vehicle.js';
import {Model} from '../model/model.js';
import type {Input, State} from '../model/state.js';
import {clamp} from '../signal/statistics.js';

/** The rear axle's slip angle, in radians, past which no counter-steer brings a car back. */
const SPUN_SLIP = 1;
/** A cornering tyre passes on only part of what it is asked for, so the motor asks for more: up to this many times. */
const MOST_OVERDEMAND = 1.5;

/**
 * A model whose forward speed is prescribed. Its drivetrain is asked for the force that the speed's own rate of change
 * takes, so the tyres spend the grip and carry the loads that the real ones did, and no more.
 */
export class Follower {
  state: State;
  /** Set by the last `advance`: the model spun, and was set straight. */
  spun = false;
  /**
   * Set by the last `advance`: the speed is under `v_eps`, where L1 and L2 would turn a car that stands still.
   * There the wheels go where they point.
   */
  rolling = false;
  private readonly input: Input = {steer: 0, accel: 0};
  private readonly kinematic: Model;
  private readonly rolled: State;

  constructor(
    private readonly model: Model,
    speed: number,
  ) {
    this.state = model.start({vx: speed});
    this.kinematic = new Model(model.vehicle, 'L0');
    this.rolled = this.kinematic.start();
  }

  /** One step, which ends at `speed`. */
  advance(steer: number, speed: number, acceleration: number, dt: number): void {
    const {model, state, input} = this;
    this.rolling = model.tier === 'L0' || speed < model.vehicle.v_eps;
    this.spun = false;
    input.steer = steer;
    if (this.rolling) return this.roll(speed, acceleration, dt);

    input.accel = this.driveFor(acceleration);
    model.step(state, input, dt);
    state.vx = speed;
    this.spun = !(Math.abs(state.slipRear) < SPUN_SLIP);
    if (this.spun) this.straighten();
  }

  /** The command that gives a rate of change of vx, with all else as it was in the last step. */
  private driveFor(acceleration: number): number {
    const {ax, vy, yawRate, driveDemanded, driveDelivered} = this.state;
    if (Number.isNaN(driveDelivered)) return acceleration;
    const needed = acceleration - vy * yawRate - (ax - driveDelivered / this.model.vehicle.mass);
    return driveDelivered === 0 ? needed : needed * clamp(driveDemanded / driveDelivered, 1, MOST_OVERDEMAND);
  }

  private roll(speed: number, acceleration: number, dt: number): void {
    const {model, state, input, rolled} = this;
    const {x, y, yaw, vx} = state;
    input.accel = 0;
    // The car's own tier still turns the wheels, through its servo if it has one.
    model.step(state, input, dt);
    input.steer = state.steer;
    const sideways = (Math.tan(state.steer) * model.vehicle.lr) / (model.vehicle.lf + model.vehicle.lr);
    rolled.x = x;
    rolled.y = y;
    rolled.yaw = yaw;
    rolled.vx = (vx + speed) / 2;
    rolled.vy = rolled.vx * sideways;
    this.kinematic.step(rolled, input, dt);

    state.x = rolled.x;
    state.y = rolled.y;
    state.yaw = rolled.yaw;
    state.vx = speed;
    state.vy = speed * sideways;
    state.yawRate = state.vy / model.vehicle.lr;
    state.ax = acceleration - state.vy * state.yawRate;
    state.ay = speed * state.yawRate;
    state.slipFront = state.slipRear = state.driveDelivered = NaN;
    if (model.tier === 'L2') state.laggedSlip.fill(0);
  }

  /** Takes up the corner again without sliding, no tighter than the grip allows. */
  private straighten(): void {
    const {x, y, yaw, vx, steer} = this.state;
    const {lf, lr, tyre_rear: tyre, mu_clip} = this.model.vehicle;
    const tightest = ((this.model.tier === 'L2' ? tyre.mu_y0 : mu_clip) * GRAVITY) / vx;
    const yawRate = clamp((vx * Math.tan(steer)) / (lf + lr), -tightest, tightest);
    this.state = this.model.start({x, y, yaw, vx, vy: lr * yawRate, yawRate, steer});
    this.state.ax = 0;
    this.state.ay = vx * yawRate;
  }
}
