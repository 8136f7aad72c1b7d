import type {Span} from '../../domain/series.js';
import type {Channel, ChannelTrace, MotionTrace, WindowTrace} from '../../identify/outcome.js';

export const CHANNEL_TITLES: Record<Channel, string> = {
  yaw_rate: 'Yaw rate',
  ax: 'Forward acceleration',
  ay: 'Lateral acceleration',
  wheel_speed: 'Wheel speed',
  rolling_speed: 'Undriven wheel speed',
  pose_along: 'Pose step, forwards',
  pose_across: 'Pose step, sideways',
  pose_turn: 'Pose step, turn',
  scan_along: 'Scan step, forwards',
  scan_across: 'Scan step, sideways',
  scan_turn: 'Scan step, turn',
};

/** Windows further apart than this are drawn apart. */
const BREAK_SECONDS = 0.15;

export function secondsOf(spans: readonly Span[]): number {
  return spans.reduce((sum, {from, to}) => sum + to - from, 0);
}

/** Windows' traces end to end, with a NaN between those that do not touch. */
function joined<Key extends string>(
  windows: readonly WindowTrace[],
  traceOf: (window: WindowTrace) => Record<Key | 'time', number[]> | undefined,
  keys: readonly Key[],
): Record<Key | 'time', number[]> {
  const whole = Object.fromEntries([...keys, 'time'].map(key => [key, [] as number[]])) as Record<
    Key | 'time',
    number[]
  >;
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

export function joinedMotion(windows: readonly WindowTrace[]): MotionTrace {
  return joined(windows, window => window.motion, ['vx', 'vy', 'yawRate', 'ax', 'ay', 'steer']);
}
