// One window's residuals and normal equations, with the Jacobian by forward differences.
import type {Parameter, Values} from '../domain/parameters.js';
import {remembered} from '../domain/records.js';
import type {Plant} from '../plants/plant.js';
import type {PlantChoice} from '../plants/plants.js';
import {filtered} from '../sensors/filters.js';
import type {Sensor} from '../sensors/sensor.js';
import {SENSORS} from '../sensors/sensors.js';
import {tabulate} from '../signal/rough-statistics.js';
import {Signal} from '../signal/signals.js';
import {firstTrajectory, type SignalName, type Trajectory} from '../signal/trajectory.js';
import type {Columns, NormalEquations} from '../solver/equations.js';
import {type Locals, schurComplement} from '../solver/local-unknowns.js';
import {addInto} from '../solver/matrix.js';
import {valuesInLog} from './deviations.js';
import {type Noise, withNoise} from './noise.js';
import {project} from './projection.js';
import {parametersObserved, type Window} from './window.js';

/** One unknown moved by a small step, as the values that then differ. */
export interface Perturbation {
  changes: Values<string>;
  step: number;
}

/** One evaluation of a set of windows at one point. Plain data, so that it can be sent to a thread. */
export interface Job {
  plant: PlantChoice;
  values: Values<string>;
  /** Needed only where some are a log's deviations. */
  unknowns: readonly Parameter<string>[];
  noise: Noise;
  windows: {index: number; dt: number}[];
  /** One for each unknown, where the equations are wanted. */
  perturbations?: Perturbation[];
  /** Also return the plant's trajectory. */
  detailed?: boolean;
}

export interface WindowResult {
  /** Model minus measurement. */
  residuals: Float64Array;
  linearised?: {equations: NormalEquations; columns: Columns; locals: Locals};
  trajectory?: Trajectory<SignalName>;
  dt: number;
}

/** In prior stddevs, for a window's own unknowns. */
const LOCAL_STEP = 1e-4;

type Observation = Window['observations'][number];

const signals = new Float64Array(Signal.Count);

/** Writes a sensor's rows as one lane gives them. */
function read(
  observation: Observation,
  means: Float64Array,
  lane: number,
  lanes: number,
  values: Values<string>,
  into: Float64Array,
): void {
  const sensor: Sensor = SENSORS[observation.sensor];
  const {bins, first, measured, scale} = observation;
  const binCount = bins.edges.length - 1;
  const [low, high] = sensor.signals;
  const equation = sensor.equation(values, scale);
  const outputs = sensor.rows ? new Float64Array(binCount * sensor.outputs) : into;
  for (let bin = 0, at = lane; bin < binCount; bin++) {
    for (let signal = low; signal <= high; signal++, at += lanes) signals[signal] = means[at];
    equation(signals, outputs, sensor.rows ? bin * sensor.outputs : first + bin);
  }
  let row = first;
  sensor.rows?.(outputs, observation).forEach((parts, k) => {
    for (let i = 0; i < parts.length; i++) if (!Number.isNaN(measured[k][i])) into[row++] = parts[i];
  });
}

/** A rollout that was lost has no slope. */
function differenced(perturbed: Float64Array, base: Float64Array, step: number): Float64Array {
  for (let row = 0; row < base.length; row++) {
    const slope = (perturbed[row] - base[row]) / step;
    perturbed[row] = Number.isFinite(slope) ? slope : 0;
  }
  return perturbed;
}

/** Evaluates the windows of one job, keeping what they have in common. */
export function evaluator(job: Job, plant: Plant): (window: Window, dt: number) => WindowResult {
  const {unknowns, detailed = false} = job;
  const own = plant.windowParameters.map(({name, spread}) => ({
    changes: {[name]: LOCAL_STEP * spread},
    step: LOCAL_STEP,
  }));
  const perturbations = job.perturbations ? [...job.perturbations, ...own] : [];
  const shared = [job.values, ...perturbations.map(({changes}) => ({...job.values, ...changes}))];
  const byLog = new Map<number, Values<string>[]>();
  const setsIn = (log: number): Values<string>[] =>
    unknowns.some(({deviation}) => deviation?.log === log)
      ? shared.map(set => valuesInLog(set, unknowns, log))
      : shared;

  return (window, dt) => {
    const {observations, measured, start, log} = window;
    const sets = remembered(byLog, log, () => setsIn(log));
    const [values] = sets;
    const earliest = Math.min(0, ...observations.map(({sensor}) => values[SENSORS[sensor].latency]));
    const steps = Math.ceil((window.to - earliest - start) / dt) + 2;
    const rollouts = plant.rollout(window, sets, {steps, dt, detailed});
    const meansOf = ({sensor, bins}: Observation, set: Values<string>, lanes: number): Float64Array => {
      const {signals, filters = [], latency} = SENSORS[sensor];
      const seen = filtered(rollouts, filters, {signals, lanes, steps, dt}, set);
      return project(seen, signals, lanes, bins, {start: start + set[latency], dt, steps});
    };
    const lanes = Math.max(...rollouts.laneOf) + 1;
    const means = observations.map(observation => meansOf(observation, values, lanes));
    const readings = new Float64Array(measured.length);
    observations.forEach((observation, i) => read(observation, means[i], 0, lanes, values, readings));
    const residuals = addInto(readings.slice(), measured, -1);
    const timeAt = (step: number): number => start + step * dt;
    const trajectory = detailed ? firstTrajectory(rollouts, tabulate(steps + 1, timeAt)) : undefined;
    if (!job.perturbations) return {residuals, trajectory, dt};

    // One buffer for all columns is quicker to make and to send.
    const jacobian = new Float64Array(perturbations.length * readings.length);
    const uses = observations.map(parametersObserved);
    const timing = observations.map(({sensor}) => [
      SENSORS[sensor].latency,
      ...(SENSORS[sensor].filters ?? []).map(({time}) => time),
    ]);
    const columns = perturbations.map(({changes, step}, index) => {
      const [lane, set] = [rollouts.laneOf[index + 1], sets[index + 1]];
      const isChanged = (name: string): boolean => name in changes;
      const affected = [...observations.keys()].filter(
        i => lane > 0 || uses[i].some(isChanged) || timing[i].some(isChanged),
      );
      if (affected.length === 0) return undefined;
      const column = jacobian.subarray(index * readings.length, (index + 1) * readings.length);
      column.set(readings);
      for (const i of affected) {
        if (timing[i].some(isChanged))
          read(observations[i], meansOf(observations[i], set, lane + 1), lane, lane + 1, set, column);
        else read(observations[i], means[i], lane, lanes, set, column);
      }
      return differenced(column, readings, step);
    });
    unknowns.forEach(({deviation}, i) => {
      if (deviation)
        columns[i] = deviation.log === log ? columns[unknowns.findIndex(({name}) => name === deviation.of)] : undefined;
    });
    const locals = columns.splice(job.perturbations.length).filter(column => column !== undefined);
    const equations = schurComplement(withNoise(job.noise, window, residuals), columns, locals);
    return {residuals, trajectory, dt, linearised: {columns, locals, equations}};
  };
}
