// Unknowns that belong to one block alone, such as a rollout's starting state. They are fitted away inside the block.
import {
  blockEquations,
  blockGradient,
  blockHessian,
  type Columns,
  type Equations,
  type Residuals,
  robustCost,
} from './equations.js';
import {addInto, diagonalMatrix, dot, invert, multiply, solve, type Square, submatrix} from './matrix.js';

/** The residuals' change for one prior stddev of each local unknown. */
export type Locals = readonly Float64Array[];

const REWEIGHTINGS = 2;

function withUnitPrior(hessian: Square, size: number): Square {
  return addInto(diagonalMatrix(new Array<number>(size).fill(1)), hessian);
}

/** The residuals at the best local unknowns, and what their prior charges for that. */
function settleLocals(residuals: Residuals, locals: Locals): {settled: Residuals; charge: number} {
  const settled = {...residuals, value: residuals.value.slice()};
  const point = new Float64Array(locals.length);
  for (let round = 0; round < REWEIGHTINGS; round++) {
    const [gradient, hessian] = [blockGradient(settled, locals), blockHessian(settled, locals)];
    const step = solve(withUnitPrior(hessian, locals.length), addInto(gradient, point));
    addInto(point, step, -1);
    locals.forEach((column, i) => addInto(settled.value, column, -step[i]));
  }
  return {settled, charge: 0.5 * dot(point, point)};
}

export function settledSlope(
  residuals: Residuals,
  columns: Columns,
  locals: Locals,
): Pick<Equations, 'cost' | 'gradient'> {
  const {settled, charge} = settleLocals(residuals, locals);
  return {cost: robustCost(settled) + charge, gradient: blockGradient(settled, columns)};
}

/** A block's equations in the shared unknowns alone, less what the local ones could explain as well. */
export function settledEquations(residuals: Residuals, columns: Columns, locals: Locals): Equations {
  const {settled, charge} = settleLocals(residuals, locals);
  const whole = blockEquations(settled, [...columns, ...locals]);
  const [size, all] = [columns.length, columns.length + locals.length];
  const hessian = submatrix(whole.hessian, [...columns.keys()]);
  const own = submatrix(
    whole.hessian,
    locals.map((_, i) => size + i),
  );
  const inverse = invert(withUnitPrior(own, locals.length));
  const couplings = columns.map((_, i) => whole.hessian.subarray(i * all + size, (i + 1) * all));
  couplings.forEach((coupling, i) => {
    const passed = multiply(inverse, coupling);
    for (let j = 0; j <= i; j++) hessian[j * size + i] = hessian[i * size + j] -= dot(passed, couplings[j]);
  });
  return {cost: whole.cost + charge, gradient: whole.gradient.slice(0, size), hessian};
}
