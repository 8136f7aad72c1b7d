import type {AxleName, Differential, Vehicle} from '../domain/vehicle.js';
import {staticAxleLoad} from './chassis.js';
import {tyreOf} from './tyre.js';
import {Wheel} from './wheel.js';

/** Two wheels, the load that they share and the differential between them. */
export class Axle {
  readonly left: Wheel;
  readonly right: Wheel;
  readonly staticLoad: number;
  /** Its part of the motor's force: 0, a half or 1. */
  readonly driveShare: number;

  /** Set these three, then call `resolve`. */
  demand = NaN;
  load = NaN;
  lateralAcceleration = NaN;

  private readonly differential: Differential;
  private readonly preloadForce: number;
  private readonly transferPerAcceleration: number;

  constructor(vehicle: Vehicle, name: AxleName) {
    const {lf, lr, layout} = vehicle;
    const [x, track, opposite] = name === 'front' ? [lf, vehicle.track_front, lr] : [-lr, vehicle.track_rear, lf];
    const tyre = tyreOf(vehicle, name);
    this.left = new Wheel(tyre, x, track / 2);
    this.right = new Wheel(tyre, x, -track / 2);
    this.staticLoad = staticAxleLoad(vehicle, name);
    this.driveShare = layout === '4WD' ? 0.5 : Number(layout === `2WD_${name}`);
    // With no demand, an open differential is a pair of free wheels.
    this.differential = this.driveShare > 0 ? vehicle.differential : 'open';
    this.preloadForce = vehicle.lsd_preload / vehicle.wheel_radius;
    this.transferPerAcceleration = (((vehicle.mass * opposite) / (lf + lr)) * vehicle.h_cog) / track;
  }

  /** Leaves each wheel with its load and its forces. */
  resolve(): void {
    const {left, right} = this;
    const half = this.load / 2;
    const transfer = Math.min(Math.max(this.transferPerAcceleration * this.lateralAcceleration, -half), half);
    left.load = half - transfer;
    right.load = half + transfer;
    left.takeLoad();
    right.takeLoad();

    if (this.differential === 'open') left.request = right.request = this.demand / 2;
    else this.requestLocked();
    if (this.differential === 'lsd') this.slipPastPreload();
    left.grip();
    right.grip();
    if (this.differential === 'open') this.followWeakerWheel();
  }

  /** Both wheels turn at the one speed at which their slips add up to the demand. */
  private requestLocked(): void {
    const {left, right} = this;
    const perSpeed = left.slipStiffness / left.flooredSpeed + right.slipStiffness / right.flooredSpeed;
    if (perSpeed <= 0) {
      left.request = right.request = 0;
      return;
    }
    const rimSpeed = (this.demand + (left.slipStiffness + right.slipStiffness)) / perSpeed;
    left.request = (left.slipStiffness * rimSpeed) / left.flooredSpeed - left.slipStiffness;
    right.request = (right.slipStiffness * rimSpeed) / right.flooredSpeed - right.slipStiffness;
  }

  /** The slower wheel gets the preload, also under braking. */
  private slipPastPreload(): void {
    const {left, right, demand, preloadForce} = this;
    if (Math.abs(left.request - right.request) <= preloadForce) return;
    const toLeft = (Math.sign(right.flooredSpeed - left.flooredSpeed) * preloadForce) / 2;
    left.request = demand / 2 + toLeft;
    right.request = demand / 2 - toLeft;
  }

  /** An open differential gives neither wheel more than the other can take. */
  private followWeakerWheel(): void {
    const {left, right} = this;
    if (Math.abs(left.fx) === Math.abs(right.fx)) return;
    const weaker = Math.abs(left.fx) < Math.abs(right.fx) ? left : right;
    const stronger = weaker === left ? right : left;
    stronger.request = weaker.fx;
    stronger.grip();
  }
}
