// One window's residuals and equations. The base car and all its perturbed copies share one batched rollout.
import {type Values, vehicleFromValues} from '../../domain/vehicle-values.js';
import {withBallast} from '../../model/ballast.js';
import {type Batch, laneSettings, type Rollouts} from '../../model/batch/batch.js';
import {Setting} from '../../model/batch/layout.js';
import {schurComplement} from '../../solver/local-unknowns.js';
import {metresPerReading} from '../data/sources.js';
import type {SensorRows, Window} from '../data/window.js';
import {driveLatency, fillInputs} from './inputs.js';
import {idleParameters} from './idle.js';
import type {Job, Motion, WindowResult} from './job.js';
import {withNoise} from './noise.js';
import {type Means, project} from './projection.js';
import {SENSOR_MODELS} from './sensors.js';

/**
 * A warm-up never ends in quite the true state, and near the limit the error lingers. So each window has these two
 * unknowns of its own, with these stddevs in m/s and rad/s.
 */
const START_ERRORS = [
  [Setting.KickVy, 0.05],
  [Setting.KickYawRate, 0.05],
] as const;
const KICK_STEP = 1e-4;

interface Lanes {
  settings: Float64Array[];
  /** For each nudge. One that does not change the rollout reads lane 0, the base car. */
  laneOf: number[];
  kickLanes: number[];
}

/** Evaluates windows for one job, keeping what they have in common. */
export class Evaluator {
  private readonly perturbed: Values[];
  private readonly lanesByKind = new Map<string, Lanes>();

  constructor(
    private readonly batch: Batch,
    private readonly job: Job,
  ) {
    this.perturbed = (job.perturbations ?? []).map(({changes}) => ({...job.values, ...changes}));
  }

  evaluate(window: Window, dt: number): WindowResult {
    const {values, perturbations, layout, differential, detailed = false} = this.job;
    const {source} = window;
    const earliest = Math.min(0, ...window.sensors.map(({name}) => values[SENSOR_MODELS[name].latency]));
    const steps = Math.ceil((window.to - earliest - window.start) / dt) + 2;
    const lanes = this.lanesFor(window);
    fillInputs(this.batch.inputs, window, this.job, steps, dt);
    const trace = this.batch.run(lanes.settings, {
      layout,
      differential,
      drive: source.drive,
      speed: source.speed,
      steps,
      dt,
      detailed,
    });
    const meansOf = (rows: SensorRows, given: Values): Means => {
      const {range, latency} = SENSOR_MODELS[rows.name];
      return project(this.batch, trace, range, rows.bins, {start: window.start + given[latency], dt, steps});
    };

    const means = window.sensors.map(rows => meansOf(rows, values));
    const readingsOf = (lane: number): Float64Array => {
      const into = new Float64Array(window.measured.length);
      window.sensors.forEach((rows, i) => SENSOR_MODELS[rows.name].read(rows, means[i], lane, values, into));
      return into;
    };
    const readings = readingsOf(0);
    const residuals = new Float64Array(readings.length);
    for (let row = 0; row < readings.length; row++) residuals[row] = readings[row] - window.measured[row];
    const motion = detailed ? motionOf(trace, steps, dt) : undefined;
    if (!perturbations) return {residuals, motion};

    // One buffer for all columns is quicker to make and to send.
    const jacobian = new Float64Array(perturbations.length * readings.length);

    const columns = perturbations.map(({changes, step}, index) => {
      const lane = lanes.laneOf[index];
      let column: Float64Array | undefined;
      window.sensors.forEach((rows, i) => {
        const model = SENSOR_MODELS[rows.name];
        const late = model.latency in changes;
        if (lane === 0 && !late && !model.uses.some(name => name in changes)) return;
        if (!column) {
          column = jacobian.subarray(index * readings.length, (index + 1) * readings.length);
          column.set(readings);
        }
        model.read(rows, late ? meansOf(rows, this.perturbed[index]) : means[i], lane, this.perturbed[index], column);
      });
      return column && differenced(column, readings, step);
    });
    const locals = lanes.kickLanes.map(lane => differenced(readingsOf(lane), readings, KICK_STEP));
    const equations = schurComplement(withNoise(this.job.noise, window, residuals), columns, locals);
    return {residuals, motion, linearised: {columns, locals, equations}};
  }

  private lanesFor(window: Window): Lanes {
    const idle = idleParameters(window, this.job.values);
    const kind = `${idle} ${window.ballastMass} ${window.source.scale} ${window.source.latency} ${window.source.drive} ${window.clips} ${window.speedFloor}`;
    let lanes = this.lanesByKind.get(kind);
    if (!lanes) {
      const base = this.settingsOf(this.job.values, window);
      const settings = [base];
      const laneOf = this.perturbed.map((values, index) => {
        if (idle.some(name => name in (this.job.perturbations?.[index].changes ?? {}))) return 0;
        const own = this.settingsOf(values, window);
        return own.every((value, i) => value === base[i]) ? 0 : settings.push(own) - 1;
      });
      const kickLanes = (this.job.perturbations ? START_ERRORS : []).map(
        ([kick, stddev]) => settings.push(base.with(kick, KICK_STEP * stddev)) - 1,
      );
      this.lanesByKind.set(kind, (lanes = {settings, laneOf, kickLanes}));
    }
    return lanes;
  }

  private settingsOf(values: Values, {ballastMass, source, clips, speedFloor}: Window): Float64Array {
    const base = this.job.values;
    const vehicle = {...vehicleFromValues(values, this.job), v_eps: speedFloor};
    return laneSettings(withBallast(vehicle, ballastMass), {
      steering: {
        gain: values.steer_gain,
        offset: values.steer_offset,
        asymmetry: values.steer_asymmetry,
        curve: values.steer_curve,
        commandMin: clips.includes('clip_right') ? -values.clip_right : -Infinity,
        commandMax: clips.includes('clip_left') ? values.clip_left : Infinity,
      },
      steerShift: base.steer_delay - values.steer_delay,
      driveShift: driveLatency(source, values) - driveLatency(source, base),
      speedShift: values[source.latency] - base[source.latency],
      speedScale: metresPerReading(source.scale, values),
      spin: values.wheel_spin,
      spinLag: values.wheel_spin_lag,
    });
  }
}

/** A rollout that was lost has no slope. */
function differenced(perturbed: Float64Array, base: Float64Array, step: number): Float64Array {
  for (let row = 0; row < base.length; row++) {
    const slope = (perturbed[row] - base[row]) / step;
    perturbed[row] = Number.isFinite(slope) ? slope : 0;
  }
  return perturbed;
}

function motionOf({data, signals, width}: Rollouts, steps: number, dt: number): Motion {
  const series = (signal: number): Float64Array => {
    const values = new Float64Array(steps + 1);
    for (let step = 0; step <= steps; step++) values[step] = data[(step * signals + signal) * width];
    return values;
  };
  return {dt, signals: Array.from({length: signals}, (_, signal) => series(signal))};
}
