import type {Input, State} from './state.js';

export const INTEGRATORS = ['rk4', 'semi_implicit_euler'] as const;
export type IntegratorName = (typeof INTEGRATORS)[number];

/** A tier's equations, on a vector whose velocity-like entries come first, followed by x, y and yaw. */
export interface TierEquations {
  readonly size: number;
  readonly velocities: number;
  derive(at: Float64Array, rate: Float64Array): void;
  /** Moves `state` on by the integrator's `dt`. */
  step(state: State, input: Input, integrator: Integrator): void;
}

export class Integrator {
  /** Fill both, call `advance`, and read the vector back. `advance` moves the pose in and out itself. */
  readonly vector: Float64Array;
  dt = NaN;
  private readonly probe: Float64Array;
  private readonly rate: Float64Array;
  private readonly sum: Float64Array;

  constructor(
    private readonly equations: TierEquations,
    private readonly name: IntegratorName,
  ) {
    this.vector = new Float64Array(equations.size);
    this.probe = new Float64Array(equations.size);
    this.rate = new Float64Array(equations.size);
    this.sum = new Float64Array(equations.size);
  }

  advance(state: State): void {
    const {vector} = this;
    const pose = this.equations.velocities;
    vector[pose] = state.x;
    vector[pose + 1] = state.y;
    vector[pose + 2] = state.yaw;
    if (this.name === 'rk4') this.rungeKutta();
    else this.semiImplicitEuler();
    state.x = vector[pose];
    state.y = vector[pose + 1];
    state.yaw = vector[pose + 2];
  }

  /** Evaluates the equations where the step ended, which leaves their diagnostics behind. */
  evaluate(): void {
    this.equations.derive(this.vector, this.rate);
  }

  private rungeKutta(): void {
    const {equations, vector, probe, rate, sum, dt} = this;
    const {size} = equations;
    equations.derive(vector, sum);
    for (let i = 0; i < size; i++) probe[i] = vector[i] + 0.5 * dt * sum[i];
    for (let stage = 1; stage <= 2; stage++) {
      equations.derive(probe, rate);
      for (let i = 0; i < size; i++) {
        sum[i] += 2 * rate[i];
        probe[i] = vector[i] + 0.5 * stage * dt * rate[i];
      }
    }
    equations.derive(probe, rate);
    for (let i = 0; i < size; i++) vector[i] += (dt / 6) * (sum[i] + rate[i]);
  }

  private semiImplicitEuler(): void {
    const {equations, vector, rate, dt} = this;
    equations.derive(vector, rate);
    for (let i = 0; i < equations.velocities; i++) vector[i] += dt * rate[i];
    equations.derive(vector, rate);
    for (let i = equations.velocities; i < equations.size; i++) vector[i] += dt * rate[i];
  }
}
