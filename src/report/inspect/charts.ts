import {scanChart} from '../chart/scan-chart.js';
import {MANOEUVRES} from '../../domain/manoeuvre.js';
import type {Span} from '../../domain/series.js';
import type {Examination} from '../../recording/examine.js';
import type {Inspection} from '../../recording/inspection.js';
import type {Pose, Track} from '../../recording/signals.js';
import {merged} from '../../signal/spans.js';
import {silences} from '../../recording/repair/dropouts.js';
import {type Chart, COLOURS, type Layer, MEASURED, PALETTE} from '../toolkit.js';

const MOST_TOPICS = 12;
/** A span is drawn at least this wide, as a share of the time axis. */
const NARROWEST = 1 / 400;
const CORNERS = ['FL', 'FR', 'RL', 'RR'];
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

function visible(spans: readonly Span[], duration: number): {x: [number, number]}[] {
  const least = NARROWEST * duration;
  return merged(spans, least).map(({from, to}) => ({x: [from, Math.max(to, from + least)]}));
}

/** Broken where the log is silent, so that a gap is not drawn as data. */
function lineOf(track: Track, column: number, duration: number, name?: string): Layer {
  const breaks = new Set(silences(track, duration).map(({to}) => to));
  const [x, y]: number[][] = [[], []];
  track.time.forEach((time, row) => {
    if (breaks.has(time)) {
      x.push(time);
      y.push(NaN);
    }
    x.push(time);
    y.push(track.columns[column][row]);
  });
  return {mark: 'line', name, width: 1, x, y, ...(name === undefined && {colour: MEASURED})};
}

function overTime(
  title: string,
  description: string,
  unit: string | undefined,
  duration: number,
  layers: Chart['layers'],
): Chart {
  const x = {title: 'Time', unit: 's', ...(duration > 0 && {domain: [0, duration] as const})};
  return {title, description, x, y: {title: 'As logged', unit}, height: 130, layers};
}

export function signalCharts({logged}: Examination, {signals, findings, duration}: Inspection): Chart[] {
  if (!logged) return [];
  const unitOf = (role: string): string | undefined => signals.find(({signal}) => signal === role)?.unit;
  const chart = (title: string, track: Track | undefined, unit?: string, layers?: Layer[]): Chart[] => {
    if (!track) return [];
    const spans = findings.flatMap(({message, spans = []}) => (message.includes(track.source) ? spans : []));
    const shade: Layer | false = spans.length > 0 && {
      mark: 'boxes',
      name: 'Finding',
      colour: COLOURS.vermilion,
      boxes: visible(spans, duration),
    };
    return [
      overTime(title, `From ${track.source}.`, unit, duration, [...(layers ?? [lineOf(track, 0, duration)]), shade]),
    ];
  };
  const named = (track: Track | undefined, names: string): Layer[] | undefined =>
    track && [...names].map((name, column) => lineOf(track, column, duration, name));
  const {wheels, gyro, accel, pose} = logged;
  const encoders =
    wheels?.kind === 'encoders' ? wheels.tracks.map((track, i) => lineOf(track, 0, duration, CORNERS[i])) : undefined;
  const [length, angle] = unitOf('pose')?.split(', ') ?? [];
  return [
    ...chart('Steering command', logged.steer, unitOf('steering')),
    ...chart('Turn command', logged.turnCommand),
    ...chart('Servo position', logged.servo),
    ...chart('Speed command', logged.speedCommand, 'm/s'),
    ...chart('Acceleration command', logged.accelCommand, 'm/s²'),
    ...chart('Wheel speed', wheels?.tracks[0], unitOf('wheel_speed'), encoders),
    ...chart('Motor current', logged.motorCurrent, 'A'),
    ...chart('Pack voltage', logged.packVoltage, 'V'),
    ...chart('Gyro', gyro, unitOf('gyro'), gyro?.columns.length === 3 ? named(gyro, 'xyz') : undefined),
    ...chart('Accelerometer', accel, unitOf('accelerometer'), named(accel, accel?.axes ?? '')),
    ...chart('Position', pose, length, named(pose, 'xy')),
    ...chart('Heading', pose, angle, pose && [lineOf(pose, 2, duration)]),
    ...(pose ? [pathChart(pose, length)] : []),
  ];
}

function pathChart({source, time, map, columns: [x, y]}: Pose, unit?: string): Chart {
  if (map) return scanChart(source, map, {time, x, y});
  return {
    title: 'Path',
    description: `From ${source}, seen from above.`,
    x: {title: 'x', unit},
    y: {title: 'y', unit},
    equalScale: true,
    height: 220,
    layers: [{mark: 'line', x, y, width: 1, colour: MEASURED}],
  };
}

/** For a bag in which the signals could not be chosen: the candidates, on the recorder's clock. */
export function topicCharts({topics, contents}: Examination, duration: number): Chart[] {
  const drawable = topics.filter(({kind, received}) => kind in TOPIC_COLUMNS && received.length > 1);
  return drawable.slice(0, MOST_TOPICS).map(({name, type, kind, received, columns}) => {
    const x = received.map(time => time - (contents?.start ?? 0));
    const lines = TOPIC_COLUMNS[kind].map((label, c): Layer => ({
      mark: 'line',
      name: label,
      width: 1,
      x,
      y: columns[c],
    }));
    return overTime(name, type, undefined, duration, lines);
  });
}

export function timelineChart({manoeuvres, excluded, duration, log}: Inspection): Chart {
  const bars = (name: string, colour: string, spans: Span[]): Layer | false =>
    spans.length > 0 && {
      mark: 'boxes',
      name,
      colour,
      opacity: 1,
      boxes: visible(spans, duration).map(box => ({...box, y: [-0.3, 0.3]})),
    };
  return {
    title: 'Timeline',
    description: 'The manoeuvres found, and what a fit would leave out.',
    x: {title: 'Time', unit: 's', domain: [0, duration]},
    y: {title: '', categories: [log]},
    wide: true,
    height: 48,
    layers: [
      ...MANOEUVRES.map((name, i) =>
        bars(
          name,
          PALETTE[i],
          manoeuvres.filter(({manoeuvre}) => manoeuvre === name),
        ),
      ),
      bars('excluded', COLOURS.grey, excluded),
    ],
  };
}
