import {recordOf} from '../../domain/records.js';
import type {ChannelTrace, WindowTrace} from '../../estimator/traces.js';
import type {Channel} from '../../sensors/sensors.js';

/** Windows further apart than this are drawn apart. */
export const BREAK_SECONDS = 0.15;

/** Windows' traces end to end, with a NaN between those that do not touch. */
function joined<Key extends string>(
  windows: readonly WindowTrace[],
  traceOf: (window: WindowTrace) => Record<Key | 'time', number[] | Float64Array> | undefined,
  keys: readonly Key[],
): Record<Key | 'time', number[]> {
  const whole = recordOf([...keys, 'time' as const], (): number[] => []);
  let end = Infinity;
  for (const window of windows) {
    const trace = traceOf(window);
    const latest = whole.time.at(-1) ?? -Infinity;
    const first = trace?.time.findIndex(at => at > latest) ?? -1;
    if (!trace || first < 0) continue;
    if (window.from - end > BREAK_SECONDS) {
      whole.time.push(latest + (trace.time[first] - latest) / 1000);
      for (const key of keys) whole[key].push(NaN);
    }
    for (const key of [...keys, 'time'] as const) whole[key].push(...trace[key].slice(first));
    end = window.to;
  }
  return whole;
}

export function joinedChannel(windows: readonly WindowTrace[], channel: Channel): ChannelTrace {
  return joined(windows, window => window.channels[channel], ['measured', 'modelled']);
}

export function joinedMotion(windows: readonly WindowTrace[]): Record<'time' | 'vx' | 'vy' | 'steer', number[]> {
  return joined(windows, window => window.motion, ['vx', 'vy', 'steer']);
}
