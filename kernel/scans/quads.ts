// Arithmetic on four single-precision numbers at once. A millimetre in 60 m is well within their precision.

export function all(value: f64): v128 {
  return f32x4.splat(<f32>value);
}
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}
/** a + b·c */
export function addProduct(a: v128, b: v128, c: v128): v128 {
  return add(a, mul(b, c));
}
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}
export function total(a: v128): f64 {
  return <f64>f32x4.extract_lane(a, 0) + f32x4.extract_lane(a, 1) + f32x4.extract_lane(a, 2) + f32x4.extract_lane(a, 3);
}

/** Entry `i` of a column of numbers, and the four from there on. */
export function at(column: usize, i: i32): f32 {
  return load<f32>(column + ((<usize>i) << 2));
}
export function put(column: usize, i: i32, value: f64): void {
  store<f32>(column + ((<usize>i) << 2), <f32>value);
}
export function quadAt(column: usize, i: i32): v128 {
  return v128.load(column + ((<usize>i) << 2));
}
export function putQuad(column: usize, i: i32, value: v128): void {
  v128.store(column + ((<usize>i) << 2), value);
}
