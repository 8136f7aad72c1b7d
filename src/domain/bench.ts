import {
  HOUSEHOLD_TOOLS,
  READINGS,
  READING_NAMES,
  type BenchReading,
  type ReadingName,
  type BenchReadings,
  type Tool,
  flagName,
} from './bench-readings.js';
import {type Measured, significant} from './estimate.js';
import {householdStddev, parameter} from './parameters.js';
import {Refusal} from './refusal.js';
import {BENCH_NAMES, type BenchName} from './session.js';
import {oversizes} from './vehicle-values.js';
import {GRAVITY} from './vehicle.js';

export interface BenchValue extends Measured {
  stddev: number;
  /** The readings that it was worked out from. */
  from: ReadingName[];
}

export type Bench = Partial<Record<BenchName, BenchValue>>;
export type ToolStddevs = Partial<Record<Tool, number>>;

type All = Record<ReadingName, number>;

/** Allowances for what no reading shows: the suspension shifting in the tilt, and sway and drag on the pendulum. */
const TILT_ALLOWANCE = 0.002;
const PENDULUM_ALLOWANCE_SHARE = 0.03;
/** A scale and the sum of its two axle weights should agree to this share. */
const SAME_WITHIN_SHARE = 0.03;

/** NaN stands for a reading that was not taken, and spreads to all that needs it. */
const either = (first: number, second: number): number => (Number.isNaN(first) ? second : first);
const massOf = (r: All): number => either(r.mass, r.front_axle + r.rear_axle);
const wheelbaseOf = (r: All): number => either(r.wheelbase, r.lf + r.lr);
const frontOf = (r: All): number => either(r.front_axle, r.mass - r.rear_axle);
const frontShareOf = (r: All): number => either(r.front_axle / (r.front_axle + r.rear_axle), frontOf(r) / r.mass);

/** Tilting moves the centre of gravity forwards by its height above the axles, times the tilt's tangent. */
function heightFromTilt(r: All): number {
  const wheelbase = wheelbaseOf(r);
  const shift = ((r.tilt_front_axle - frontOf(r)) / massOf(r)) * wheelbase;
  return r.wheel_diameter / 2 + shift / Math.tan(Math.asin(r.tilt_height / wheelbase));
}

function inertiaFromPendulum(r: All): number {
  const period = r.swing_time / r.swings;
  return (massOf(r) * GRAVITY * (r.string_spacing * period) ** 2) / (16 * Math.PI ** 2 * r.string_length);
}

const FORMULAS: Partial<Record<BenchName, (r: All) => number>> = {
  mass: massOf,
  lf: r => either(r.wheelbase - r.lr, r.wheelbase * (1 - frontShareOf(r))),
  lr: r => either(r.wheelbase - r.lf, r.wheelbase * frontShareOf(r)),
  h_cog: heightFromTilt,
  wheel_radius: r => r.wheel_diameter / 2,
  izz: inertiaFromPendulum,
};

/** Readings that are of no use without the rest of their test. */
const TESTS: {gives: BenchName; readings: ReadingName[]; needs: string}[] = [
  {gives: 'lf', readings: ['wheelbase', 'front_axle', 'rear_axle'], needs: '--wheelbase, --front-axle and --rear-axle'},
  {
    gives: 'h_cog',
    readings: ['tilt_height', 'tilt_front_axle'],
    needs: '--tilt-height, --tilt-front-axle, --wheelbase, --wheel-diameter, --front-axle and --rear-axle',
  },
  {
    gives: 'izz',
    readings: ['string_length', 'string_spacing', 'swings', 'swing_time'],
    needs: '--string-length, --string-spacing, --swings, --swing-time and the mass',
  },
];

function stddevOf(name: ReadingName, value: number, tools: ToolStddevs): number {
  const {tool}: BenchReading = READINGS[name];
  if (tool) return tools[tool] ?? HOUSEHOLD_TOOLS[tool].stddev;
  if (name === 'swings') return 0;
  const byTool = {kg: tools.scale, m: name === 'h_cog' ? undefined : tools.ruler}[READINGS[name].unit];
  return byTool ?? householdStddev(name as BenchName, value);
}

