// x^(1 - k) for a k from 0 to 1 that stays the same through a rollout: s·s^a with s = √x and a = 1 - 2k, and s^a by its
// [5/5] Padé approximant about 1. For k up to 0.3 it is within 1e-7 from x = 0.2 to 3, and within 4e-4 down to 0.
import {add, addProduct, all, div, mul, one, sqrt, sub} from './lanes';

const DEGREE = 5;
export const POWER_BYTES = (DEGREE + 1) * 16;

/** The numerator's coefficients, C(5 + a, j)·C(5 - a, 5 - j) up to a factor. The denominator has them in reverse. */
export function preparePower(table: usize, k: v128): void {
  const a = sub(one(), add(k, k));
  for (let j = 0; j <= DEGREE; j++) {
    let product = one();
    for (let i = 0; i < j; i++) product = mul(product, div(add(all(DEGREE - i), a), all(i + 1)));
    for (let i = 0; i < DEGREE - j; i++) product = mul(product, div(sub(all(DEGREE - i), a), all(i + 1)));
    v128.store(table + ((<usize>j) << 4), product);
  }
}

export function power(table: usize, x: v128): v128 {
  const s = sqrt(x);
  const c0 = v128.load(table);
  const c1 = v128.load(table, 16);
  const c2 = v128.load(table, 32);
  const c3 = v128.load(table, 48);
  const c4 = v128.load(table, 64);
  const c5 = v128.load(table, 80);
  const above = addProduct(addProduct(c0, s, c1), x, addProduct(addProduct(c2, s, c3), x, addProduct(c4, s, c5)));
  const below = addProduct(addProduct(c5, s, c4), x, addProduct(addProduct(c3, s, c2), x, addProduct(c1, s, c0)));
  return div(mul(s, above), below);
}
