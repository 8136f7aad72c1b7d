import type {Values} from '../../domain/parameters.js';
import type {Recording} from '../../domain/recording.js';
import {Refusal} from '../../domain/refusal.js';
import type {Series} from '../../domain/series.js';
import type {SessionLog} from '../../domain/session.js';
import type {Layout} from '../../domain/vehicle.js';
import {observe, type Window} from '../../estimator/window.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {LONGEST_OVERRUN} from '../../plants/car/car-plant.js';
import type {CarInputs} from '../../plants/car/inputs.js';
import type {RolloutSpan} from '../../plants/plant.js';
import {metresPerReading} from '../../sensors/wheels.js';
import {extremes} from '../../signal/rough-statistics.js';
import {heldAt, indexAtOrBefore, interpolate} from '../../signal/series.js';
import {type LogSignals, logSignals} from './sources.js';
import {findWindowSpans, type WindowSpan} from './stretches.js';

export interface FitLog extends Pick<SessionLog, 'role' | 'ballastMass' | 'tractionWindow'> {
  recording: Recording;
}

export interface PreparedLog extends FitLog {
  ballastMass: number;
  signals: LogSignals;
  /** An earlier fit has this log's evidence already, so it is replayed and not counted again. */
  alreadyFitted: boolean;
}

export function prepareLog(log: FitLog, layout: Layout, alreadyFitted: boolean): PreparedLog {
  return {...log, ballastMass: log.ballastMass ?? 0, signals: logSignals(log.recording, layout), alreadyFitted};
}

export type CarWindow = Window & CarInputs & Pick<WindowSpan, 'spinning'>;

const FEWEST_ROWS = 4;
/** rad/s, over a tenth of a second. */
const STEADY_STEERING = 0.15;

function isSteady({start, to}: RolloutSpan, steer: Series, gain: number): boolean {
  for (let at = start; at < to; at += 0.05) {
    if (gain * Math.abs(heldAt(steer, at + 0.1) - heldAt(steer, at)) > 0.1 * STEADY_STEERING) return false;
  }
  return true;
}

/** The least and the greatest value that a rollout can meet, whatever the delays are. */
function extremesDuring({time, value}: Series, {start, to}: RolloutSpan): number[] {
  const [first, last] = [start - LONGEST_OVERRUN, to + 2 * LONGEST_OVERRUN].map(at => indexAtOrBefore(time, at));
  return extremes(value.subarray(Math.max(0, first), last + 2));
}

function carWindow(
  span: WindowSpan,
  {recording, signals, ballastMass}: PreparedLog,
  values: Values,
  stride: number,
): Omit<CarWindow, 'log'> {
  const {source, spinning} = span;
  const {steer, unclippedSteer, commandLimits} = recording;
  // Where the force is worked out from the wheel speed, following that speed proves nothing.
  const scoresWheels = source.drive !== DriveKind.SpeedChange && source.speed !== SpeedKind.Ground && !spinning;
  const sensed = {...recording, ...(scoresWheels && {driven: signals.driven, rolling: signals.rolling})};
  const scale = metresPerReading(source.scale, values);
  const speedAt = (at: number): number => scale * interpolate(source.speedInput, at);
  const rows = observe(sensed, span, speedAt, stride);
  return {
    ...span,
    ...rows,
    ballastMass,
    steer: unclippedSteer ?? steer,
    clips: unclippedSteer ? {left: commandLimits?.max !== undefined, right: commandLimits?.min !== undefined} : {},
    yawRate: signals.yawRate,
    heading: interpolate(signals.heading, span.start),
    topSpeed: Math.max(speedAt(span.start), ...rows.speed),
    lowestSpeed: spinning ? 0 : scale * extremesDuring(source.speedInput, span)[0],
    hardestDrive: Math.max(...extremesDuring(source.driveInput, span).map(Math.abs)),
    steady: isSteady(span, steer, values.steer_gain),
    holdsSteering: new Set(extremesDuring(unclippedSteer ?? steer, span)).size === 1,
  };
}

/** `values` need only be rough: they decide what counts as slow and as steady. */
export function cutWindows(logs: readonly PreparedLog[], values: Values, stride: number): CarWindow[] {
  const windows = logs.flatMap((prepared, log) =>
    findWindowSpans(prepared.recording, prepared.signals, values).map(span => ({
      ...carWindow(span, prepared, values, stride),
      log,
    })),
  );
  const scored = windows.filter(window => window.measured.length >= FEWEST_ROWS);
  if (scored.length > 0) return scored;
  if (windows.length > 0 && stride > 1)
    throw new Refusal(
      'usage',
      `A sample stride of ${stride} leaves too few samples to fit.`,
      'Give --sample-stride a smaller number.',
    );
  throw new Refusal(
    'no-motion',
    `${logs.map(log => log.recording.name).join(', ')}: there is no forward driving of 1 s or longer with complete signals.`,
    'Drive for longer without stopping. The findings of `slipx-id inspect` show what was left out.',
  );
}
