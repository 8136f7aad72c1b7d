import {formatEstimate, significant} from '../../domain/estimate.js';
import type {ManoeuvreName} from '../../domain/manoeuvre.js';
import {sumOf} from '../../signal/statistics.js';
import {type Footprint, type Space, startsOf} from '../../simulate/footprint.js';
import type {RunLayout} from '../../simulate/layout.js';
import type {Forecast, Plan} from '../../simulate/plan.js';
import {durationOf, type Schedule} from '../../simulate/schedule.js';
import {listed} from '../../domain/list.js';
import {DEGREES, unitText} from '../format.js';

/** A command's range over a run, and the values that it is held at. */
export interface Levels {
  min: number;
  max: number;
  held: number[];
  /** Where it grows evenly for longer than it is ever held. */
  ramp?: {from: number; to: number; seconds: number};
}

export interface RunSummary {
  name: string;
  repeat: number;
  seconds: number;
  steer: Levels;
  speed: Levels;
  start: Footprint['start'];
  /** One for each time that it is driven. */
  starts: Footprint['start'][];
  needs: Space;
  may_spin: boolean;
  /** Absent where somebody steers. */
  bag?: string;
  /** m/s², in the hardest bend of a steered run. */
  cornering?: number;
  csv: string;
}

interface TaskSummary {
  name: string;
  manoeuvre: ManoeuvreName;
  ballast_mass: number;
  /** The values that it is driven for. */
  parameters: string[];
  needs: Space;
}

/** `plan.json`. */
export interface PlanSummary
  extends Pick<Plan, 'space' | 'margins' | 'rehearsals'>, Pick<Plan['car'], 'label' | 'simulated' | 'basis'> {
  car: string;
  /** The lateral friction that the speeds are for. */
  grip: number;
  logs: (TaskSummary & {size: number; steered: boolean; runs: RunSummary[]})[];
  skipped: (TaskSummary & {why: 'no-room' | 'no-gain'; message: string})[];
  /** From simulated fits. */
  expected: Forecast[];
}

const HELD_SECONDS = 0.25;

export const runFile = (task: string, run: string, extension: string): string => `runs/${task}-${run}.${extension}`;
export const spaceText = ({length, width}: Space): string => `${length} × ${width} m`;

const roundedUp = ({length, width}: Space): Space => ({
  length: Math.ceil(10 * length) / 10,
  width: Math.ceil(10 * width) / 10,
});

const round = (value: number): number => Number(value.toFixed(3));

/** A steering map bends a ramp a little. A change of slope by more than this share is the next step. */
const SAME_SLOPE = 0.2;

function rampOf(values: readonly number[], rate: number): Levels['ramp'] {
  const slope = (row: number): number => values[row + 1] - values[row];
  const starts = [...values.keys()].filter(
    row => !(Math.abs(slope(row) - slope(row - 1)) <= SAME_SLOPE * Math.abs(slope(row))),
  );
  const [longest] = starts
    .slice(1)
    .map((end, index) => ({from: values[starts[index]], to: values[end], seconds: (end - starts[index]) / rate}))
    .filter(({from, to}) => Math.abs(to) >= Math.abs(from))
    .sort((first, second) => second.seconds - first.seconds);
  return longest && longest.from !== longest.to
    ? {from: round(longest.from), to: round(longest.to), seconds: longest.seconds}
    : undefined;
}

/** While the car moves. */
function levelsOf({points, rate}: Schedule, command: 'steer' | 'speed'): Levels {
  const span = Math.ceil(HELD_SECONDS * rate) - 1;
  const sent = points.filter(({speed}) => speed !== 0).flatMap(point => point[command] ?? []);
  const held = sent.filter((value, i) => i >= span && sent.slice(i - span, i).every(before => before === value));
  const distinct = [...new Set(held.map(round))].sort((a, b) => a - b);
  return {min: round(Math.min(...sent)), max: round(Math.max(...sent)), held: distinct, ramp: rampOf(sent, rate)};
}

