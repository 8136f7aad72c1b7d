import type {SteeringCalibration} from '../../domain/calibration.js';
import type {Differential, Layout, TyreParameters, Vehicle} from '../../domain/vehicle.js';
import {
  DifferentialKind,
  type DriveKind,
  InputSlot,
  Limit,
  Setting,
  Signal,
  type SpeedKind,
  TyreSetting,
} from './layout.js';

interface KernelExports {
  memory: WebAssembly.Memory;
  settingsAddress(): number;
  inputsAddress(): number;
  traceAddress(): number;
  weightsAddress(): number;
  sumsAddress(): number;
  weightedSum(from: number, stride: number, count: number, length: number, to: number): void;
  configure(front: boolean, rear: boolean, differential: DifferentialKind, drive: DriveKind, speed: SpeedKind): void;
  rollout(vectors: number, steps: number, dt: number, signals: number): void;
}

/** How the logged inputs reach one lane's car. */
export interface Coupling {
  steering: Pick<SteeringCalibration, 'gain' | 'offset' | 'asymmetry' | 'curve'> & Partial<SteeringCalibration>;
  steerShift: number;
  driveShift: number;
  speedShift: number;
  speedScale: number;
  spin: number;
  spinLag: number;
}

export interface RolloutOptions {
  layout: Layout;
  differential: Differential;
  drive: DriveKind;
  speed: SpeedKind;
  steps: number;
  dt: number;
  /** Also record the signals that no sensor reads. */
  detailed: boolean;
}

/** `data[(step · signals + signal) · width + lane]`. The next rollout overwrites it. */
export interface Rollouts {
  data: Float64Array;
  signals: number;
  width: number;
}

const DIFFERENTIAL_KINDS: Record<Differential, DifferentialKind> = {
  open: DifferentialKind.Open,
  spool: DifferentialKind.Spool,
  lsd: DifferentialKind.LimitedSlip,
};

function setTyre(settings: Float64Array, at: Setting, stiffness: number, tyre: TyreParameters): void {
  settings[at + TyreSetting.AxleStiffness] = stiffness;
  settings[at + TyreSetting.MuY] = tyre.mu_y0;
  settings[at + TyreSetting.MuX] = tyre.mu_x0;
  settings[at + TyreSetting.LoadSensitivity] = tyre.k_mu;
  settings[at + TyreSetting.Shape] = tyre.shape_c;
  settings[at + TyreSetting.Curvature] = tyre.curvature_e;
  settings[at + TyreSetting.RelaxLength] = tyre.relax_length;
}

export function laneSettings(vehicle: Vehicle, coupling: Coupling): Float64Array {
  const settings = new Float64Array(Setting.Count);
  settings[Setting.Mass] = vehicle.mass;
  settings[Setting.Izz] = vehicle.izz;
  settings[Setting.Lf] = vehicle.lf;
  settings[Setting.Lr] = vehicle.lr;
  settings[Setting.TrackFront] = vehicle.track_front;
  settings[Setting.TrackRear] = vehicle.track_rear;
  settings[Setting.CogHeight] = vehicle.h_cog;
  settings[Setting.WheelRadius] = vehicle.wheel_radius;
  settings[Setting.SlipStiffness] = vehicle.c_kappa;
  settings[Setting.LsdPreload] = vehicle.lsd_preload;
  settings[Setting.RollResist] = vehicle.roll_resist;
  settings[Setting.Drag] = vehicle.drag_coeff;
  settings[Setting.SpeedFloor] = vehicle.v_eps;
  settings[Setting.SteerMax] = vehicle.steer_max;
  settings[Setting.SteerRateMax] = vehicle.steer_rate_max;
  settings[Setting.SteerBandwidth] = vehicle.steer_bandwidth;
  settings[Setting.SteerDamping] = vehicle.steer_damping;
  settings[Setting.TorquePerAmp] = vehicle.torque_per_amp;
  settings[Setting.CurrentMax] = vehicle.current_max;
  settings[Setting.RegenCurrentMax] = vehicle.regen_current_max;
  settings[Setting.TorqueStall] = vehicle.torque_stall;
  settings[Setting.OmegaFree] = vehicle.omega_free;
  settings[Setting.Efficiency] = vehicle.drive_efficiency;
  settings[Setting.PackVolts] = vehicle.pack_v_full;
  settings[Setting.PackNominalVolts] = vehicle.pack_nominal_v;
  settings[Setting.PackResistance] = vehicle.pack_internal_resistance;
  settings[Setting.AccelMax] = vehicle.accel_max;
  settings[Setting.DecelMax] = vehicle.decel_max;
  settings[Setting.SpeedMax] = vehicle.v_max;
  settings[Setting.SteerGain] = coupling.steering.gain;
  settings[Setting.SteerOffset] = coupling.steering.offset;
  settings[Setting.SteerAsymmetry] = coupling.steering.asymmetry;
  settings[Setting.SteerCurve] = coupling.steering.curve;
  settings[Setting.CommandMin] = coupling.steering.commandMin ?? -Infinity;
  settings[Setting.CommandMax] = coupling.steering.commandMax ?? Infinity;
  settings[Setting.SteerShift] = coupling.steerShift;
  settings[Setting.DriveShift] = coupling.driveShift;
  settings[Setting.SpeedShift] = coupling.speedShift;
  settings[Setting.SpeedScale] = coupling.speedScale;
  settings[Setting.Spin] = coupling.spin;
  settings[Setting.SpinLag] = coupling.spinLag;
  setTyre(settings, Setting.FrontTyre, vehicle.c_alpha_f, vehicle.tyre_front);
  setTyre(settings, Setting.RearTyre, vehicle.c_alpha_r, vehicle.tyre_rear);
  return settings;
}

