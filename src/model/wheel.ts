import {lateralShare, loadFactor, type Tyre} from './tyre.js';

/** Scratch space for one wheel while the equations are evaluated. Forces are in the wheel's own frame. */
export class Wheel {
  /** Of its hub along the car, and the same kept away from zero. */
  speed = NaN;
  flooredSpeed = NaN;
  slipAngle = NaN;
  laggedSlip = NaN;
  load = NaN;
  /** The longitudinal force that the differential asks for. */
  request = NaN;
  fx = NaN;
  fy = NaN;
  slipStiffness = NaN;
  private factor = NaN;
  private lateralShare = NaN;

  constructor(
    readonly tyre: Tyre,
    readonly x: number,
    readonly y: number,
  ) {}

  /** The curve's shape does not depend on the load, so both load passes share it. */
  readCurve(): void {
    this.lateralShare = lateralShare(this.tyre, this.laggedSlip);
  }

  takeLoad(): void {
    this.factor = this.load === this.tyre.load ? 1 : loadFactor(this.tyre, this.load);
    this.slipStiffness = this.tyre.slipStiffness * this.factor;
  }

  /** Passes the request and the pure lateral force through the friction ellipse. */
  grip(): void {
    const {tyre, factor, request, lateralShare: across} = this;
    if (factor === 0) {
      this.fx = this.fy = 0;
      return;
    }
    const along = request / (tyre.peakX * factor);
    const excess = Math.max(Math.sqrt(along * along + across * across), 1);
    this.fx = request / excess;
    this.fy = (tyre.peakY * factor * across) / excess;
  }
}
