import {CholeskyDecomposition, Matrix, WrapperMatrix1D} from 'ml-matrix';

/** A symmetric matrix, row by row. */
export type Square = Float64Array;

function sizeOf(matrix: Square): number {
  return Math.round(Math.sqrt(matrix.length));
}

export function diagonalMatrix(entries: ArrayLike<number>): Square {
  const matrix = new Float64Array(entries.length ** 2);
  for (let i = 0; i < entries.length; i++) matrix[i * entries.length + i] = entries[i];
  return matrix;
}

export function diagonalOf(matrix: Square): Float64Array {
  const size = sizeOf(matrix);
  return Float64Array.from({length: size}, (_, i) => matrix[i * size + i]);
}

/** An index of -1 gives zero, here and in `submatrix`. */
export function subvector(vector: ArrayLike<number>, indices: readonly number[]): Float64Array {
  return new Float64Array(indices.map(index => (index < 0 ? 0 : vector[index])));
}

export function submatrix(matrix: Square, indices: readonly number[]): Square {
  const size = sizeOf(matrix);
  const part = new Float64Array(indices.length ** 2);
  for (let i = 0; i < indices.length; i++) {
    for (let j = 0; indices[i] >= 0 && j < indices.length; j++)
      if (indices[j] >= 0) part[i * indices.length + j] = matrix[indices[i] * size + indices[j]];
  }
  return part;
}

/** Four sums at once do not wait on each other. */
export function dot(a: Float64Array, b: Float64Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (; i + 3 < a.length; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) first += a[i] * b[i];
  return first + second + (third + fourth);
}

export function multiply(matrix: Square, vector: Float64Array): Float64Array {
  const size = vector.length;
  const product = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) product[i] += matrix[i * size + j] * vector[j];
  }
  return product;
}

/** target += factor · source. */
export function addInto(target: Float64Array, source: Float64Array, factor = 1): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
  return target;
}

/** matrix += vector · vectorᵀ. */
export function addOuter(matrix: Square, vector: Float64Array): void {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) matrix[i * size + j] += vector[i] * vector[j];
  }
}

/** outer · inner · outerᵀ: how a covariance passes through a linear map. */
export function sandwich(outer: Float64Array, inner: Square): Square {
  const size = sizeOf(inner);
  const rows = Array.from({length: outer.length / size}, (_, i) => outer.subarray(i * size, (i + 1) * size));
  const result = new Float64Array(rows.length ** 2);
  rows.forEach((row, i) => {
    const passed = multiply(inner, row);
    for (let j = 0; j <= i; j++) result[i * rows.length + j] = result[j * rows.length + i] = dot(passed, rows[j]);
  });
  return result;
}

function decompose(matrix: Square): CholeskyDecomposition {
  const size = sizeOf(matrix);
  const symmetric = matrix.slice();
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) symmetric[j * size + i] = matrix[i * size + j];
  const cholesky = new CholeskyDecomposition(new WrapperMatrix1D(symmetric, {rows: size}));
  // Every unknown has a prior, so this is a bug or a broken input, never a weak log.
  if (!cholesky.isPositiveDefinite()) throw new Error('The normal equations are not positive definite');
  return cholesky;
}

export function solve(matrix: Square, vector: Float64Array): Float64Array {
  if (vector.length === 0) return vector;
  return new Float64Array(decompose(matrix).solve(Matrix.columnVector(vector)).to1DArray());
}

export function invert(matrix: Square): Square {
  if (matrix.length === 0) return matrix;
  const identity = Matrix.eye(sizeOf(matrix));
  return Float64Array.from(decompose(matrix).solve(identity).to1DArray());
}
