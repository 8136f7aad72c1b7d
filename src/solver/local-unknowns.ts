// Unknowns that belong to one block alone, such as a rollout's starting state. They are eliminated inside the block.
import {
  blockEquations,
  blockGradient,
  blockHessian,
  type Columns,
  type NormalEquations,
  type Residuals,
  robustCost,
  sumEquations,
  withoutBlock,
} from './equations.js';
import {addInto, diagonalMatrix, dot, invert, multiply, solve, type Square, submatrix} from './matrix.js';

/** The residuals' change for one prior stddev of each local unknown. */
export type Locals = readonly Float64Array[];

const REWEIGHTINGS = 2;

function withUnitPrior(hessian: Square, size: number): Square {
  return addInto(diagonalMatrix(new Array<number>(size).fill(1)), hessian);
}

/** The residuals at the best local unknowns, and the cost of their prior there. */
function solveLocals(
  residuals: Residuals,
  locals: Locals,
): {solved: Residuals; priorCost: number; point: Float64Array} {
  const solved = {...residuals, value: residuals.value.slice()};
  const point = new Float64Array(locals.length);
  for (let round = 0; round < REWEIGHTINGS; round++) {
    const [gradient, hessian] = [blockGradient(solved, locals), blockHessian(solved, locals)];
    const step = solve(withUnitPrior(hessian, locals.length), addInto(gradient, point));
    addInto(point, step, -1);
    locals.forEach((column, i) => addInto(solved.value, column, -step[i]));
  }
  return {solved, point, priorCost: 0.5 * dot(point, point)};
}

export function reducedGradient(
  residuals: Residuals,
  columns: Columns,
  locals: Locals,
): Pick<NormalEquations, 'cost' | 'gradient'> {
  const {solved, priorCost} = solveLocals(residuals, locals);
  return {cost: robustCost(solved) + priorCost, gradient: blockGradient(solved, columns)};
}

/** Eliminates the local unknowns l, which come last and stand at `point`: H = Hss − Hsl·(Hll + I)⁻¹·Hls. */
function eliminated(
  {cost, gradient, hessian}: NormalEquations,
  point: Float64Array,
  resolve: boolean,
): NormalEquations {
  const [all, size] = [gradient.length, gradient.length - point.length];
  const shared = Array.from({length: size}, (_, i) => i);
  const reduced = {
    cost: cost + 0.5 * dot(point, point),
    gradient: gradient.slice(0, size),
    hessian: submatrix(hessian, shared),
  };
  const own = submatrix(
    hessian,
    Array.from(point, (_, i) => size + i),
  );
  const inverse = invert(withUnitPrior(own, point.length));
  const pull = addInto(gradient.slice(size), point);
  const couplings = shared.map(i => hessian.subarray(i * all + size, (i + 1) * all));
  couplings.forEach((coupling, i) => {
    const passed = multiply(inverse, coupling);
    if (resolve) reduced.gradient[i] -= dot(passed, pull);
    for (let j = 0; j <= i; j++)
      reduced.hessian[j * size + i] = reduced.hessian[i * size + j] -= dot(passed, couplings[j]);
  });
  return reduced;
}

/** A block's equations in the shared unknowns alone. */
export function schurComplement(residuals: Residuals, columns: Columns, locals: Locals): NormalEquations {
  const {solved, point} = solveLocals(residuals, locals);
  return eliminated(blockEquations(solved, [...columns, ...locals]), point, false);
}

/** The same without each group of rows in turn. Together the groups hold every row. */
export function schurComplementsWithout(
  residuals: Residuals,
  columns: Columns,
  locals: Locals,
  groups: readonly {first: number; count: number}[],
): NormalEquations[] {
  const {solved, point} = solveLocals(residuals, locals);
  const all = [...columns, ...locals];
  const parts = groups.map(({first, count}) => {
    const rows = (values: Float64Array): Float64Array => values.subarray(first, first + count);
    const own = {value: rows(solved.value), stddev: rows(solved.stddev), weight: rows(solved.weight)};
    return blockEquations(
      own,
      all.map(column => (column && rows(column).some(Boolean) ? rows(column) : undefined)),
    );
  });
  const whole = sumEquations(all.length, parts);
  return parts.map(part => eliminated(withoutBlock(whole, part), point, true));
}
