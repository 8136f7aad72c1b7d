import type {FittedValues} from '../domain/car.js';
import type {Values} from '../domain/parameters.js';
import type {Recording} from '../domain/recording.js';
import type {ChannelOutcome, WindowTrace} from '../estimator/traces.js';

export interface LogOutcome {
  recording: Recording;
  /** The parameters' values in this log. */
  values: Values;
  windows: WindowTrace[];
  /** It is so exact that the fit left out much of its steady driving. */
  thinned: boolean;
  /** This log's share, from 0 to 1, of what the logs say of each fitted parameter. */
  information: Record<string, number>;
}

/** An identification with the evidence behind it. */
export interface FitOutcome extends FittedValues {
  logs: LogOutcome[];
  channels: ChannelOutcome[];
  /** The largest slip angle that each axle held, in radians. */
  slipVisited: {front: number; rear: number};
}
