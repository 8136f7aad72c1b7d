import type {Series, Span} from '../domain/series.js';
import type {Model} from '../model/model.js';
import {askedAngle, type Steering} from '../model/steering.js';
import {stableStep} from '../model/step-size.js';
import {wrapAngle} from '../signal/planar.js';
import {heldMeanOver, interpolate} from '../signal/series.js';
import {runs} from '../signal/spans.js';
import {BODY_SIGNALS, emptyTrajectory, type Trajectory} from '../signal/trajectory.js';
import {Follower} from './follower.js';
import {speedProfile} from './speed-profile.js';

/** A run may begin mid-corner, so the car is first driven this long on the first inputs. */
const RUN_UP_SECONDS = 1;
/** m/s. A speed between this and 0 is taken for the noise of a parked car. */
const REVERSING_BELOW = -0.15;

export interface ReplayInputs {
  /** The command, held from one sample to the next. */
  steer: Series;
  /** Forward ground speed. */
  speed: Series;
  /** Take every change of speed as drive force, which is how format 1 entries of the registry were scored. */
  keepsDropouts?: boolean;
}

const STEERING_SIGNALS = ['steer', 'slipFront', 'slipRear'] as const;
export const TRACE_SIGNALS = [...BODY_SIGNALS, ...STEERING_SIGNALS] as const;
export type TraceSignal = (typeof TRACE_SIGNALS)[number];
/** A signal's name in a file. */
export const columnName = (signal: string): string => signal.replace(/[A-Z]/, capital => `_${capital.toLowerCase()}`);
/** What a tier that holds for forward motion only cannot say of a reversing car. */
const FORWARD_ONLY: TraceSignal[] = ['vy', 'yawRate', 'ax', 'ay'];

/** `rolling`: kinematic, as L0 is at any speed and every tier at a crawl. `spun`: set straight since the last row. */
export type Regime = 'dynamic' | 'rolling' | 'reversing' | 'spun';

/** The centre of gravity's motion from the origin, with yaw unwrapped and `steer` at the road wheels. */
export interface Replay extends Trajectory<TraceSignal> {
  regime: Regime[];
  /** The times at which the model spun. */
  spins: number[];
  reversing: Span[];
}

/** Drives a model open loop along recorded steering and speed, and reports it at each of `time`, which never falls. */
export function replay(
  model: Model,
  calibration: Steering,
  inputs: ReplayInputs,
  time: Float64Array = inputs.speed.time,
): Replay {
  const steering = askedAngle(calibration, inputs.steer);
  const profile = speedProfile(inputs.speed, inputs.keepsDropouts);
  const follower = new Follower(model, interpolate(profile.speed, time[0]));
  const trace: Omit<Replay, 'reversing'> = {...emptyTrajectory(time, STEERING_SIGNALS), regime: [], spins: []};
  let heading = 0;

  function drive(from: number, to: number, frozenAt?: number): void {
    for (let now = from; now < to;) {
      const speed = follower.state.vx;
      const steps = Math.ceil((to - now) / stableStep(model, Math.abs(speed)) - 1e-6);
      const dt = (to - now) / Math.max(steps, 1);
      const start = frozenAt ?? now;
      const {yaw} = follower.state;
      const acceleration = frozenAt === undefined ? interpolate(profile.acceleration, now + dt / 2) : 0;
      const steer = heldMeanOver(steering, start, start + dt);
      follower.advance(steer, interpolate(profile.speed, frozenAt ?? now + dt), acceleration, dt);
      heading += wrapAngle(follower.state.yaw - yaw);
      now = steps > 1 ? now + dt : to;
      if (follower.spun && frozenAt === undefined) trace.spins.push(now);
    }
  }

  drive(0, RUN_UP_SECONDS, time[0]);
  follower.state.x = follower.state.y = follower.state.yaw = heading = 0;
  for (let row = 0; row < time.length; row++) {
    const spinsBefore = trace.spins.length;
    if (row > 0) drive(time[row - 1], time[row]);
    for (const signal of TRACE_SIGNALS) trace[signal][row] = follower.state[signal];
    trace.yaw[row] = heading;
    if (model.tier !== 'L0' && follower.state.vx < REVERSING_BELOW) {
      for (const signal of FORWARD_ONLY) trace[signal][row] = NaN;
      trace.regime.push('reversing');
    } else if (trace.spins.length > spinsBefore) trace.regime.push('spun');
    else trace.regime.push(follower.rolling ? 'rolling' : 'dynamic');
  }
  const reversing = runs(time.length, row => trace.regime[row] === 'reversing');
  return {...trace, reversing: reversing.map(({from, to}) => ({from: time[from], to: time[to - 1]}))};
}
