import {type BenchReadings, flagName, READINGS} from '../domain/bench-readings.js';
import {type Bench, unusedReadings} from '../domain/bench.js';
import {MANOEUVRES} from '../domain/manoeuvre.js';
import {parameter} from '../domain/parameters.js';
import {BENCH_NAMES, type Session, type SessionLog, type SignalHints} from '../domain/session.js';
import {DIFFERENTIALS, LAYOUTS} from '../domain/vehicle.js';
import {yamlNumber, yamlText} from './yaml-text.js';

export interface CarNames
  extends Pick<Session['car'], 'name' | 'surface' | 'compound'>, Pick<Session, 'layout' | 'differential'> {
  contributor?: string;
}

/** A log, by its path from the session file, with what was seen in it. */
export interface ListedLog extends SessionLog {
  remarks: string[];
}

export interface SessionDraft extends CarNames {
  bench: Bench;
  /** What was read off the tools. */
  readings: BenchReadings;
  /** Who recorded the logs. */
  source?: string;
  hints: SignalHints;
  manoeuvres: ListedLog[];
  validation: ListedLog[];
}

const COMMENT_COLUMN = 28;

/** A line break in a user's text would end the comment. */
const comment = (text: string): string => `# ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}`;

function line(key: string, value: string | number | undefined, remark: string): string {
  const text = value === undefined ? '' : yamlText(value).trimEnd();
  return `${`${key}: ${text}`.padEnd(COMMENT_COLUMN)} ${comment(remark)}`;
}

const rounded = (value: number | undefined, digits: number): number | undefined =>
  value && Number(value.toPrecision(digits));

function benchLines({bench, readings}: SessionDraft): string[] {
  const values = BENCH_NAMES.map(name => {
    const {meaning, unit} = parameter(name);
    return line(`    ${name}`, rounded(bench[name]?.value, 5), `${unit}. ${meaning}`);
  });
  const stddevs = BENCH_NAMES.flatMap(name => {
    const {stddev, from = []} = bench[name] ?? {};
    const origin = from.length > 0 ? `From ${from.map(flagName).join(', ')}` : 'Given directly';
    return stddev === undefined ? [] : line(`    ${name}`, rounded(stddev, 2), origin);
  });
  const unused = unusedReadings(readings, bench);
  const taken = [...new Set([...Object.values(bench).flatMap(({from}) => from), ...unused])].map(
    name =>
      `  #   ${flagName(name)} ${readings[name]} ${READINGS[name].unit}`.trimEnd() +
      (unused.includes(name) ? ', not used' : ''),
  );
  return [
    '  # If one is blank, the value of a stock F1TENTH chassis is used and labelled provisional. mass, lf and lr matter most.',
    '  bench:',
    ...values,
    "  # One standard deviation of each, which goes into the fit's error bars. If one is blank, the error of a ruler or kitchen scale is assumed.",
    '  bench_stddev:',
    ...stddevs,
    ...(taken.length > 0 ? ['  # The readings:', ...taken] : []),
  ];
}

function logLines({path, role, trim, exclude = [], remarks}: ListedLog): string[] {
  const pair = ({from, to}: {from: number; to: number}): string =>
    `[${yamlNumber(from)}, ${yamlNumber(Math.min(to, 1e6))}]`;
  return [
    `  - bag: ${yamlText(path).trimEnd()}`,
    ...(role ? [`    role: ${role}`] : []),
    ...(trim ? [`    trim: ${pair(trim)}`] : []),
    ...(exclude.length > 0 ? [`    exclude: [${exclude.map(pair).join(', ')}]`] : []),
    ...remarks.map(remark => `    ${comment(remark)}`),
  ];
}

const HINT_EXAMPLES: Record<string, string> = {
  topics: '{pose: /pf/pose/odom, imu: /sensors/imu/raw, wheels: /sensors/core, drive: /drive}',
  namespace: '/car1   # one car of several in a bag',
  columns: '{time: t, x: px, y: py, yaw: heading, yaw_rate: gyro_z, speed: v, steer: command}   # for a CSV',
  rate: '100   # rows per second, for a CSV that has no time',
  mounts: '{pose: {x: 0.27, y: 0}, imu: {x: 0.1, y: 0}}   # metres from the middle of the rear axle',
  scans: 'false   # do not use the laser scans to measure motion',
  steering: '{gain: 0.4}   # radians for one unit of a command that is not an angle',
};

function hintLines(hints: SignalHints): string[] {
  return Object.entries(HINT_EXAMPLES).map(([key, example]) => {
    const given = hints[key as keyof SignalHints];
    const isGiven =
      given === false || typeof given === 'number' || Object.values(given ?? {}).some(value => value !== undefined);
    return isGiven ? yamlText({[key]: given}).trimEnd() : `# ${key}: ${example}`;
  });
}

/** A session file that explains itself, with blanks for what is not yet known. */
export function sessionText(draft: SessionDraft): string {
  return [
    '# A slipx-id session. Run it with `slipx-id fit FILE`. SI units. Any key may stay blank.',
    '',
    'car:',
    line('  name', draft.name, 'Names the car directory and its registry entry'),
    line('  surface', draft.surface, 'The floor: asphalt, carpet, …'),
    line('  compound', draft.compound, 'The tyres: rubber, sponge, …'),
    ...benchLines(draft),
    '',
    '# Used as given, and not fitted. Servo, motor and battery values, such as steer_max or current_max, go here too.',
    'fixed:',
    line('  layout', draft.layout, LAYOUTS.join(', ')),
    line('  differential', draft.differential, `${DIFFERENTIALS.join(', ')}. If blank, the fit tries each`),
    '',
    '# The logs to fit, by their paths from this file. All keys but bag are optional.',
    `#   - bag: run.mcap`,
    `#     role: skidpad         # ${MANOEUVRES.join(', ')}`,
    '#     ballast_mass: 0.5     # kg, fixed over the centre of gravity',
    '#     trim: [5, 60]         # the seconds to use',
    '#     exclude: [[20, 24]]   # and those to leave out',
    'manoeuvres:',
    ...draft.manoeuvres.flatMap(logLines),
    '',
    '# Logs that are not fitted, and are used to check the result. The registry needs one.',
    'validation:',
    ...draft.validation.flatMap(logLines),
    '',
    '# Signals are found by type and content. Use these keys when that is not enough.',
    ...hintLines(draft.hints),
    '',
    'provenance:',
    line('  contributor', draft.contributor, 'Your team, or you. The registry needs it'),
    line('  source', draft.source, 'Who recorded the logs, and where'),
    line('  vehicle', undefined, 'Chassis, motor and tyres, in words'),
    line('  date', undefined, 'The day of the driving, as year-month-day. If blank, the day of the fit'),
    '',
    line('output', 'fitted_car', 'The car directory that the fit writes'),
    '',
  ].join('\n');
}
