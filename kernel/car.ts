// One vector of cars in memory, and the constants that follow from its settings.
import {
  DifferentialKind,
  DriveKind,
  InputSlot,
  Limit,
  Setting,
  SpeedKind,
  TyreSetting,
} from '../src/model/batch/layout';
import {add, div, entry, gravity, half, mul, neg, one, sub} from './lanes';
import {POWER_BYTES, preparePower} from './power';

const VECTORS = Limit.Lanes / Limit.Width;
const VECTOR_BYTES = 16;

/** What all lanes of a rollout share. */
@unmanaged
export class Run {
  vectors: i32;
  frontDriven: bool;
  rearDriven: bool;
  differential: DifferentialKind;
  drive: DriveKind;
  speed: SpeedKind;
}

/** An integrated value with its Runge-Kutta bookkeeping. */
@unmanaged
export class State {
  value: v128;
  rate: v128;
  start: v128;
  rateSum: v128;
  valueSum: v128;
}

/** Its state is the lagged slip angle. */
@unmanaged
export class Wheel extends State {
  x: v128;
  y: v128;
  stiffnessFactor: v128;
  shapeFactor: v128;
  curvature: v128;
  perRelaxLength: v128;
  staticLoad: v128;
  staticFxMax: v128;
  staticFyMax: v128;
  speed: v128;
  flooredSpeed: v128;
  slip: v128;
  /** Pure lateral force over its peak. */
  shape: v128;
  /** Load over static load, and then the factor by which that scales grip and stiffness. */
  grip: v128;
  fx: v128;
  fy: v128;
}

@unmanaged
export class Car {
  settings: usize;
  vx: State;
  vy: State;
  yawRate: State;
  frontLeft: Wheel;
  frontRight: Wheel;
  rearLeft: Wheel;
  rearRight: Wheel;
  perMass: v128;
  perIzz: v128;
  /** Newtons moved per m/s². */
  pitchTransfer: v128;
  frontRollTransfer: v128;
  rearRollTransfer: v128;
  /** Gravity along the floor, in the axes that the car starts with. */
  downhillX: v128;
  downhillY: v128;
  steer: v128;
  steerRate: v128;
  sinSteer: v128;
  cosSteer: v128;
  resistance: v128;
  ax: v128;
  ay: v128;
  /** Newtons: what the inputs call for, what is added to follow the speed, and their sum. */
  asked: v128;
  feedforward: v128;
  feedback: v128;
  demand: v128;
  /** What is delivered and does not become speed. */
  losses: v128;
  drivenSpeed: v128;
  spin: v128;
  x: v128;
  y: v128;
  yaw: v128;
  cosYaw: v128;
  sinYaw: v128;
}

export const run = changetype<Run>(memory.data(offsetof<Run>(), VECTOR_BYTES));
export const SETTINGS = memory.data(VECTORS * Setting.Count * VECTOR_BYTES, VECTOR_BYTES);
export const INPUTS = memory.data((2 * Limit.Steps + 3) * InputSlot.Count * sizeof<f64>(), VECTOR_BYTES);
const CARS = memory.data(VECTORS * offsetof<Car>(), VECTOR_BYTES);
const WHEELS = memory.data(4 * VECTORS * offsetof<Wheel>(), VECTOR_BYTES);
const LOAD_POWERS = memory.data(4 * VECTORS * POWER_BYTES, VECTOR_BYTES);
const BODY_STATES = memory.data(3 * VECTORS * offsetof<State>(), VECTOR_BYTES);

export function configure(
  frontDriven: bool,
  rearDriven: bool,
  differential: DifferentialKind,
  drive: DriveKind,
  speed: SpeedKind,
): void {
  run.frontDriven = frontDriven;
  run.rearDriven = rearDriven;
  run.differential = differential;
  run.drive = drive;
  run.speed = speed;
}

export function carAt(index: i32): Car {
  return changetype<Car>(CARS + <usize>index * offsetof<Car>());
}

