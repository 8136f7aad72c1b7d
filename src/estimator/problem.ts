import type {Values} from '../domain/parameters.js';
import {recordOf} from '../domain/records.js';
import {type PlantChoice, plantOf} from '../plants/plants.js';
import type {Channel} from '../sensors/sensors.js';
import {sumOf} from '../signal/statistics.js';
import {emptyEquations, type NormalEquations, type Prior, sumEquations} from '../solver/equations.js';
import {reducedGradient, schurComplement, schurComplementsWithout} from '../solver/local-unknowns.js';
import {minimise, type Problem, type Solution, type StoppingRule} from '../solver/minimise.js';
import type {Job, WindowResult} from './evaluate.js';
import {isNearlyExact, measureNoise, type Noise, withNoise} from './noise.js';
import type {Pool} from './pool.js';
import type {ParameterSpace} from './space.js';
import type {Window} from './window.js';

export interface Setup<Name extends string = string, One extends Window = Window, Choice = PlantChoice> {
  pool: Pool<One>;
  /** Some of the pool's, in its order. */
  windows: readonly One[];
  space: ParameterSpace<Name>;
  plant: Choice;
  /** Laid over the values, such as limits that nobody gave, set where they cannot get in the fit's way. */
  slack?: Partial<Values<Name>>;
  /** Step finely enough for the final answer. */
  polishing: boolean;
  /** Hold the noise model at this, so that two fits' costs can be compared. */
  heldNoise?: Noise;
  /** Pinned unknowns whose columns of the Jacobian are not wanted. */
  unvaried?: readonly Name[];
  /** Have the solver learn the curvature that Gauss-Newton lacks, starting from this. */
  curvature?: Partial<Values<Name>>;
  onIteration?: () => void;
}

/** The change of a window's cost beyond which its Hessian is formed again. */
const REWEIGHED = {share: 0.2, cost: 0.5};

/** Multiple shooting over all windows. Each linearisation first measures the noise again and chooses the step sizes. */
export class ShootingProblem implements Problem {
  readonly prior: Prior;
  readonly curvature?: Float64Array;
  noise: Noise;
  private linearised: NonNullable<WindowResult['linearised']>[] = [];
  private steps: Job['windows'] = [];
  /** The residuals at the points tried since the last linearisation. The one accepted gives the next noise model. */
  private readonly tried = new Map<Float64Array, WindowResult[]>();

  constructor(readonly setup: Setup) {
    this.prior = setup.space.prior;
    const {curvature} = setup;
    this.curvature = curvature && Float64Array.from(setup.space.names, name => curvature[name] ?? 0);
    this.noise = setup.heldNoise ?? {};
  }

  async update(point: Float64Array): Promise<NormalEquations[]> {
    const results = await this.run(point, {});
    this.tried.set(point, results);
    return this.linearised.map(({columns, locals, equations}, i) => {
      const residuals = withNoise(this.noise, this.setup.windows[i], results[i].residuals);
      const slope = reducedGradient(residuals, columns, locals);
      // The loss weighs a window by how well it fits, so one that has changed much needs its Hessian again.
      const isReweighed = Math.abs(slope.cost - equations.cost) > REWEIGHED.share * equations.cost + REWEIGHED.cost;
      return isReweighed ? schurComplement(residuals, columns, locals) : {...equations, ...slope};
    });
  }

  async linearise(point: Float64Array): Promise<NormalEquations[]> {
    const {windows, space, heldNoise, polishing, unvaried, onIteration} = this.setup;
    this.chooseSteps(point);
    if (!heldNoise) {
      const residuals = (await this.resultsAt(point)).map(result => result.residuals);
      this.noise = measureNoise(windows, residuals, polishing);
    }
    this.tried.clear();
    onIteration?.();
    const perturbations = space.perturbationsAt(point, unvaried);
    this.linearised = (await this.run(point, {perturbations})).flatMap(({linearised}) => linearised ?? []);
    return this.linearised.map(({equations}) => equations);
  }

  async resultsAt(point: Float64Array): Promise<WindowResult[]> {
    return this.tried.get(point) ?? this.run(point, {});
  }

  /** A rough fit can come no nearer than the noise floor. */
  isNearEnough(): boolean {
    return !this.setup.polishing && isNearlyExact(this.noise);
  }

  /** The residuals and the model's motion in every window. */
  replay(point: Float64Array): Promise<WindowResult[]> {
    this.chooseSteps(point);
    return this.run(point, {detailed: true});
  }

  /** For each group of neighbouring channels, the sum of all windows' equations without it, on the last linearisation. */
  async withoutEach(point: Float64Array, groups: readonly (readonly Channel[])[]): Promise<NormalEquations[]> {
    const results = await this.run(point, {});
    const empty = groups.map(() => emptyEquations(point.length));
    return this.linearised.reduce((sums, {columns, locals}, i) => {
      const window = this.setup.windows[i];
      const rows = groups.map(group => {
        const own = window.channels.filter(({channel}) => group.includes(channel));
        return {first: own[0]?.first ?? 0, count: sumOf(own, ({count}) => count)};
      });
      const own = schurComplementsWithout(withNoise(this.noise, window, results[i].residuals), columns, locals, rows);
      return sums.map((sum, k) => sumEquations(point.length, [sum, own[k]]));
    }, empty);
  }

  private valuesAt(point: Float64Array): Values<string> {
    return {...this.setup.space.valuesAt(point), ...this.setup.slack} as Values<string>;
  }

  private chooseSteps(point: Float64Array): void {
    const {pool, windows, polishing} = this.setup;
    const [plant, values] = [plantOf(this.setup.plant, pool.kernel), this.valuesAt(point)];
    this.steps = windows.map(one => ({index: pool.windows.indexOf(one), dt: plant.stepFor(one, values, polishing)}));
  }

  private run(point: Float64Array, wanted: Pick<Job, 'perturbations' | 'detailed'>): Promise<WindowResult[]> {
    const {pool, space, plant} = this.setup;
    const values = this.valuesAt(point);
    const unknowns = space.unknowns.some(({deviation}) => deviation) ? space.unknowns : [];
    return pool.run({plant, values, unknowns, noise: this.noise, windows: this.steps, ...wanted}, this.steps.length);
  }
}

/** A solved problem. */
export interface Solved<Of extends Setup> extends Solution {
  setup: Of;
  /** With its last linearisation. */
  problem: ShootingProblem;
  noise: Noise;
  curvature: Setup['curvature'];
  values: ReturnType<Of['space']['valuesAt']>;
}

export async function solveFrom<Of extends Setup>(
  setup: Of,
  start: Solved<Of>['values'],
  rule: StoppingRule,
): Promise<Solved<Of>> {
  const problem = new ShootingProblem(setup);
  const solution = await minimise(problem, setup.space.pointOf(start), rule);
  const values = setup.space.valuesAt(solution.point) as typeof start;
  const curvature = problem.curvature && recordOf(setup.space.names, (_, i) => problem.curvature![i]);
  return {...solution, setup, problem, noise: problem.noise, curvature, values};
}
