import type {Differential, Layout} from '../../domain/vehicle.js';
import {type Values, vehicleFromValues} from '../../domain/vehicle-values.js';
import type {NormalEquations, Prior} from '../../solver/equations.js';
import {schurComplement, reducedGradient} from '../../solver/local-unknowns.js';
import type {Problem} from '../../solver/minimise.js';
import type {Job, WindowResult} from '../engine/job.js';
import {measureNoise, type Noise, withNoise} from '../engine/noise.js';
import type {Pool} from '../engine/pool.js';
import {stepFor} from '../engine/step-size.js';
import type {ParameterSpace} from './space.js';

export interface Setup {
  pool: Pool;
  /** Indices into the pool's windows. */
  windows: readonly number[];
  space: ParameterSpace;
  layout: Layout;
  differential: Differential;
  /** Limits that nobody gave, set where they cannot get in the fit's way. */
  slack: Values;
  distrustsForce: boolean;
  /** Step finely enough for the final answer. */
  polishing: boolean;
  /** Hold the noise model at this, so that two fits' costs can be compared. */
  heldNoise?: Noise;
  onIteration?: () => void;
}

const REWEIGHED = {share: 0.2, cost: 0.5};

/** The joint problem. Each linearisation first measures the noise again and chooses the step sizes. */
export class CarProblem implements Problem {
  readonly prior: Prior;
  noise: Noise;
  private linearised: NonNullable<WindowResult['linearised']>[] = [];
  private steps: Job['windows'] = [];
  /** The residuals at the points tried since the last linearisation. The one accepted gives the next noise model. */
  private readonly tried = new Map<Float64Array, WindowResult[]>();

  constructor(readonly setup: Setup) {
    this.prior = setup.space.prior;
    this.noise = setup.heldNoise ?? {};
  }

  async update(point: Float64Array): Promise<NormalEquations[]> {
    const {pool, windows} = this.setup;
    const results = await this.run(point, {});
    this.tried.set(point, results);
    return this.linearised.map(({columns, locals, equations}, i) => {
      const residuals = withNoise(this.noise, pool.windows[windows[i]], results[i].residuals);
      const slope = reducedGradient(residuals, columns, locals);
      // The loss weighs a window by how well it fits, so one that has changed much needs its Hessian again.
      const isReweighed = Math.abs(slope.cost - equations.cost) > REWEIGHED.share * equations.cost + REWEIGHED.cost;
      return isReweighed ? schurComplement(residuals, columns, locals) : {...equations, ...slope};
    });
  }

  async linearise(point: Float64Array): Promise<NormalEquations[]> {
    const {pool, windows, space, heldNoise, polishing, onIteration} = this.setup;
    this.chooseSteps(point);
    if (!heldNoise) {
      const results = this.tried.get(point) ?? (await this.run(point, {}));
      this.noise = measureNoise(
        windows.map(index => pool.windows[index]),
        results.map(({residuals}) => residuals),
        polishing,
      );
    }
    this.tried.clear();
    onIteration?.();
    this.linearised = (await this.run(point, {perturbations: space.perturbationsAt(point)})).flatMap(
      ({linearised}) => linearised ?? [],
    );
    return this.linearised.map(({equations}) => equations);
  }

  /** The residuals and the model's motion in every window. */
  replay(point: Float64Array): Promise<WindowResult[]> {
    this.chooseSteps(point);
    return this.run(point, {detailed: true});
  }

  private chooseSteps(point: Float64Array): void {
    const {pool, windows, space, polishing} = this.setup;
    const vehicle = vehicleFromValues(space.valuesAt(point), this.setup);
    this.steps = windows.map(index => ({index, dt: stepFor(pool.windows[index], vehicle, polishing)}));
  }

  private run(point: Float64Array, wanted: Pick<Job, 'perturbations' | 'detailed'>): Promise<WindowResult[]> {
    const {pool, space, layout, differential, slack, distrustsForce} = this.setup;
    const values = {...space.valuesAt(point), ...slack};
    return pool.run({layout, differential, distrustsForce, values, noise: this.noise, windows: this.steps, ...wanted});
  }
}
