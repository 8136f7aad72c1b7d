// Arithmetic on a vector of lanes. No lane's result depends on another's, so batching never changes an answer.

/** Loading a constant is quicker than building it in a register. */
const CONSTANTS = memory.data<f64>([1, 0.5, 1.5707963267948966, 9.80665, 1e-9]);
// Least-squares fits of (f(x)/x - 1)/x² in x². atan is within 7e-7 up to 1, and sin within 1e-7 up to 3.95.
const ATAN = memory.data<f64>([
  -0.333298351601, 0.199135220125, -0.136078281446, 0.085998264799, -0.0387797955939, 0.00842178070746,
]);
const SIN = memory.data<f64>([
  -0.166666615137, 0.0083332575043, -0.000198378291305, 2.74875013526e-6, -2.43414485313e-8, 1.24611964206e-10,
]);
// Taylor series of (exp(x) - 1)/x.
const EXP = memory.data<f64>([1, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0]);

export function entry(table: usize, index: i32): v128 {
  return v128.load64_splat(table + <usize>index * sizeof<f64>());
}

export function all(value: f64): v128 {
  return f64x2.splat(value);
}
export function zero(): v128 {
  return i32x4.splat(0);
}
export function one(): v128 {
  return entry(CONSTANTS, 0);
}
export function half(x: v128): v128 {
  return mul(x, entry(CONSTANTS, 1));
}
export function gravity(): v128 {
  return entry(CONSTANTS, 3);
}
export function tiny(): v128 {
  return entry(CONSTANTS, 4);
}
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}
export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}
/** a + b·c. */
export function addProduct(a: v128, b: v128, c: v128): v128 {
  return add(a, mul(b, c));
}
export function neg(x: v128): v128 {
  return f64x2.neg(x);
}
export function abs(x: v128): v128 {
  return f64x2.abs(x);
}
export function sqrt(x: v128): v128 {
  return f64x2.sqrt(x);
}
export function min(a: v128, b: v128): v128 {
  return f64x2.pmin(a, b);
}
export function max(a: v128, b: v128): v128 {
  return f64x2.pmax(a, b);
}
export function clamp(x: v128, low: v128, high: v128): v128 {
  return min(max(x, low), high);
}
export function less(a: v128, b: v128): v128 {
  return f64x2.lt(a, b);
}
export function choose(mask: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, mask);
}

/** Six terms, paired so that few multiplications wait on each other. */
function polynomial(table: usize, x: v128): v128 {
  const square = mul(x, x);
  const low = addProduct(entry(table, 0), x, entry(table, 1));
  const middle = addProduct(entry(table, 2), x, entry(table, 3));
  const high = addProduct(entry(table, 4), x, entry(table, 5));
  return addProduct(low, square, addProduct(middle, square, high));
}

function oddSeries(table: usize, x: v128): v128 {
  const square = mul(x, x);
  return addProduct(x, mul(x, square), polynomial(table, square));
}

export function sin(x: v128): v128 {
  return oddSeries(SIN, x);
}

/** For an angle within a right angle of zero. */
export function cosFromSin(sine: v128): v128 {
  return sqrt(sub(one(), mul(sine, sine)));
}

export function atan(x: v128): v128 {
  const steep = less(one(), abs(x));
  if (!v128.any_true(steep)) return oddSeries(ATAN, x);
  const folded = oddSeries(ATAN, choose(steep, div(one(), x), x));
  const quarterTurn = entry(CONSTANTS, 2);
  return choose(steep, sub(choose(less(x, zero()), neg(quarterTurn), quarterTurn), folded), folded);
}

/** exp(8·x). */
function expOfEighth(x: v128): v128 {
  const root = addProduct(one(), x, polynomial(EXP, x));
  const square = mul(root, root);
  const fourth = mul(square, square);
  return mul(fourth, fourth);
}

/** For x >= 0. */
export function tanh(x: v128): v128 {
  const eighth = min(half(half(x)), add(one(), one()));
  const grown = expOfEighth(eighth);
  return div(sub(grown, one()), add(grown, one()));
}
