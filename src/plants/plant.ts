import type {Parameter, Values} from '../domain/parameters.js';
import type {Span} from '../domain/series.js';
import type {Rollouts, Stepping} from '../signal/trajectory.js';

/** The span is scored. The rollout begins at `start`, so that the model has settled by then. */
export interface RolloutSpan extends Span {
  start: number;
}

/** A model that the estimator can fit. `Inputs` is what drives it through one window, as plain data. */
export interface Plant<Inputs extends RolloutSpan = RolloutSpan, Name extends string = string> {
  /** Each window has these unknowns to itself. */
  windowParameters: readonly Parameter<string>[];
  /** The longest step that is stable, or accurate too. */
  stepFor(inputs: Inputs, values: Values<Name>, accurate: boolean): number;
  /** The first set is the base. A set that changes nothing in this window may share its lane. */
  rollout(inputs: Inputs, sets: readonly Values<Name>[], stepping: Stepping): Rollouts & {laneOf: number[]};
}
