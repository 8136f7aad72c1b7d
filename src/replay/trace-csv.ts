import {encodeCsv} from '../logs/write-csv.js';
import type {Replay, TraceSignal} from './replay.js';

const COLUMNS: Record<string, TraceSignal> = {
  x: 'x',
  y: 'y',
  yaw: 'yaw',
  vx: 'vx',
  vy: 'vy',
  yaw_rate: 'yawRate',
  ax: 'ax',
  ay: 'ay',
  wheel_angle: 'steer',
  slip_front: 'slipFront',
  slip_rear: 'slipRear',
};
const DECIMALS = 6;

/**
 * It holds no steering command, so a model's own output cannot be taken for a log and be fitted or validated on.
 * What the tier cannot represent is written as NaN, since many readers take an empty cell for 0.
 */
export function traceCsv(trace: Replay): string {
  const cell = (value: number): number | string => (Number.isNaN(value) ? 'NaN' : Number(value.toFixed(DECIMALS)));
  const signals = Object.values(COLUMNS).map(signal => trace[signal]);
  const rows = trace.regime.map((regime, row) => [
    trace.time[row],
    ...signals.map(signal => cell(signal[row])),
    regime,
  ]);
  return encodeCsv({header: ['time', ...Object.keys(COLUMNS), 'regime'], rows});
}
