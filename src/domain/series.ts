/** Seconds from the start of a log. */
export interface Span {
  from: number;
  to: number;
}

/** Finite samples at strictly rising times. A sample that cannot be trusted is left out, so a fault is a gap. */
export interface Series {
  time: Float64Array;
  value: Float64Array;
}

/** Where a body is, in metres and radians, at rising times. */
export type Path<Column = Float64Array> = Record<'time' | 'x' | 'y' | 'yaw', Column>;
