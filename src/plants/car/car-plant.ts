// The L2 car. The base car and all its perturbed copies share one rollout of the kernel.
import {namesWhere, type ParameterName, parameterOf, type Values} from '../../domain/parameters.js';
import {remembered} from '../../domain/records.js';
import {vehicleFromValues} from '../../domain/vehicle-values.js';
import type {Vehicle} from '../../domain/vehicle.js';
import {withBallast} from '../../model/ballast.js';
import {Batch, laneSettings} from '../../model/batch/batch.js';
import {DriveKind, Limit, Setting, SpeedKind} from '../../model/batch/layout.js';
import {commandPlay, steeringOf} from '../../model/steering.js';
import {fastestModes} from '../../model/step-size.js';
import {metresPerReading} from '../../sensors/wheels.js';
import type {Rollouts, Stepping} from '../../signal/trajectory.js';
import type {Plant} from '../plant.js';
import {type CarInputs, driveLatency, fillInputs} from './inputs.js';

export interface CarOptions extends Pick<Vehicle, 'layout' | 'differential'> {
  /** The logged force explains the speed badly, so the speed is followed more firmly. */
  distrustsForce: boolean;
}

/** A warm-up never ends in quite the true state, and near the limit the error lingers. */
// prettier-ignore
const START_ERRORS = [
  parameterOf('setting', ['start_vy', 'Δvy', 'Error of the first sideways speed', 'm/s', 'linear', 0, 0.05, [-1, 1]]),
  parameterOf('setting', ['start_yaw_rate', 'Δr', 'Error of the first yaw rate', 'rad/s', 'linear', 0, 0.05, [-1, 1]]),
];
/** Seconds. Few sizes, so that a small move of the parameters seldom changes a window's. */
const STEPS = [0.02, 0.0133, 0.01, 0.0067, 0.005, 0.0033];
/** Time constants per step. RK4 is stable up to 2.78, and exact in a steady state at any stable step. */
const REACH = {stable: 2, accurate: 0.9};
/** Seconds beyond the scored span that a negative latency can ask for. */
export const LONGEST_OVERRUN = 0.35;

/** Room for wheel slip and a sagging pack. */
const MARGIN = {torque: 1.5, speed: 1.3};

function isFarFromMotorLimits({hardestDrive, topSpeed, ballastMass}: CarInputs, values: Values): boolean {
  const torque = MARGIN.torque * hardestDrive * (values.mass + ballastMass) * values.wheel_radius;
  const curve = values.torque_stall * (1 - (MARGIN.speed * topSpeed) / (values.wheel_radius * values.omega_free));
  return (
    torque === 0 ||
    torque < Math.min(curve, values.torque_per_amp * Math.min(values.current_max, values.regen_current_max))
  );
}

/** A limit that is never reached, a servo that never moves and a wheel slip that nothing feels need no rollout of their own. */
function idleParameters(inputs: CarInputs, values: Values, {differential}: CarOptions): ParameterName[] {
  const {drive, speed} = inputs.source;
  const isMotorIdle = drive === DriveKind.AccelCommand && isFarFromMotorLimits(inputs, values);
  const areWheelsIdle = drive === DriveKind.SpeedChange && speed === SpeedKind.Ground && differential === 'open';
  return namesWhere(
    ({name, group}) =>
      (isMotorIdle && group === 'motor') ||
      (areWheelsIdle && (name === 'c_kappa' || name === 'wheel_radius')) ||
      (inputs.holdsSteering && group === 'servo') ||
      (inputs.steady && name === 'steer_rate_max'),
  );
}

/** The parameters that a rollout along these inputs depends on. */
export function carParameters({source, clips}: CarInputs): ParameterName[] {
  const holds = {
    always: true,
    'known force': source.drive !== DriveKind.SpeedChange,
    'motor current': source.drive === DriveKind.MotorCurrent,
    'acceleration command': source.drive === DriveKind.AccelCommand,
    'driven wheels': source.speed === SpeedKind.DrivenWheels,
  };
  const own = [source.latency, source.scale, clips.left && 'clip_left', clips.right && 'clip_right'];
  return namesWhere(({name, acts}) => (acts && holds[acts]) || own.includes(name));
}

