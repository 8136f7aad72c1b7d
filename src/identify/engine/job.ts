import type {Differential, Layout} from '../../domain/vehicle.js';
import type {Values} from '../../domain/vehicle-values.js';
import type {Columns, NormalEquations} from '../../solver/equations.js';
import type {Locals} from '../../solver/local-unknowns.js';
import type {Noise} from './noise.js';

/** One unknown moved by a small step, as the values that then differ. */
export interface Perturbation {
  changes: Values;
  step: number;
}

/** One evaluation of a set of windows at one point. Plain data, so that it can be sent to a thread. */
export interface Job {
  layout: Layout;
  differential: Differential;
  values: Values;
  noise: Noise;
  /** The logged force explains the speed badly, so the speed is followed more firmly. */
  distrustsForce: boolean;
  windows: {index: number; dt: number}[];
  /** One for each unknown, where the equations are wanted. */
  perturbations?: Perturbation[];
  /** Also return the model's motion. */
  detailed?: boolean;
}

/** The model's signals at even steps from the window's start. */
export interface Motion {
  dt: number;
  /** By Signal. */
  signals: Float64Array[];
}

export interface WindowResult {
  /** Model minus measurement. */
  residuals: Float64Array;

  linearised?: {equations: NormalEquations; columns: Columns; locals: Locals};
  motion?: Motion;
}
