import {Limit} from '../src/model/batch/layout';
import {addProduct, entry, zero} from './lanes';

const WEIGHTS = memory.data(Limit.Steps * sizeof<f64>(), 16);
const SUMS = memory.data(Limit.Sums * sizeof<f64>(), 16);

export function weightsAddress(): usize {
  return WEIGHTS;
}

export function sumsAddress(): usize {
  return SUMS;
}

/** Sums `count` rows of `length` values, each row times its weight. Addresses and the stride are in bytes. */
export function weightedSum(from: usize, stride: usize, count: i32, length: i32, to: usize): void {
  for (let offset: usize = 0; offset < <usize>length * sizeof<f64>(); offset += 16) {
    let sum = zero();
    for (let row = 0; row < count; row++) {
      sum = addProduct(sum, entry(WEIGHTS, row), v128.load(from + <usize>row * stride + offset));
    }
    v128.store(to + offset, sum);
  }
}
