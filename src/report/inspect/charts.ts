import {MANOEUVRES} from '../../domain/manoeuvre.js';
import type {Span} from '../../domain/series.js';
import type {Examination} from '../../recording/examine.js';
import type {Inspection} from '../../recording/inspection.js';
import type {Pose, Track} from '../../recording/signals.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {merged, remainder} from '../../signal/spans.js';
import {silences} from '../../recording/repair/dropouts.js';
import {sumOf} from '../../signal/statistics.js';
import {type Chart, fromAbove, type TimeChart} from '../chart/chart.js';
import {picked} from '../chart/columns.js';
import {scanChart} from '../chart/scan-chart.js';
import {type Bars, RESOLUTION, timelineChart} from '../chart/timeline-chart.js';
import {COLOURS, MEASURED, MUTED, PALETTE, RULE} from '../theme.js';

const MOST_TOPICS = 12;
const CORNERS = ['front left', 'front right', 'rear left', 'rear right'];
/** The columns worth drawing of a topic that was never given a role. */
const TOPIC_COLUMNS: Record<string, string[]> = {
  drive: ['steering angle', 'speed'],
  twist: ['angular.z', 'linear.x'],
  servo: ['position'],
  vesc: ['ERPM'],
  imu: ['rate x', 'rate y', 'rate z'],
  odometry: ['x', 'y'],
  pose: ['x', 'y'],
};

/** Broken where the log is silent, so that a gap is not drawn as data. */
function linesOf(track: Track, names: readonly string[], duration: number): Pick<TimeChart, 'time' | 'lines'> {
  const breaks = new Set(silences(track, duration).map(({to}) => to));
  const rows = [...track.time.keys()].flatMap(row => (breaks.has(track.time[row]) ? [NaN, row] : row));
  const lines = names.map((name, column) => ({
    name,
    colour: names.filter(Boolean).length > 1 ? PALETTE[column] : MEASURED,
    width: 1,
    values: rows.map(row => track.columns[column][row] ?? NaN),
  }));
  return {
    time: rows.map((row, at) => track.time[Number.isNaN(row) ? (rows[at - 1] ?? 0) : row]),
    lines: lines.filter(({name}) => name),
  };
}

interface RawSignal {
  title: string;
  unit?: string;
  logged: Track;
  /** After the repairs. Absent where the signal was rejected. */
  kept?: Track;
  /** Of each column. One with no name is not drawn. */
  names?: string[];
}

function signalsOf({logged, repaired}: Examination, {signals}: Inspection): RawSignal[] {
  if (!logged) return [];
  const unitOf = (role: string): string | undefined => signals.find(({signal}) => signal === role)?.unit;
  const {wheels, gyro, accel, pose} = logged;
  const steering = repaired?.steering?.steer;
  const [length, angle] = unitOf('pose')?.split(', ') ?? [];
  const all = [
    {title: 'Steering command', unit: unitOf('steering'), logged: logged.steer, kept: steering},
    {title: 'Turn command', logged: logged.turnCommand, kept: steering},
    {title: 'Servo position', logged: logged.servo, kept: logged.servo},
    {title: 'Speed command', unit: 'm/s', logged: logged.speedCommand, kept: repaired?.speedCommand},
    {title: 'Acceleration command', unit: 'm/s²', logged: logged.accelCommand, kept: repaired?.accelCommand},
    ...(wheels?.tracks ?? []).map((track, index, all) => ({
      title: all.length > 1 ? `Wheel speed, ${CORNERS[index]}` : 'Wheel speed',
      unit: unitOf('wheel_speed'),
      logged: track,
      kept: repaired?.wheels?.tracks[index],
    })),
    {title: 'Motor current', unit: 'A', logged: logged.motorCurrent, kept: repaired?.motorCurrent},
    {title: 'Battery voltage', unit: 'V', logged: logged.packVoltage, kept: repaired?.packVoltage},
    {
      title: 'Gyro',
      unit: unitOf('gyro'),
      logged: gyro,
      kept: repaired?.yawRate,
      names: gyro?.columns.length === 3 ? [...'xyz'] : undefined,
    },
    {
      title: 'Accelerometer',
      unit: unitOf('accelerometer'),
      logged: accel,
      kept: repaired?.ay ?? repaired?.ax,
      names: [...(accel?.axes ?? '')],
    },
    {title: 'Position', unit: length, logged: pose, kept: repaired?.pose, names: [...'xy']},
    {title: 'Heading', unit: angle, logged: pose, kept: repaired?.pose, names: ['', '', 'yaw']},
  ];
  return all.flatMap(signal => (signal.logged ? {...signal, logged: signal.logged} : []));
}

