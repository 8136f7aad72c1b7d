// What a run of scans shows of the scanner itself.
import {median} from '../../signal/statistics.js';
import {ScanLimit} from './layout.js';

const SAMPLED_SCANS = 16;
const SECTORS: number = ScanLimit.BodySectors;
/** Metres from the scanner within which a return can be the car itself. */
const BODY_REACH = 0.55;
/** The body gives the same range to within these metres in this share of the scans. Its edges flicker, so it is widened. */
const BODY = {steady: 0.025, share: 0.5, metres: 0.12, sectors: 2};
/** Metres. The least is for scanners that smooth their own ranges. */
const NOISE = {least: 0.004, most: 0.05, within: 8};
/** Beams apart. Neighbours share some of their noise. */
const STRIDE = 3;
/** The median size of a second difference, in stddevs: 0.6745 · √6. */
const MEDIAN_BEND = 1.652;

function noiseOf(scans: readonly Scan[]): number {
  const bends: number[] = [];
  for (const {ranges, rangeMin} of scans) {
    for (let beam = STRIDE; beam + STRIDE < ranges.length; beam += 4 * STRIDE) {
      const bend = Math.abs(ranges[beam - STRIDE] - 2 * ranges[beam] + ranges[beam + STRIDE]);
      if (ranges[beam] > rangeMin && ranges[beam] < NOISE.within && bend < 4 * NOISE.most) bends.push(bend);
    }
  }
  return Math.max(median(bends) / MEDIAN_BEND || 0, NOISE.least);
}

/** What rides with the scanner would say that the car stands still. */
function bodyOf(scans: readonly Scan[]): Float32Array {
  const near = Array.from({length: SECTORS}, (): number[] => []);
  for (const {ranges, rangeMin, angleMin, angleIncrement} of scans) {
    let before = -1;
    for (let beam = 0; beam < ranges.length; beam++) {
      if (!(ranges[beam] > rangeMin && ranges[beam] < BODY_REACH)) continue;
      const turns = (angleMin + beam * angleIncrement) / (2 * Math.PI);
      const sector = Math.floor((turns - Math.floor(turns)) * SECTORS) % SECTORS;
      if (sector !== before) near[sector].push(ranges[beam]);
      before = sector;
    }
  }
  const body = new Float32Array(SECTORS);
  near.forEach((ranges, sector) => {
    if (ranges.length < BODY.share * scans.length) return;
    const usual = median(ranges);
    if (ranges.filter(range => Math.abs(range - usual) < BODY.steady).length < BODY.share * scans.length) return;
    for (let k = sector + SECTORS - BODY.sectors; k <= sector + SECTORS + BODY.sectors; k++) {
      body[k % SECTORS] = Math.max(body[k % SECTORS], usual + BODY.metres);
    }
  });
  return body;
}

export function scannerOf(scans: readonly Scan[]): Scanner {
  const stride = Math.ceil(scans.length / SAMPLED_SCANS);
  const sample = scans.filter((_, i) => i % stride === 0);
  return {noise: noiseOf(sample), body: bodyOf(sample)};
}

/** One sweep of a laser scanner, in the scanner's own axes. */
export interface Scan {
  /** Seconds, at the middle of the sweep. */
  time: number;
  /** Seconds from the first beam that was fired to the last. */
  duration: number;
  angleMin: number;
  angleIncrement: number;
  /** Metres. A range outside the two is no return. */
  rangeMin: number;
  rangeMax: number;
  ranges: ArrayLike<number>;
}

/** What the scans show of the device itself. */
export interface Scanner {
  /** Metres: the stddev of one range. */
  noise: number;
  /** Metres, for equal sectors of a whole turn from a bearing of 0. A nearer return is the car's own body. */
  body: Float32Array;
}
