/** In pixels of the plot area, so that a tolerance means the same on every scale. */
export interface Pixels {
  x: Float64Array;
  y: Float64Array;
}

/** The indices of the first and last samples, and of the lowest and highest in each of `buckets` equal runs. */
export function peakIndices(values: ArrayLike<number>, buckets: number): number[] {
  const count = values.length;
  if (count <= 2 * buckets + 2) return Array.from({length: count}, (_, index) => index);
  const kept = new Set([0]);
  for (let bucket = 0; bucket < buckets; bucket++) {
    const start = Math.floor((bucket * count) / buckets);
    const end = Math.floor(((bucket + 1) * count) / buckets);
    let low = start;
    let high = start;
    for (let index = start + 1; index < end; index++) {
      if (values[index] < values[low]) low = index;
      if (values[index] > values[high]) high = index;
    }
    kept.add(Math.min(low, high)).add(Math.max(low, high));
  }
  return [...kept.add(count - 1)];
}

/** Douglas and Peucker's rule: those of `indices` that keep the line within `tolerance` of where it was. */
export function cornerIndices({x, y}: Pixels, indices: readonly number[], tolerance: number): number[] {
  const keep = new Uint8Array(indices.length);
  keep[0] = keep[indices.length - 1] = 1;
  const pending = [0, indices.length - 1];
  while (pending.length > 0) {
    const last = pending.pop()!;
    const first = pending.pop()!;
    const [x0, y0] = [x[indices[first]], y[indices[first]]];
    const [dx, dy] = [x[indices[last]] - x0, y[indices[last]] - y0];
    const lengthSquared = dx * dx + dy * dy || 1;
    let furthest = -1;
    let furthestSquared = tolerance * tolerance;
    for (let at = first + 1; at < last; at++) {
      const px = x[indices[at]] - x0;
      const py = y[indices[at]] - y0;
      const along = Math.min(Math.max((px * dx + py * dy) / lengthSquared, 0), 1);
      const squared = (px - along * dx) ** 2 + (py - along * dy) ** 2;
      if (squared > furthestSquared) {
        furthest = at;
        furthestSquared = squared;
      }
    }
    if (furthest < 0) continue;
    keep[furthest] = 1;
    pending.push(first, furthest, furthest, last);
  }
  return indices.filter((_, at) => keep[at]);
}

/** One point of each occupied square of side `cell`, so that a cloud keeps its outline and its strays. */
export function cellIndices({x, y}: Pixels, indices: readonly number[], cell: number): number[] {
  const occupied = new Set<number>();
  return indices.filter(index => {
    const key = Math.floor(x[index] / cell) * 4096 + Math.floor(y[index] / cell);
    return !occupied.has(key) && occupied.add(key);
  });
}