export function wheelAt(index: i32): Wheel {
  return changetype<Wheel>(WHEELS + <usize>index * offsetof<Wheel>());
}

/** A wheel's load sensitivity, as a table for `power`. */
export function loadPowerAt(index: i32): usize {
  return LOAD_POWERS + <usize>index * POWER_BYTES;
}

export function bodyStateAt(index: i32): State {
  return changetype<State>(BODY_STATES + <usize>index * offsetof<State>());
}

export function setting(car: Car, which: i32): v128 {
  return v128.load(car.settings + <usize>which * VECTOR_BYTES);
}

export function input(node: i32, which: InputSlot): v128 {
  return entry(INPUTS, node * InputSlot.Count + which);
}

function mountWheel(car: Car, index: i32, tyre: Setting, x: v128, y: v128, load: v128): Wheel {
  const wheel = wheelAt(index);
  wheel.x = x;
  wheel.y = y;
  wheel.staticLoad = load;
  wheel.staticFxMax = mul(load, setting(car, tyre + TyreSetting.mu_x0));
  wheel.staticFyMax = mul(load, setting(car, tyre + TyreSetting.mu_y0));
  wheel.shapeFactor = setting(car, tyre + TyreSetting.shape_c);
  wheel.curvature = setting(car, tyre + TyreSetting.curvature_e);
  preparePower(loadPowerAt(index), setting(car, tyre + TyreSetting.k_mu));
  wheel.perRelaxLength = div(one(), setting(car, tyre + TyreSetting.relax_length));
  wheel.stiffnessFactor = div(
    half(setting(car, tyre + TyreSetting.c_alpha)),
    mul(wheel.shapeFactor, wheel.staticFyMax),
  );
  return wheel;
}

export function assemble(index: i32): Car {
  const car = carAt(index);
  memory.fill(changetype<usize>(car), 0, offsetof<Car>());
  car.settings = SETTINGS + <usize>index * Setting.Count * VECTOR_BYTES;
  car.vx = bodyStateAt(3 * index);
  car.vy = bodyStateAt(3 * index + 1);
  car.yawRate = bodyStateAt(3 * index + 2);

  const mass = setting(car, Setting.mass);
  const lf = setting(car, Setting.lf);
  const lr = setting(car, Setting.lr);
  const height = setting(car, Setting.h_cog);
  const frontMass = div(mul(mass, lr), add(lf, lr));
  const rearMass = sub(mass, frontMass);
  const frontLoad = half(mul(frontMass, gravity()));
  const rearLoad = half(mul(rearMass, gravity()));
  const frontY = half(setting(car, Setting.track_front));
  const rearY = half(setting(car, Setting.track_rear));
  car.perMass = div(one(), mass);
  car.perIzz = div(one(), setting(car, Setting.izz));
  car.pitchTransfer = div(mul(mass, height), add(lf, lr));
  car.frontRollTransfer = div(mul(frontMass, height), setting(car, Setting.track_front));
  car.rearRollTransfer = div(mul(rearMass, height), setting(car, Setting.track_rear));
  car.frontLeft = mountWheel(car, 4 * index, Setting.FrontTyre, lf, frontY, frontLoad);
  car.frontRight = mountWheel(car, 4 * index + 1, Setting.FrontTyre, lf, neg(frontY), frontLoad);
  car.rearLeft = mountWheel(car, 4 * index + 2, Setting.RearTyre, neg(lr), rearY, rearLoad);
  car.rearRight = mountWheel(car, 4 * index + 3, Setting.RearTyre, neg(lr), neg(rearY), rearLoad);
  const fallX = neg(mul(gravity(), setting(car, Setting.slope_x)));
  const fallY = neg(mul(gravity(), setting(car, Setting.slope_y)));
  car.downhillX = add(mul(fallX, input(0, InputSlot.CosHeading)), mul(fallY, input(0, InputSlot.SinHeading)));
  car.downhillY = sub(mul(fallY, input(0, InputSlot.CosHeading)), mul(fallX, input(0, InputSlot.SinHeading)));
  car.cosYaw = one();
  return car;
}