function runSummary(
  {name: task, steered}: Plan['tasks'][number],
  {name, repeat, schedule, footprint, cornering}: RunLayout['runs'][number],
  space: Space,
): RunSummary {
  const starts = startsOf(footprint, repeat, space).map(({x, y, heading}) => ({
    x: Number(x.toFixed(2)),
    y: Number(y.toFixed(2)),
    heading,
  }));
  return {
    name,
    repeat,
    seconds: durationOf(schedule),
    steer: levelsOf(schedule, 'steer'),
    speed: levelsOf(schedule, 'speed'),
    start: starts[0],
    starts,
    cornering,
    needs: roundedUp(footprint.needs),
    may_spin: footprint.maySpin,
    bag: steered ? undefined : runFile(task, name, 'mcap'),
    csv: runFile(task, name, 'csv'),
  };
}

export function summarisePlan({car, rig, space, margins, tasks, skipped, rehearsals, forecasts}: Plan): PlanSummary {
  const common = ({name, manoeuvre, ballastMass, wanted, needs}: Plan['tasks'][number]): TaskSummary => ({
    name,
    manoeuvre,
    ballast_mass: ballastMass,
    parameters: wanted,
    needs: roundedUp(needs),
  });
  const message = ({name, fits, needs, wanted}: Plan['skipped'][number]): string =>
    fits
      ? `${name} is left out: in a simulation of this space, it did not improve ${listed(wanted)}.`
      : `${name} does not fit: at its smallest it needs ${spaceText(roundedUp(needs))}.`;
  return {
    car: car.name,
    label: car.label,
    simulated: car.simulated,
    basis: car.basis,
    space,
    grip: Number(rig.settings['car.mu_y0']),
    margins,
    logs: tasks.map(task => ({
      ...common(task),
      size: task.size,
      steered: task.steered ?? false,
      runs: task.runs.map(run => runSummary(task, run, space)),
    })),
    skipped: skipped.map(task => ({...common(task), why: task.fits ? 'no-gain' : 'no-room', message: message(task)})),
    rehearsals,
    expected: forecasts,
  };
}

const rampText = ({from, to, seconds}: NonNullable<Levels['ramp']>, decimals: number): string =>
  `ramp from ${from.toFixed(decimals)} to ${to.toFixed(decimals)} in ${significant(seconds, 2)} s`;

export function steerText({steer: {min, max, held, ramp}, bag, cornering}: RunSummary): string {
  if (!bag) return cornering ? `you steer, at up to ${cornering.toFixed(1)} m/s²` : 'you steer straight';
  if (ramp) return rampText(ramp, 2);
  const onlySteps = held.length > 2 || min === max;
  return onlySteps && held[0] === min && held.at(-1) === max ? held.join(', ') : `${min} to ${max}`;
}

export function speedText({speed: {max, held, ramp}}: RunSummary): string {
  if (ramp) return rampText(ramp, 1);
  const stages = held.map(speed => speed.toFixed(1));
  return (held.at(-1) === max ? stages : [...stages, `up to ${max.toFixed(1)}`]).join(', ');
}

/** Metres from the corner that the diagram has at its origin, and the heading from its x axis. */
export function startText({x, y, heading}: Footprint['start']): string {
  return `(${x.toFixed(1)}, ${y.toFixed(1)}) m, facing ${(Math.round(heading * DEGREES) + 360) % 360}°`;
}

export function nowText({now}: Forecast): string {
  return now && now.label !== 'provisional' ? formatEstimate(now) : 'provisional';
}

export function expectedText({stddev, relative, unit}: Forecast): string {
  if (Number.isNaN(stddev)) return 'not identified';
  const bar = `± ${significant(stddev, 2)} ${unitText(unit)}`.trimEnd();
  return Number.isNaN(relative) ? bar : `${bar} (${significant(100 * relative, 2)}%)`;
}

/** The plan in one sentence. */
export function headline({logs, skipped, space}: PlanSummary): string {
  const runs = logs.flatMap(log => log.runs);
  const count = sumOf(runs, run => run.repeat);
  const seconds = sumOf(runs, run => run.repeat * run.seconds);
  if (logs.length > 0)
    return `In ${spaceText(space)}, drive ${listed(logs.map(({name}) => name))}: ${count} runs, ${Math.round(seconds)} s of driving.`;
  if (skipped.length === 0) return 'Every error bar is as small as you asked for, so there is nothing to drive.';
  return `Nothing that would improve the car fits in ${spaceText(space)}.`;
}