/** The L2 model for many cars at once, in WebAssembly SIMD. Its source is in kernel/. */
export class Batch {
  /** `inputs[node · InputSlot.Count + input]`, with a node at every half step. Fill it before a rollout. */
  readonly inputs: Float64Array;
  /** One for each step, for `weightedSum`. */
  readonly weights: Float64Array;
  private readonly kernel: KernelExports;
  private readonly settings: Float64Array;
  private readonly trace: Float64Array;
  private readonly sums: Float64Array;
  private sumsTaken = 0;

  constructor(module: WebAssembly.Module) {
    this.kernel = new WebAssembly.Instance(module).exports as unknown as KernelExports;
    const view = (address: number, length: number): Float64Array =>
      new Float64Array(this.kernel.memory.buffer, address, length);
    this.inputs = view(this.kernel.inputsAddress(), (2 * Limit.Steps + 1) * InputSlot.Count);
    this.weights = view(this.kernel.weightsAddress(), Limit.Steps);
    this.sums = view(this.kernel.sumsAddress(), Limit.Sums);
    this.settings = view(this.kernel.settingsAddress(), Limit.Lanes * Setting.Count);
    this.trace = view(this.kernel.traceAddress(), (Limit.Steps + 1) * Signal.Count * Limit.Lanes);
  }

  run(
    lanes: readonly Float64Array[],
    {layout, differential, drive, speed, steps, dt, detailed}: RolloutOptions,
  ): Rollouts {
    if (lanes.length > Limit.Lanes || steps > Limit.Steps) {
      throw new RangeError(`${lanes.length} lanes of ${steps} steps do not fit the kernel`);
    }
    const [perVector, count] = [Limit.Width, Setting.Count];
    const vectors = Math.ceil(lanes.length / perVector);
    for (let lane = 0; lane < vectors * perVector; lane++) {
      const settings = lanes[lane] ?? lanes[0];
      const start = Math.floor(lane / perVector) * perVector * count + (lane % perVector);
      for (let i = 0; i < count; i++) this.settings[start + i * perVector] = settings[i];
    }
    const signals = detailed ? Signal.Count : Signal.Vx;
    this.kernel.configure(
      layout !== '2WD_rear',
      layout !== '2WD_front',
      DIFFERENTIAL_KINDS[differential],
      drive,
      speed,
    );
    this.kernel.rollout(vectors, steps, dt, signals);
    this.sumsTaken = 0;
    return {data: this.trace, signals, width: vectors * perVector};
  }

  /** Room for `weightedSum` to write in, until the next rollout. */
  reserve(length: number): Float64Array {
    if (this.sumsTaken + length > Limit.Sums) throw new RangeError('The averages do not fit the kernel');
    return this.sums.subarray(this.sumsTaken, (this.sumsTaken += length));
  }

  /** Writes at `into[at]` the weighted sum of `count` runs of the trace, each `length` long and `stride` after the last. */
  weightedSum(from: number, stride: number, count: number, length: number, into: Float64Array, at: number): void {
    const bytes = Float64Array.BYTES_PER_ELEMENT;
    this.kernel.weightedSum(
      this.trace.byteOffset + from * bytes,
      stride * bytes,
      count,
      length,
      into.byteOffset + at * bytes,
    );
  }
}