const batches = new WeakMap<WebAssembly.Module, Batch>();

export class CarPlant implements Plant<CarInputs, ParameterName> {
  readonly windowParameters = START_ERRORS;
  /** Windows that are driven alike share their lanes' settings. */
  private readonly lanes = new WeakMap<readonly Values[], Map<string, Float64Array[]>>();
  private readonly vehicles = new WeakMap<Values, Vehicle>();

  constructor(
    private readonly options: CarOptions,
    private readonly kernel: WebAssembly.Module,
  ) {}

  stepFor(inputs: CarInputs, values: Values, accurate: boolean): number {
    const vehicle = this.vehicleOf(values);
    const {lag, swing, servo} = fastestModes(vehicle, inputs.topSpeed);
    const {scrub} = fastestModes({...vehicle, v_eps: inputs.speedFloor}, inputs.lowestSpeed / MARGIN.speed);
    const stable = REACH.stable / Math.max(lag, swing, scrub, servo / 2);
    const wanted = accurate && !inputs.steady ? Math.min(stable, REACH.accurate / swing, STEPS[1]) : stable;
    const shortest = (inputs.to + LONGEST_OVERRUN - inputs.start) / (Limit.Steps - 3);
    return Math.max(STEPS.find(step => step <= wanted) ?? wanted, shortest);
  }

  rollout(inputs: CarInputs, sets: readonly Values[], stepping: Stepping): Rollouts & {laneOf: number[]} {
    const batch = remembered(batches, this.kernel, () => new Batch(this.kernel));
    const {drive, speed} = inputs.source;
    const idle = idleParameters(inputs, sets[0], this.options);
    const all = this.lanesFor(inputs, sets);
    const settings = [all[0]];
    const laneOf = all.map((own, i) =>
      own === all[0] || idle.some(name => sets[i][name] !== sets[0][name]) ? 0 : settings.push(own) - 1,
    );
    const variesPlay = settings.some(lane => lane[Setting.playShift] !== 0);
    fillInputs(batch.inputs, inputs, sets[0], stepping, {...this.options, variesPlay});
    return {...batch.run(settings, {...this.options, ...stepping, drive, speed}), laneOf};
  }

  private vehicleOf(values: Values): Vehicle {
    return remembered(this.vehicles, values, () => vehicleFromValues(values, this.options));
  }

  /** Each set's settings. Those that equal the first set's are the same array. */
  private lanesFor(inputs: CarInputs, sets: readonly Values[]): Float64Array[] {
    const {source, ballastMass, clips, speedFloor} = inputs;
    const kind = JSON.stringify([ballastMass, source.scale, source.latency, source.drive, clips, speedFloor]);
    const byKind = remembered(this.lanes, sets, () => new Map<string, Float64Array[]>());
    return remembered(byKind, kind, () => {
      const all = sets.map(values => this.settingsOf(values, sets[0], inputs));
      return all.map(own => (own.every((value, i) => value === all[0][i]) ? all[0] : own));
    });
  }

  /** The inputs are sampled at the base's delays, and a lane reads them shifted by its difference from those. */
  private settingsOf(values: Values, base: Values, {ballastMass, source, clips, speedFloor}: CarInputs): Float64Array {
    const vehicle = withBallast({...this.vehicleOf(values), v_eps: speedFloor}, ballastMass);
    const {wheel_spin, wheel_spin_lag, slope_x, slope_y, start_vy = 0, start_yaw_rate = 0}: Values<string> = values;
    return laneSettings(vehicle, {
      ...steeringOf(values, {
        min: clips.right ? -values.clip_right : undefined,
        max: clips.left ? values.clip_left : undefined,
      }),
      ...{wheel_spin, wheel_spin_lag, slope_x, slope_y, start_vy, start_yaw_rate},
      playShift: commandPlay(values) - commandPlay(base),
      steerShift: base.steer_delay - values.steer_delay,
      driveShift: driveLatency(source, values) - driveLatency(source, base),
      speedShift: values[source.latency] - base[source.latency],
      speedScale: metresPerReading(source.scale, values),
    });
  }
}
