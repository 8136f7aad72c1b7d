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
  ranges: Float32Array;
}

/**
 * When a beam was fired, from -0.5 to 0.5 of the sweep, by its place from 0 to 1 in the message. The message does not
 * say: an RPLIDAR turns clockwise, its driver can start the list half a turn on, and a simulator fires all at once.
 */
export const FIRING_ORDERS = {
  'first to last': (place: number) => place - 0.5,
  'last to first': (place: number) => 0.5 - place,
  'all at once': () => 0,
  'last to first from the middle': (place: number) => (place < 0.5 ? -place : 1 - place),
} as const;
export type FiringOrder = keyof typeof FIRING_ORDERS;

/** Metres from the scanner within which a return can be the car itself. */
export const BODY_REACH = 0.55;

/** What the scans show of the device itself. */
export interface Scanner {
  /** Metres: the stddev of one range. */
  noise: number;
  /** Metres, for equal sectors of a whole turn from a bearing of 0. A nearer return is the car's own body. */
  body: Float32Array;
}

export function sectorOf(bearing: number, sectors: number): number {
  const turns = bearing / (2 * Math.PI);
  return Math.floor((turns - Math.floor(turns)) * sectors) % sectors;
}
