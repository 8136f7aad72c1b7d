import type {TyreParameters, Vehicle} from '../../domain/vehicle.js';
import {Signal} from '../../signal/signals.js';
import type {Rollouts, Stepping} from '../../signal/trajectory.js';
import {DifferentialKind, type DriveKind, InputSlot, Limit, Setting, type SpeedKind, TyreSetting} from './layout.js';

interface KernelExports {
  memory: WebAssembly.Memory;
  SETTINGS: WebAssembly.Global;
  INPUTS: WebAssembly.Global;
  TRACE: WebAssembly.Global;
  configure(front: boolean, rear: boolean, differential: DifferentialKind, drive: DriveKind, speed: SpeedKind): void;
  rollout(vectors: number, steps: number, dt: number, signals: number): void;
}

/** What a lane is given beside its car. */
export type Coupling = Record<
  Exclude<keyof typeof Setting, keyof Vehicle | 'FrontTyre' | 'RearTyre' | 'Count'>,
  number
>;

export interface RolloutOptions extends Stepping, Pick<Vehicle, 'layout' | 'differential'> {
  drive: DriveKind;
  speed: SpeedKind;
}

const namesOf = (slots: Record<number, string>, count: number): string[] =>
  Array.from({length: count}, (_, i) => slots[i]);
const CAR_SLOTS = namesOf(Setting, Setting.FrontTyre) as (keyof Vehicle & keyof Coupling)[];
const TYRE_SLOTS = namesOf(TyreSetting, Setting.RearTyre - Setting.FrontTyre) as (keyof TyreParameters)[];

export function laneSettings(vehicle: Vehicle, coupling: Coupling): Float64Array {
  const tyre = (given: TyreParameters, c_alpha: number): number[] => TYRE_SLOTS.map(name => given[name] ?? c_alpha);
  return new Float64Array([
    ...CAR_SLOTS.map(name => coupling[name] ?? vehicle[name]),
    ...tyre(vehicle.tyre_front, vehicle.c_alpha_f),
    ...tyre(vehicle.tyre_rear, vehicle.c_alpha_r),
  ]);
}

/** The L2 model for many cars at once, in WebAssembly SIMD. Its source is in kernel/. */
export class Batch {
  /** `inputs[node · InputSlot.Count + input]`, with a node at every half step. Fill it before a rollout. */
  readonly inputs: Float64Array;
  private readonly kernel: KernelExports;
  private readonly settings: Float64Array;
  private readonly trace: Float64Array;

  constructor(module: WebAssembly.Module) {
    this.kernel = new WebAssembly.Instance(module).exports as unknown as KernelExports;
    const view = (address: WebAssembly.Global, length: number): Float64Array =>
      new Float64Array(this.kernel.memory.buffer, address.value, length);
    this.inputs = view(this.kernel.INPUTS, (2 * Limit.Steps + 1) * InputSlot.Count);
    this.settings = view(this.kernel.SETTINGS, Limit.Lanes * Setting.Count);
    this.trace = view(this.kernel.TRACE, (Limit.Steps + 1) * Signal.Count * Limit.Lanes);
  }

  /** The next run overwrites the result. */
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
    const signals = detailed ? Signal.Count : Signal.vx;
    this.kernel.configure(layout !== '2WD_rear', layout !== '2WD_front', DifferentialKind[differential], drive, speed);
    this.kernel.rollout(vectors, steps, dt, signals);
    return {data: this.trace, signals, width: vectors * perVector};
  }
}
