import type {Finding, FindingCode} from '../domain/finding.js';
import type {Mount, Segment} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import type {Log} from '../logs/log.js';
import {typicalInterval} from '../signal/rough-statistics.js';
import type {SignalFacts, SignalRole} from './diagnosis.js';
import type {Examination} from './examine.js';
import {type Outlook, outlookFor} from './outlook.js';
import type {Track} from './signals.js';
import {labelOf} from './tables/named-columns.js';

export interface InspectedSignal extends SignalFacts {
  signal: SignalRole;
  /** The topic or columns. */
  source: string;
  /** For a table: the flags that choose other columns. */
  change_with?: string;
  /** False for a signal that is there but was rejected. A finding says why. */
  used: boolean;
  /** Hz. */
  rate?: number;
  mount?: Mount;
}

/** What `inspect --json` prints. */
export interface Inspection {
  log: string;
  container: string;
  simulated: boolean;
  /** Seconds. 0 where no time could be read. */
  duration: number;
  /** Whether `fit` would take it. If not, a finding of severity `error` says why. */
  usable: boolean;
  topics: {name: string; type: string; count: number; rate?: number}[];
  /** The headers of a plain CSV, which has no topics. */
  columns: string[];
  signals: InspectedSignal[];
  manoeuvres: Segment[];
  excluded: Span[];
  outlook: Outlook;
  findings: Finding[];
}

function rounded(value: number | undefined): number | undefined {
  return value !== undefined && Number.isFinite(value) ? Number(value.toPrecision(3)) : undefined;
}

// prettier-ignore
const COLUMNS_OF: Record<SignalRole, string> = {
  steering: 'steer', speed_command: 'speed_command', accel_command: '', wheel_speed: 'speed', motor_current: 'motor_current',
  pack_voltage: 'pack_voltage', gyro: 'yaw_rate', accelerometer: 'ax, ay', pose: 'x, y, yaw',
};

function signalsOf({logged, repaired, facts, outcome, contents}: Examination): InspectedSignal[] {
  if (!logged) return [];
  const mounts = outcome instanceof Refusal ? logged.mounts : outcome.mounts;
  const rows: [SignalRole, Track | undefined, Track | undefined, Mount?][] = [
    ['steering', logged.steer ?? logged.turnCommand ?? logged.servo, repaired?.steering?.steer],
    ['speed_command', logged.speedCommand, repaired?.speedCommand],
    ['accel_command', logged.accelCommand, repaired?.accelCommand],
    ['wheel_speed', logged.wheels?.tracks[0], repaired?.wheels?.tracks[0]],
    ['motor_current', logged.motorCurrent, repaired?.motorCurrent],
    ['pack_voltage', logged.packVoltage, repaired?.packVoltage],
    ['gyro', logged.gyro, repaired?.yawRate],
    ['accelerometer', logged.accel, repaired?.ay ?? repaired?.ax, mounts.imu],
    ['pose', logged.pose, repaired?.pose, mounts.pose],
  ];
  return rows.flatMap(([signal, raw, clean, mount]) => {
    if (!raw) return [];
    const {source, time} = clean ?? raw;
    const {unit, axes, latency, latency_after, parked_noise, parked_bias} = facts[signal] ?? {};
    const flags = COLUMNS_OF[signal].split(', ').map(role => `--column ${role}=HEADER`);
    return {
      signal,
      source,
      change_with: contents ? undefined : flags.join(' '),
      used: clean !== undefined,
      rate: rounded(1 / typicalInterval(time)),
      unit: unit ?? {speed_command: 'm/s', accel_command: 'm/s²'}[signal as string],
      axes,
      mount: mount && {x: Number(mount.x.toFixed(4)), y: Number(mount.y.toFixed(4))},
      latency: latency === undefined ? undefined : Number(latency.toFixed(3)),
      latency_after,
      parked_noise: rounded(parked_noise),
      parked_bias: rounded(parked_bias),
    };
  });
}

export function inspectionOf(name: string, log: Log, examination: Examination): Inspection {
  const {contents, logged, outcome, simulated, findings} = examination;
  const duration = logged?.duration ?? ((contents ? contents.end - contents.start : 0) || 0);
  const reading = outcome instanceof Refusal ? undefined : outcome;
  const refusals: Finding[] =
    outcome instanceof Refusal
      ? [{code: outcome.code as FindingCode, severity: 'error', message: outcome.problem, fix: outcome.remedy}]
      : [];
  return {
    log: name,
    container: log.container,
    simulated,
    duration: Number(duration.toFixed(3)),
    usable: reading !== undefined,
    topics: (contents?.topics ?? []).map(({name, type, count}) => ({
      name,
      type,
      count,
      rate: count > 1 ? rounded(count / duration) : undefined,
    })),
    columns: log.kind === 'table' ? log.columns.map(column => (column.file ? labelOf(column) : column.header)) : [],
    signals: signalsOf(examination),
    manoeuvres: reading?.segments ?? [],
    excluded: reading?.excluded ?? [],
    outlook: reading ? outlookFor(reading) : {possible: [], lacking: []},
    findings: [...refusals, ...findings],
  };
}

const SI_UNITS: Partial<Record<SignalRole, string>> = {gyro: 'rad/s', accelerometer: 'm/s²', pose: 'm'};

/** All that is known of a signal beyond its source, rate and unit, in words. */
export function detailsText(signal: InspectedSignal): string {
  const {used, axes, mount, latency, latency_after: after, parked_noise: noise, parked_bias: bias} = signal;
  const unit = SI_UNITS[signal.signal];
  return [
    !used && 'not used',
    axes,
    mount && `mounted at x ${mount.x} m, y ${mount.y} m`,
    latency !== undefined && `${Math.abs(latency).toFixed(3)} s ${latency < 0 ? 'before' : 'after'} the ${after}`,
    noise !== undefined && `parked noise ${Number(noise.toPrecision(2))} ${unit}`,
    bias !== undefined && `bias ${Number(bias.toPrecision(2))} ${unit}`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function formText({container, duration}: Inspection): string {
  return duration > 0 ? `${container}, ${duration.toFixed(1)} s` : container;
}

export function verdictText({usable, findings}: Inspection): string {
  if (!usable) return 'This log cannot be fitted as it is.';
  const faults = findings.filter(({severity}) => severity !== 'info').length;
  if (faults === 0) return 'This log is ready to fit.';
  return `This log can be fitted, with ${faults} ${faults === 1 ? 'warning' : 'warnings'}.`;
}
