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
