// Unknowns that belong to one block alone, such as a rollout's starting state. They are eliminated inside the block.
import {
  blockEquations,
  blockGradient,
  blockHessian,
  type Columns,
  type NormalEquations,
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

/** The residuals at the best local unknowns, and the cost of their prior there. */
function solveLocals(residuals: Residuals, locals: Locals): {solved: Residuals; priorCost: number} {
  const solved = {...residuals, value: residuals.value.slice()};
  const point = new Float64Array(locals.length);
  for (let round = 0; round < REWEIGHTINGS; round++) {
    const [gradient, hessian] = [blockGradient(solved, locals), blockHessian(solved, locals)];
    const step = solve(withUnitPrior(hessian, locals.length), addInto(gradient, point));
    addInto(point, step, -1);
    locals.forEach((column, i) => addInto(solved.value, column, -step[i]));
  }
  return {solved, priorCost: 0.5 * dot(point, point)};
}

export function reducedGradient(
  residuals: Residuals,
  columns: Columns,
  locals: Locals,
): Pick<NormalEquations, 'cost' | 'gradient'> {
  const {solved, priorCost} = solveLocals(residuals, locals);
  return {cost: robustCost(solved) + priorCost, gradient: blockGradient(solved, columns)};
}

/** A block's equations in the shared unknowns s, with the local ones l eliminated: H = Hss − Hsl·(Hll + I)⁻¹·Hls. */
export function schurComplement(residuals: Residuals, columns: Columns, locals: Locals): NormalEquations {
  const {solved, priorCost} = solveLocals(residuals, locals);
  const whole = blockEquations(solved, [...columns, ...locals]);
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
  return {cost: whole.cost + priorCost, gradient: whole.gradient.slice(0, size), hessian};
}
