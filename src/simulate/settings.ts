import {type ParameterGroup, PARAMETERS, type Values} from '../domain/parameters.js';
import {entriesOf, mapRecord} from '../domain/records.js';
import {Refusal} from '../domain/refusal.js';
import {DIFFERENTIALS, GRAVITY, LAYOUTS, type Vehicle} from '../domain/vehicle.js';
import {DEGREE} from '../signal/planar.js';
import {clamp} from '../signal/statistics.js';
import {didYouMean, matchWord} from '../text/words.js';
import {type Errors, EXACT, PROMPT, type Timing} from './sensor.js';

/** All that a simulation depends on, by dotted names such as `imu.rate` or `car.mu_y0`. SI units. */
export type Settings = Readonly<Record<string, number | string>>;
/** The block `car`. */
export type CarSettings = Values & Pick<Vehicle, 'layout' | 'differential' | 'v_eps'> & {spin_mass: number};

type Range = readonly [number, number];
interface Setting {
  /** Absent for a rear tyre's value, which follows the front's. */
  stock?: number | string;
  allowed: Range | {choices: readonly string[]};
  whole?: boolean;
}
type Entry = [name: string, Setting];

const STOCK_SERVO = {gain: -1.2135, offset: 0.5304, least: 0.15, most: 0.85};
/** As a limit on the steering command. */
export const UNLIMITED = 1e6;

// prettier-ignore
const TIMING_RANGES: Record<keyof Timing, Range> = {
  rate: [0, 1000], phase: [0, 1], publish_rate: [0, 1000], low_pass: [0, 1000], delay: [-0.5, 1], jitter: [0, 1], dropout: [0, 1],
};
// prettier-ignore
const ERROR_RANGES: Record<keyof Errors, Range> = {
  noise: [0, 100], shake: [0, 100], wander: [0, 100], wander_seconds: [0.001, 1000], walk: [0, 100], bias: [-100, 100],
  scale: [-10, 10], quantum: [0, 100],
};

const SENSORS: Record<string, Timing> = {
  imu: {...PROMPT, rate: 50, phase: 0.2, low_pass: 60, delay: 0.002, jitter: 0.0005},
  wheels: {...PROMPT, rate: 50, phase: 0.3, delay: 0.003, jitter: 0.0005},
  pose: {...PROMPT, rate: 40, phase: 0.4, delay: 0.05, jitter: 0.001},
  encoder: {...PROMPT, rate: 0},
};

const ACCELEROMETER: Errors = {...EXACT, noise: 0.0015 * GRAVITY, shake: 0.027 * GRAVITY};
const CHANNELS: Record<string, Errors> = {
  gyro: {...EXACT, noise: 0.07 * DEGREE, shake: 0.6 * DEGREE, bias: -0.13 * DEGREE, scale: 1.005},
  accel_x: {...ACCELEROMETER, bias: 0.16, scale: 1.01},
  accel_y: {...ACCELEROMETER, bias: 0.05, scale: 1.02},
  wheels: {...EXACT, noise: 0.015},
  current: {...EXACT, noise: 0.35, quantum: 0.01},
  position: {...EXACT, noise: 0.006, wander: 0.015, wander_seconds: 1.5},
  heading: {...EXACT, noise: 0.0025, wander: 0.005, wander_seconds: 1.5},
};

/** A stock car is never quite what its driver's settings assume. */
const STOCK_CALIBRATION: Settings = {steer_gain: 1.05, steer_offset: -0.004, erpm_gain: 4800};
const CAR_GROUPS: ParameterGroup[] = ['tyre', 'resistance', 'servo', 'motor', 'calibration', 'bench', 'setting'];

const servoCommand = (position: number): number => (position - STOCK_SERVO.offset) / STOCK_SERVO.gain;
const number = (stock: number, low: number, high: number): Setting => ({stock, allowed: [low, high]});

function blocks<Key extends string>(parts: Record<string, Record<Key, number>>, ranges: Record<Key, Range>): Entry[] {
  return Object.entries(parts).flatMap(([part, stock]) =>
    entriesOf(ranges).map(([key, allowed]): Entry => [`${part}.${key}`, {stock: stock[key], allowed}]),
  );
}

