// Guesses at the settings that nobody gave, made to agree with the logs.
import {type Estimate, significant} from '../../domain/estimate.js';
import {parameter, type ParameterName} from '../../domain/parameters.js';
import type {Recording} from '../../domain/recording.js';
import {mapRecord, recordOf} from '../../domain/records.js';
import {GRAVITY} from '../../domain/vehicle.js';
import {roadWheelAngle, type Steering} from '../../model/steering.js';
import {clamp, quantile} from '../../signal/statistics.js';
import {provisional} from './estimates.js';
import type {Evidence} from './evidence.js';

const CELL_VOLTS = {pack_nominal_v: 3.7, pack_v_full: 4.2, pack_v_empty: 3.3};
/** A cell that is fuller than this is being charged. */
const MOST_CELL_VOLTS = 4.25;
const HEADROOM = 1.2;

function guess(name: ParameterName, value: number, why: string): Estimate {
  return provisional(parameter(name), clamp(value, ...parameter(name).bounds), {why});
}

export function packSettings(recordings: readonly Recording[]): Record<string, Estimate> {
  const volts = Math.max(
    0,
    ...recordings.map(({packVoltage}) => (packVoltage ? quantile(packVoltage.value, 0.95) : 0)),
  );
  const cells = Math.ceil(volts / MOST_CELL_VOLTS);
  if (!(cells > 0)) return {};
  const why = `The battery reads ${significant(volts)} V, which suggests ${cells} lithium cells.`;
  return mapRecord(CELL_VOLTS, (perCell, name) => guess(name, Number((cells * perCell).toFixed(1)), why));
}

function steeringStop({steerAngle}: Evidence, calibration: Steering): Estimate {
  const clips = [calibration.commandMin, calibration.commandMax].filter(Number.isFinite);
  const angles = [steerAngle, ...clips.map(command => Math.abs(roadWheelAngle(calibration, command)))];
  if (clips.length === 2) {
    const why = 'It is estimated from the limits of the servo command and the fitted steering calibration.';
    return guess('steer_max', Math.max(...angles), why);
  }
  const why = `The car steers up to ${significant(steerAngle, 2)} rad in the logs, but they do not show the steering limit on both sides.`;
  return guess('steer_max', Math.max(parameter('steer_max').typical, ...angles), why);
}

/** No limit that we guess may stop the model doing what the car was seen to do. */
export function limitSettings(evidence: Evidence, calibration: Steering): Record<string, Estimate> {
  const needed = HEADROOM * GRAVITY * evidence.forwardG;
  const raised = (['accel_max', 'decel_max'] as const).filter(name => needed > parameter(name).typical);
  const why = 'It is set above the highest acceleration in the logs.';
  return {steer_max: steeringStop(evidence, calibration), ...recordOf(raised, name => guess(name, needed, why))};
}
