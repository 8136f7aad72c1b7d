import {significant} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import type {Series} from '../domain/series.js';
import type {Model} from '../model/model.js';
import type {Steering} from '../model/steering.js';
import {extremes} from '../signal/rough-statistics.js';
import type {Replay} from './replay.js';

/** A command this many times the steering stop is more likely in another unit than meant. */
const FAR_PAST_THE_STOP = 3;

/** What a reader of the trace has to know. */
export function traceFindings(trace: Replay, model: Model, calibration: Steering, steer: Series): Finding[] {
  const {reversing, spins} = trace;
  const findings: Finding[] = [];
  // The map's curve holds only over the steering that was fitted, so the gain alone tells the unit.
  const widest = Math.abs(calibration.steer_gain) * Math.max(...extremes(steer.value).map(Math.abs));
  if (widest > FAR_PAST_THE_STOP * model.vehicle.steer_max) {
    findings.push({
      code: 'steering-range',
      severity: 'warning',
      message: `The command asks for ${significant(widest)} rad at the wheels, which stop at ${significant(model.vehicle.steer_max)} rad.`,
      fix: 'Give the command in the unit of the fitted logs. For degrees, write the header as "steer (deg)".',
    });
  }
  if (reversing.length > 0) {
    findings.push({
      code: 'reversing',
      severity: 'warning',
      message: `The car reverses, first at ${reversing[0].from.toFixed(2)} s, and ${model.tier} is valid only for forward motion. Those rows have no yaw rate, sideslip or acceleration, and the path through them is kinematic.`,
      fix: 'Use tier L0 to replay reversing.',
      spans: reversing,
    });
  }
  if (spins.length > 0) {
    findings.push({
      code: 'model-spun',
      severity: 'warning',
      message: `The model spun ${spins.length === 1 ? '' : `${spins.length} times, first `}at ${spins[0].toFixed(2)} s, and was reset to drive straight. The trace is not reliable near a spin.`,
      spans: spins.map(at => ({from: at, to: at})),
    });
  }
  return findings;
}
