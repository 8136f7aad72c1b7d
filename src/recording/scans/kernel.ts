// The matcher's inner loops are in kernel/scans/. It holds a block's scans as surfels, one of them in hand, and a key frame.
import type {Placement} from '../../signal/planar.js';
import {type FiringOrder, Outcome, ScanLimit} from './layout.js';
import type {Scan, Scanner} from './scanner.js';

type Addresses = Record<`${'ranges' | 'body' | 'x' | 'y' | 'outcome'}Address`, () => number>;

interface Exports extends Addresses {
  memory: WebAssembly.Memory;
  hold(...given: number[]): number;
  deskew(...given: number[]): void;
  makeKey(): void;
  match(x: number, y: number, yaw: number, slack: number): void;
}

/** The scanner's pose at t seconds after the middle of a sweep is `rate`·t + `bend`·t². */
export interface SweepMotion {
  rate: Placement;
  bend: Placement;
}

export interface Match {
  pose: Placement;
  /** The share of the scan's surfels that lie on their partners. */
  agreement: number;
  /** Radians in the key frame: the direction that the surfaces fix least. */
  weakest: number;
  /** The surfels' worth of surface that faces each way, and that resists a turn at a lever of 1 m. */
  support: {weakest: number; strongest: number; turn: number};
}

export class ScanKernel {
  /** The surfels of each scan that is held. */
  counts: number[] = [];
  private inHand = 0;
  private readonly exports: Exports;
  private readonly outcome: Float64Array;

  constructor(module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as unknown as Exports;
    this.outcome = new Float64Array(this.exports.memory.buffer, this.exports.outcomeAddress(), Outcome.Count);
  }

  hold(scans: readonly Scan[], {noise, body}: Scanner, order: FiringOrder): void {
    if (scans.length > ScanLimit.Scans) throw new RangeError(`${scans.length} scans do not fit the kernel`);
    this.column(this.exports.bodyAddress(), ScanLimit.BodySectors).set(body);
    const buffer = this.column(this.exports.rangesAddress(), ScanLimit.Beams);
    this.counts = scans.map(({ranges, angleMin, angleIncrement, duration, rangeMin, rangeMax}, slot) => {
      buffer.set(ranges);
      return this.exports.hold(
        slot,
        ranges.length,
        angleMin,
        angleIncrement,
        duration,
        rangeMin,
        rangeMax,
        noise,
        order,
      );
    });
  }

  /** Takes a scan in hand, de-skewed. */
  take(slot: number, {rate, bend}: SweepMotion): void {
    this.inHand = slot;
    this.exports.deskew(slot, rate.x, rate.y, rate.yaw, bend.x, bend.y, bend.yaw);
  }

  makeKey(): void {
    this.exports.makeKey();
  }

  /** @param slack Metres by which the guess may be off. */
  match({x, y, yaw}: Placement, slack: number): Match {
    this.exports.match(x, y, yaw, slack);
    const {outcome} = this;
    return {
      pose: {x: outcome[Outcome.X], y: outcome[Outcome.Y], yaw: outcome[Outcome.Yaw]},
      agreement: outcome[Outcome.Inliers] / this.counts[this.inHand] || 0,
      weakest: outcome[Outcome.Weakest],
      support: {
        weakest: outcome[Outcome.WeakestSupport],
        strongest: outcome[Outcome.StrongestSupport],
        turn: outcome[Outcome.TurnSupport],
      },
    };
  }

  points(): {x: Float32Array; y: Float32Array} {
    const count = this.counts[this.inHand];
    return {
      x: this.column(this.exports.xAddress(), count).slice(),
      y: this.column(this.exports.yAddress(), count).slice(),
    };
  }

  private column(address: number, length: number): Float32Array {
    return new Float32Array(this.exports.memory.buffer, address, length);
  }
}
