import fc from 'fast-check';
import {expect, test} from 'vitest';
import {conditionalShift, disagreement, jackknifeCovariance, leftOutCosts} from './covariance.js';
import {blockEquations, sumEquations} from './equations.js';
import {diagonalMatrix, dot, invert, multiply, solve} from './matrix.js';
import {schurComplement} from './local-unknowns.js';
import {minimise} from './minimise.js';

const RULE = {iterations: 60, tolerance: 1e-9};

function gaussian(seed) {
  const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

function curveProblem(model, blocks, size, {stddev = 1, upper = Infinity, spread = 100} = {}) {
  const residuals = (block, point) => ({
    value: Float64Array.from(block, ([x, y]) => model(point, x) - y),
    stddev: new Float64Array(block.length).fill(stddev),
    weight: new Float64Array(block.length).fill(1),
  });
  const column = (block, point, i) =>
    Float64Array.from(block, ([x]) => (model(point.with(i, point[i] + 1e-7), x) - model(point, x)) / 1e-7);
  const filled = value => new Float64Array(size).fill(value);
  const linearise = async point =>
    blocks.map(block =>
      blockEquations(
        residuals(block, point),
        [...point.keys()].map(i => column(block, point, i)),
      ),
    );
  return {
    prior: {
      mean: filled(0),
      precision: diagonalMatrix(filled(spread ** -2)),
      lower: filled(-Infinity),
      upper: filled(Infinity).with(0, upper),
    },
    linearise,
  };
}

const sample = (blocks, rows, y) =>
  Array.from({length: blocks}, (_, b) => Array.from({length: rows}, (_, r) => [b + r / rows, y(b + r / rows, b, r)]));
const line = ([slope, intercept], x) => slope * x + intercept;

test('finds a decay through a tenth of wild samples', async () => {
  const data = sample(5, 20, (x, _, row) => 3 * Math.exp(-0.7 * x) + (row % 10 === 0 ? 5 : 0));
  const problem = curveProblem(([a, k], x) => a * Math.exp(-k * x), data, 2, {stddev: 0.01});
  const {point, stopped} = await minimise(problem, Float64Array.of(2, 1), RULE);
  expect(stopped).toBe('converged');
  expect(point[0]).toBeCloseTo(3, 3);
  expect(point[1]).toBeCloseTo(0.7, 3);
});

test('a bound holds, and the other unknowns make the best of it', async () => {
  const data = [
    [
      [-1, -0.2],
      [0, 0.1],
      [1, 0.4],
    ],
  ];
  const {point} = await minimise(curveProblem(line, data, 2, {upper: 0.25}), Float64Array.of(0, 0), RULE);
  expect(point[0]).toBe(0.25);
  expect(point[1]).toBeCloseTo(0.1, 4);
});

test('says so when the iterations run out', async () => {
  const problem = curveProblem(
    ([k], x) => Math.exp(-k * x),
    sample(2, 9, x => Math.exp(-4 * x)),
    1,
    {stddev: 0.1},
  );
  expect((await minimise(problem, Float64Array.of(0.1), {iterations: 1, tolerance: 1e-9})).stopped).toBe('iterations');
});

// The residuals x + 1 and −2x² + x − 1 are least at 0, where Gauss-Newton sees a third of the curvature.
function largeResiduals(extra) {
  const problem = {
    ...curveProblem(line, [], 1, {spread: 1}),
    ...extra,
    linearised: 0,
    async linearise([x]) {
      problem.linearised++;
      const [value, slopes] = [Float64Array.of(x + 1, -2 * x * x + x - 1), Float64Array.of(1, 1 - 4 * x)];
      return [
        {
          cost: 5 * dot(value, value),
          gradient: Float64Array.of(10 * dot(slopes, value)),
          hessian: Float64Array.of(10 * dot(slopes, slopes)),
        },
      ];
    },
  };
  return problem;
}

test('the curvature that large residuals add is learnt, and spares the next fit its overshoots', async () => {
  const rule = {iterations: 50, tolerance: 1e-6, trustedGain: 1};
  const first = largeResiduals({curvature: new Float64Array(1)});
  await minimise(first, Float64Array.of(0.05), rule);
  const [plain, taught] = [largeResiduals(), largeResiduals({curvature: first.curvature})];
  for (const problem of [plain, taught])
    expect((await minimise(problem, Float64Array.of(0.05), rule)).point[0]).toBeCloseTo(0, 2);
  expect(taught.linearised).toBeLessThan(plain.linearised);
});

test('error bars cover the truth although each block shares one error', async () => {
  const random = gaussian(7);
  let inside = 0;
  for (let run = 0; run < 200; run++) {
    const shared = Array.from({length: 15}, random);
    const problem = curveProblem(
      line,
      sample(15, 20, (x, block) => 2 * x + 1 + shared[block]),
      2,
    );
    const solution = await minimise(problem, Float64Array.of(2, 1), {iterations: 20, tolerance: 1e-3});
    if (Math.abs(solution.point[0] - 2) < 2 * Math.sqrt(jackknifeCovariance(problem.prior, solution)[0])) inside++;
  }
  expect(inside).toBeGreaterThan(176);
  expect(inside).toBeLessThan(199);
});

test('an unknown that the data cannot see keeps the width of its prior', async () => {
  const problem = curveProblem(
    ([a], x) => a * x,
    sample(4, 5, x => x),
    2,
    {spread: 3},
  );
  const solution = await minimise(problem, Float64Array.of(0, 0), RULE);
  expect(jackknifeCovariance(problem.prior, solution)[3]).toBeCloseTo(9, 9);
});

test('leaving blocks out favours a term that is real', async () => {
  const random = gaussian(3);
  const problem = curveProblem(
    line,
    sample(12, 10, x => 0.1 * x + 0.2 * random()),
    2,
  );
  const solution = await minimise(problem, Float64Array.of(0, 0), {iterations: 1, tolerance: Infinity});
  const total = free => leftOutCosts(problem.prior, solution, free).reduce((a, b) => a + b);
  expect(total([0, 1])).toBeLessThan(total([1]) / 2);
});

test('a pinned unknown lends its uncertainty to the one that leans on it', async () => {
  const problem = curveProblem(
    ([a, b], x) => (a + b) * x,
    sample(6, 5, x => 2 * x),
    2,
    {stddev: 1e-3, spread: 3},
  );
  problem.prior.lower[1] = problem.prior.upper[1] = 0;
  const solution = await minimise(problem, Float64Array.of(2, 1), RULE);
  expect([...solution.point]).toEqual([expect.closeTo(2, 6), 0]);
  expect([...jackknifeCovariance(problem.prior, solution)]).toEqual(
    [9, -9, -9, 9].map(value => expect.closeTo(value, 3)),
  );
});

test("a block's own offset is fitted away, with what it could explain of the slope", () => {
  const xs = Float64Array.of(1, 2, 3);
  const residuals = {value: xs.map(() => 0.01), stddev: xs.map(() => 1), weight: xs.map(() => 1)};
  const {cost, gradient, hessian} = schurComplement(residuals, [xs], [xs.map(() => 1e3)]);
  expect(cost).toBeCloseTo(0, 8);
  expect(gradient[0]).toBeCloseTo(0, 6);
  // The sum of squares about the mean.
  expect(hessian[0]).toBeCloseTo(2, 4);
});

test('holding one unknown moves another by its regression on it', () => {
  expect([...conditionalShift(Float64Array.of(4, 3, 3, 9), [0], Float64Array.of(2))]).toEqual([2, 1.5]);
});

test('a block with no unknowns of its own has nothing to solve or invert', () => {
  const nothing = new Float64Array(0);
  expect([solve(nothing, nothing), invert(nothing)]).toEqual([nothing, nothing]);
});

test('solve and invert undo a positive definite matrix', () => {
  const entries = fc.array(fc.double({min: -3, max: 3, noNaN: true}), {minLength: 3, maxLength: 3});
  fc.assert(
    fc.property(entries, entries, (a, x) => {
      const matrix = Float64Array.from({length: 9}, (_, at) => a[at % 3] * a[Math.floor(at / 3)] + (at % 4 ? 0 : 1));
      const image = multiply(matrix, Float64Array.from(x));
      for (const found of [solve(matrix, image), multiply(invert(matrix), image)])
        x.forEach((value, i) => expect(found[i]).toBeCloseTo(value, 9));
    }),
    {seed: 1},
  );
});

test('does not call a stall convergence', async () => {
  const honest = curveProblem(
    line,
    sample(3, 10, x => 5 * x),
    2,
  );
  const linearise = async point =>
    (await honest.linearise(point)).map(block => ({...block, gradient: block.gradient.map(slope => -slope)}));
  const {point, stopped} = await minimise({...honest, linearise}, Float64Array.of(4, 0), RULE);
  expect([[...point], stopped]).toEqual([[4, 0], 'stalled']);
});

test('the disagreement of equal measurements is their reduced χ²', () => {
  const measured = value => ({cost: 0, gradient: Float64Array.of(-value), hessian: Float64Array.of(1)});
  const parts = [1, 4, 7, 8].map(measured);
  const rests = parts.map((_, k) => sumEquations(1, parts.toSpliced(k, 1)));
  // Σ(x − 5)² / 3 = 10, less the share that guards against parts which do not overlap.
  expect(disagreement(sumEquations(1, parts), rests)[0]).toBeCloseTo((10 * 0.75) / 0.77, 6);
});