/** First-order propagation. The readings are independent, so one that is used twice is still counted rightly. */
function worked(name: BenchName, all: All, tools: ToolStddevs): BenchValue | undefined {
  const isGiven = name in all && !Number.isNaN(all[name as ReadingName]);
  const formula = isGiven ? (r: All): number => r[name as ReadingName] : FORMULAS[name];
  const value = formula?.(all) ?? NaN;
  if (!formula || Number.isNaN(value)) return undefined;
  const step = 1e-7;
  const slopes = READING_NAMES.map(reading => (formula({...all, [reading]: all[reading] - step}) - value) / step);
  const from = READING_NAMES.filter((_, i) => slopes[i] !== 0);
  const parts = from.map(reading => slopes[READING_NAMES.indexOf(reading)] * stddevOf(reading, all[reading], tools));
  const allowances: Record<string, number> = {h_cog: TILT_ALLOWANCE, izz: PENDULUM_ALLOWANCE_SHARE * value};
  const stddev = Math.hypot(...parts, isGiven ? 0 : (allowances[name] ?? 0));
  return {label: 'measured', value, stddev, unit: parameter(name).unit, from: isGiven ? [] : from};
}

const impossible = (problem: string, remedy: string): Refusal => new Refusal('bench-reading', problem, remedy);

/** Comparisons with NaN are false, so what was not measured contradicts nothing. */
function requireConsistent(r: All): void {
  const sums = [
    ['The axle weights', r.front_axle + r.rear_axle, 'mass', r.mass, 'kg'],
    ['lf and lr', r.lf + r.lr, 'wheelbase', r.wheelbase, 'm'],
  ] as const;
  for (const [parts, sum, whole, value, unit] of sums) {
    if (Math.abs(sum - value) > SAME_WITHIN_SHARE * value)
      throw impossible(
        `${parts} add up to ${significant(sum)} ${unit}, but the ${whole} is ${value} ${unit}.`,
        'Measure them again.',
      );
  }
  const tilt = `The tilt height of ${r.tilt_height} m must be less than the wheelbase of ${significant(wheelbaseOf(r))} m`;
  const [oversize] = r.tilt_height >= wheelbaseOf(r) ? [tilt] : oversizes(wheelbaseOf(r), r);
  if (oversize) throw impossible(`${oversize}.`, 'Measure both again.');
}

/** The bench values that the readings give, each with its error. Readings that cannot all be right are refused. */
export function benchFromReadings(readings: BenchReadings, tools: ToolStddevs = {}): Bench {
  const all = Object.fromEntries(READING_NAMES.map(name => [name, readings[name] ?? NaN])) as All;
  requireConsistent(all);
  const bench: Bench = {};
  for (const name of BENCH_NAMES) {
    const result = worked(name, all, tools);
    if (!result) continue;
    const {bounds, unit} = parameter(name);
    if (result.value < bounds[0] || result.value > bounds[1]) {
      const problem = `The readings give ${name} = ${significant(result.value)} ${unit}, outside ${bounds.join(' to ')} ${unit}.`;
      throw impossible(problem, `Check ${result.from.map(flagName).join(', ')}.`);
    }
    bench[name] = result;
  }
  return bench;
}

/** A reading that no value came from would be lost without a word. */
export function requireWholeTests(readings: BenchReadings, bench: Bench): void {
  for (const {gives, readings: own, needs} of TESTS) {
    const taken = own.filter(name => readings[name] !== undefined).map(name => `--${flagName(name)}`);
    if (taken.length === 0) continue;
    if (!bench[gives])
      throw impossible(`${gives} cannot be calculated from only ${taken.join(' and ')}.`, `It needs ${needs}.`);
    if (gives !== 'lf' && bench[gives].from.length === 0)
      throw impossible(
        `Both --${flagName(gives)} and ${taken[0]} are given.`,
        'Give either the value or the readings of its test, not both.',
      );
  }
}

/** The readings that no value came from, since the rest of their test is missing. */
export function unusedReadings(readings: BenchReadings, bench: Bench): ReadingName[] {
  const used = Object.entries(bench).flatMap(([name, {from}]) => [name, ...from]);
  return (Object.keys(readings) as ReadingName[]).filter(name => readings[name] !== undefined && !used.includes(name));
}