/** The share of its samples in some spans that the repairs took out. */
function shareLost({logged, kept}: RawSignal, spans: readonly Span[]): number {
  const count = (time: ArrayLike<number> = []): number =>
    sumOf(spans, ({from, to}) => indexAtOrBefore(time, to) - indexAtOrBefore(time, from - 1e-9));
  return Math.max(1 - count(kept?.time) / count(logged.time), 0) || 0;
}

/** A finding names a topic, which can carry several sensors. It is about those that lost the most samples to it. */
function faultsOf(signal: RawSignal, signals: readonly RawSignal[], {findings}: Inspection): Span[] {
  return findings.flatMap(({message, spans = []}) => {
    const named = signals.filter(({logged}) => message.includes(logged.source));
    const most = Math.max(...named.map(each => shareLost(each, spans)));
    return named.includes(signal) && shareLost(signal, spans) >= most / 2 ? spans : [];
  });
}

export function signalCharts(examination: Examination, inspection: Inspection): TimeChart[] {
  const {duration} = inspection;
  const signals = signalsOf(examination, inspection);
  const leftOut = leftOutOf(examination, duration);
  return signals.map(signal => ({
    title: signal.title,
    unit: signal.unit,
    note: `From ${signal.logged.source}, as logged.${examination.repaired && !signal.kept ? ' A fit would not use this signal.' : ''}`,
    ...linesOf(signal.logged, signal.names ?? ['Logged'], duration),
    shades: [
      {name: 'Left out of a fit', colour: MUTED, spans: leftOut},
      {name: 'Fault', colour: COLOURS.vermilion, spans: merged(faultsOf(signal, signals, inspection))},
    ],
  }));
}

function leftOutOf({fittable}: Examination, duration: number): Span[] {
  return fittable ? remainder({from: 0, to: duration}, merged(fittable, RESOLUTION * duration)) : [];
}

export function pathChart({source, time, map, columns: [x, y]}: Pose, unit?: string): Chart {
  if (map) return scanChart(source, map, {time, x, y});
  return {
    title: 'Path',
    description: `From ${source}, seen from above.`,
    ...fromAbove(unit),
    height: 220,
    layers: [{mark: 'line', x, y, width: 1, colour: MEASURED}],
  };
}

/** For a bag in which the signals could not be chosen: the candidates, on the recorder's clock. */
export function topicCharts({topics, contents}: Examination): TimeChart[] {
  const drawable = topics.filter(({kind, received}) => kind in TOPIC_COLUMNS && received.length > 1);
  return drawable.slice(0, MOST_TOPICS).map(({name, type, kind, received, columns}) => {
    const rows = [...received.keys()].sort((first, second) => received[first] - received[second]);
    return {
      title: name,
      note: type,
      time: rows.map(row => received[row] - (contents?.start ?? 0)),
      lines: TOPIC_COLUMNS[kind].map((label, column) => ({
        name: label,
        colour: PALETTE[column],
        width: 1,
        values: picked(columns[column], rows),
      })),
    };
  });
}

export function logTimeline(examination: Examination, {manoeuvres, duration}: Inspection): Chart {
  const description = 'A fit leaves out faults, and the times when the car is parked, slow or reversing.';
  const driven = MANOEUVRES.map((name, index): Bars => {
    const segments = manoeuvres.filter(({manoeuvre}) => manoeuvre === name);
    return {name, colour: PALETTE[index], spans: [segments]};
  });
  const bars = [
    ...driven,
    {name: 'Used', colour: COLOURS.grey, spans: [[], examination.fittable ?? []]},
    {name: 'Left out', colour: RULE, spans: [[], leftOutOf(examination, duration)]},
  ];
  return timelineChart(description, duration, ['Manoeuvre', 'In a fit'], bars);
}