const TABLE: ReadonlyMap<string, Setting> = new Map([
  // A stock car reports ERPM, and has no speed whose scale could be set.
  ...PARAMETERS.filter(({name, group}) => CAR_GROUPS.includes(group) && name !== 'speed_scale').map(
    ({name, typical, bounds}): Entry => [
      `car.${name}`,
      {stock: name.endsWith('_rear') ? undefined : (STOCK_CALIBRATION[name] ?? typical), allowed: bounds},
    ],
  ),
  ...blocks(SENSORS, TIMING_RANGES),
  ...blocks(CHANNELS, ERROR_RANGES),
  ...Object.entries<Setting>({
    'car.layout': {stock: '4WD', allowed: {choices: LAYOUTS}},
    'car.differential': {stock: 'open', allowed: {choices: DIFFERENTIALS}},
    'car.v_eps': number(0.5, 0.01, 5),
    'car.spin_mass': number(0.3, 0, 5),
    'imu.x': number(0.12, -1, 1),
    'imu.y': number(0.02, -1, 1),
    'imu.yaw': number(0, -7, 7),
    'imu.units': {stock: 'vesc', allowed: {choices: ['vesc', 'si']}},
    'pose.x': number(0.27, -1, 1),
    'pose.y': number(0, -1, 1),
    'pose.yaw': number(0, -7, 7),
    'pose.tracker': number(0, 0, 1),
    'pose.blend': number(0, 0, 5),
    'floor.slope_x': number(0, -0.2, 0.2),
    'floor.slope_y': number(0, -0.2, 0.2),
    'encoder.counts': number(120, 1, 1e6),
    'encoder.radius': number(0.052, 0.001, 1),
    'encoder.wheels': {stock: 15, allowed: [1, 15], whole: true},
    'servo.gain': number(STOCK_SERVO.gain, -100, 100),
    'servo.offset': number(STOCK_SERVO.offset, -10, 10),
    'servo.command_min': number(servoCommand(STOCK_SERVO.most), -UNLIMITED, 0),
    'servo.command_max': number(servoCommand(STOCK_SERVO.least), 0, UNLIMITED),
    'drive.rate': number(40, 5, 1000),
    'drive.erpm_gain': number(4614, 100, 100_000),
    'drive.proportional': number(6, 0.1, 20),
    'drive.integral': number(4, 0, 50),
    'drive.ramp': number(0, 0, 100),
    'drive.speed_max': number(40, 0.1, 40),
    'drive.control': {stock: 'speed', allowed: {choices: ['speed', 'open-loop']}},
    'manoeuvre.size': number(1, 0.1, 10),
    'manoeuvre.pace': number(1, 0.1, 3),
    // The stock driver clips the motor's speed at about this.
    'manoeuvre.top_speed': number(5, 0.5, 20),
    'manoeuvre.repeats': {stock: 1, allowed: [1, 30], whole: true},
  }),
]);

export const STOCK_SETTINGS: Settings = mapRecord(Object.fromEntries(TABLE), ({stock}) => stock);

/** `accel.noise` sets both axes. */
function namesFor(typed: string): string[] {
  const known = [...TABLE.keys()];
  const spellings = /^accel\./i.test(typed) ? ['_x.', '_y.'].map(axis => typed.replace('.', axis)) : [typed];
  return spellings.map(spelling => {
    const name = matchWord(spelling, known);
    if (name) return name;
    const remedy = didYouMean(spelling, known, 'slipx-id simulate --settings lists them all.');
    throw new Refusal('unknown-setting', `There is no setting called "${typed}".`, remedy);
  });
}

export function allowedText(name: string): string {
  const {allowed, whole} = TABLE.get(name)!;
  if ('choices' in allowed) return allowed.choices.join(' or ');
  return `${whole ? 'a whole number from ' : ''}${allowed[0]} to ${allowed[1]}`;
}

function checked(name: string, given: number | string): number | string {
  const {allowed, whole} = TABLE.get(name)!;
  if ('choices' in allowed) {
    const choice = matchWord(String(given), allowed.choices);
    if (choice) return choice;
  } else {
    const value = String(given).trim() === '' ? NaN : Number(given);
    if (value >= allowed[0] && value <= allowed[1] && (!whole || Number.isInteger(value))) return value;
  }
  const problem = `${name} is "${given}", but it must be ${allowedText(name)}.`;
  throw new Refusal('bad-setting', problem, 'Settings are in SI units: metres, seconds, radians, kilograms.');
}

/** Settings as a user typed them, spelt as the table spells them and held to its ranges. */
export function checkSettings(typed: Settings): Settings {
  return Object.fromEntries(
    Object.entries(typed).flatMap(([key, value]) => namesFor(key.trim()).map(name => [name, checked(name, value)])),
  );
}

/** Brings a drawn number into the setting's range. */
export function nearestAllowed(typed: string, value: number): number {
  const {allowed, whole} = TABLE.get(namesFor(typed)[0])!;
  return 'choices' in allowed ? value : clamp(whole ? Math.round(value) : value, ...allowed);
}

/** The settings under one prefix, without it. */
export function block<T = Record<string, number>>(settings: Settings, prefix: string): T {
  const entries = Object.entries(settings).filter(([name]) => name.startsWith(`${prefix}.`));
  return Object.fromEntries(entries.map(([name, value]) => [name.slice(prefix.length + 1), value])) as T;
}

/** The inverse of `block`. A value that is undefined is left out, so that it hides no other. */
export function dotted(parts: Record<string, object | undefined>): Settings {
  const entries = Object.entries(parts).flatMap(([prefix, values = {}]) =>
    Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]),
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
