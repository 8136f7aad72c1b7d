// The matcher's inner loops are in kernel/scans/. It holds a block's scans as surfels, one of them in hand, and a key frame.
import type {Placement} from '../../signal/planar.js';
import {type FiringOrder, ScanLimit} from './layout.js';
import type {Scan, Scanner} from './scanner.js';

/** Where columns lie in the kernel's memory, and the numbers that a match leaves. */
type Address = 'RANGES' | 'BODY' | 'X' | 'Y';
type Outcome = `pose${'X' | 'Y' | 'Yaw'}` | 'inlierCount' | 'weakest' | `${keyof Match['support']}Support`;

interface Exports extends Record<Address | Outcome, {value: number}> {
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

  constructor(module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  }

  hold(scans: readonly Scan[], {noise, body}: Scanner, order: FiringOrder): void {
    if (scans.length > ScanLimit.Scans) throw new RangeError(`${scans.length} scans do not fit the kernel`);
    this.column('BODY', ScanLimit.BodySectors).set(body);
    const buffer = this.column('RANGES', ScanLimit.Beams);
    this.counts = scans.map(({ranges, angleMin, angleIncrement, duration, rangeMin, rangeMax}, slot) => {
      buffer.set(ranges);
      const sweep = [ranges.length, angleMin, angleIncrement, duration];
      return this.exports.hold(slot, ...sweep, rangeMin, rangeMax, noise, order);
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
    const {poseX, poseY, poseYaw, inlierCount, weakest, weakestSupport, strongestSupport, turnSupport} = this.exports;
    return {
      pose: {x: poseX.value, y: poseY.value, yaw: poseYaw.value},
      agreement: inlierCount.value / this.counts[this.inHand] || 0,
      weakest: weakest.value,
      support: {weakest: weakestSupport.value, strongest: strongestSupport.value, turn: turnSupport.value},
    };
  }

  points(): {x: Float32Array; y: Float32Array} {
    const count = this.counts[this.inHand];
    return {x: this.column('X', count).slice(), y: this.column('Y', count).slice()};
  }

  private column(address: Address, length: number): Float32Array {
    return new Float32Array(this.exports.memory.buffer, this.exports[address].value, length);
  }
}
