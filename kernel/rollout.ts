// Drives many cars at once along one window's inputs, by RK4, and records what they do.
import {InputSlot, Limit, Setting, SpeedKind, TyreSetting} from '../src/model/batch/layout';
import {Signal} from '../src/signal/signals';
import {assemble, bodyStateAt, Car, carAt, input, run, setting, State, wheelAt} from './car';
import {deliveredForce, followSpeed, measuredSpeed, updateDemand} from './drive';
import {derive, findSlip} from './forces';
import {add, addProduct, all, clamp, cosFromSin, div, half, max, mul, one, sin, sqrt, sub, zero} from './lanes';
import {commandedAngle, setSteer, slewRate, stepServo} from './servo';

export {configure, INPUTS, SETTINGS} from './car';
export const TRACE = memory.data((Limit.Steps + 1) * Signal.Count * Limit.Lanes * sizeof<f64>(), 16);

/** Starts from a steady turn at the measured speed and yaw rate. */
function start(index: i32): void {
  const car = assemble(index);
  setSteer(car, commandedAngle(car, 0));
  car.drivenSpeed = max(measuredSpeed(car, 0), zero());
  car.vx.value = car.drivenSpeed;
  car.yawRate.value = input(0, InputSlot.YawRate);
  updateDemand(car, 0);
  if (run.speed === SpeedKind.DrivenWheels) {
    const wheels = all(run.frontDriven && run.rearDriven ? 4 : 2);
    const slip = div(car.demand, mul(wheels, setting(car, Setting.c_kappa)));
    car.vx.value = div(car.drivenSpeed, add(one(), clamp(slip, all(-0.3), all(0.3))));
  }
  const rearForce = mul(mul(car.rearLeft.staticLoad, all(2 / 9.80665)), mul(car.vx.value, car.yawRate.value));
  // The curve's bend, to about a tenth up to nine tenths of the grip.
  const used = half(div(rearForce, car.rearLeft.staticFyMax));
  const softening = sqrt(sqrt(max(sub(one(), mul(used, used)), all(0.1))));
  const rearSlip = div(rearForce, mul(softening, setting(car, Setting.RearTyre + TyreSetting.c_alpha)));
  car.vy.value = sub(mul(setting(car, Setting.lr), car.yawRate.value), mul(car.vx.value, rearSlip));
  for (let i = 0; i < 4; i++) {
    const wheel = wheelAt(4 * index + i);
    findSlip(car, wheel, i < 2 ? car.steer : zero());
    // A car at rest has not rolled far enough to build any slip.
    wheel.value = mul(wheel.slip, div(max(wheel.speed, zero()), wheel.flooredSpeed));
  }
}

function put(row: usize, signal: Signal, value: v128): void {
  v128.store(row + ((<usize>signal * run.vectors) << 4), value);
}

function record(car: Car, row: usize, wheelSpeed: v128, signals: i32): void {
  put(row, Signal.yawRate, car.yawRate.value);
  put(row, Signal.yawAccel, car.yawRate.rate);
  put(row, Signal.ax, car.ax);
  put(row, Signal.ay, car.ay);
  put(row, Signal.wheelSpeed, wheelSpeed);
  put(row, Signal.rollingSpeed, car.vx.value);
  put(row, Signal.x, car.x);
  put(row, Signal.y, car.y);
  put(row, Signal.yaw, car.yaw);
  put(row, Signal.cosYaw, car.cosYaw);
  put(row, Signal.sinYaw, car.sinYaw);
  if (signals <= Signal.vx) return;
  put(row, Signal.vx, car.vx.value);
  put(row, Signal.vy, car.vy.value);
  put(row, Signal.steer, car.steer);
  put(row, Signal.steerRate, slewRate(car, car.steerRate));
  put(row, Signal.slipFront, half(add(car.frontLeft.value, car.frontRight.value)));
  put(row, Signal.slipRear, half(add(car.rearLeft.value, car.rearRight.value)));
  put(row, Signal.asked, mul(car.asked, car.perMass));
  put(row, Signal.motor, mul(car.feedforward, car.perMass));
  put(row, Signal.excess, mul(sub(car.demand, deliveredForce(car)), car.perMass));
}

function advance(state: State, stage: i32, h: v128): void {
  const rate = state.rate;
  if (stage === 0) {
    const value = state.value;
    state.start = value;
    state.rateSum = rate;
    state.value = addProduct(value, h, rate);
  } else if (stage < 3) {
    state.rateSum = add(state.rateSum, add(rate, rate));
    state.value = addProduct(state.start, h, rate);
  } else state.value = addProduct(state.start, h, add(state.rateSum, rate));
}

/** Moves the pose along the arc that the step's mean velocities describe. */
function travel(car: Car, dt: f64): void {
  const turn = mul(all(dt / 6), car.yawRate.valueSum);
  const sine = sin(half(turn));
  const cosine = cosFromSin(sine);
  const cosMiddle = sub(mul(car.cosYaw, cosine), mul(car.sinYaw, sine));
  const sinMiddle = addProduct(mul(car.sinYaw, cosine), car.cosYaw, sine);
  const chord = sub(all(dt / 6), mul(all(dt / 144), mul(turn, turn)));
  car.x = addProduct(car.x, chord, sub(mul(car.vx.valueSum, cosMiddle), mul(car.vy.valueSum, sinMiddle)));
  car.y = addProduct(car.y, chord, addProduct(mul(car.vx.valueSum, sinMiddle), car.vy.valueSum, cosMiddle));
  car.yaw = add(car.yaw, turn);
  car.cosYaw = sub(mul(cosMiddle, cosine), mul(sinMiddle, sine));
  car.sinYaw = addProduct(mul(sinMiddle, cosine), cosMiddle, sine);
}

/** While a window warms up: the pull towards the measured yaw rate, and the impulse that sets its start errors. */
function guide(car: Car, node: i32): void {
  const impulse = input(node, InputSlot.Impulse);
  const miss = sub(input(node, InputSlot.YawRate), car.yawRate.value);
  const pulled = addProduct(car.yawRate.rate, input(node, InputSlot.YawGain), miss);
  car.yawRate.rate = addProduct(pulled, impulse, setting(car, Setting.start_yaw_rate));
  car.vy.rate = addProduct(car.vy.rate, impulse, setting(car, Setting.start_vy));
}

function finishStage(stage: i32, node: i32, dt: f64): void {
  const isGuided = v128.any_true(v128.or(input(node, InputSlot.YawGain), input(node, InputSlot.Impulse)));
  for (let i = 0; isGuided && i < run.vectors; i++) guide(carAt(i), node);
  const h = all(stage === 3 ? dt / 6 : stage === 2 ? dt : dt / 2);
  const weight = all(stage === 3 ? 1 : 2);

  for (let i = 0; i < 3 * run.vectors; i++) {
    const state = bodyStateAt(i);
    state.valueSum = stage === 0 ? state.value : addProduct(state.valueSum, weight, state.value);
    advance(state, stage, h);
  }
  for (let i = 0; i < 4 * run.vectors; i++) advance(wheelAt(i), stage, h);
  for (let i = 0; stage === 3 && i < run.vectors; i++) travel(carAt(i), dt);
}

/** Records the first `signals` signals of each lane at the start and after each of the steps. */
export function rollout(vectors: i32, steps: i32, dt: f64, signals: i32): void {
  run.vectors = vectors;
  for (let i = 0; i < vectors; i++) start(i);
  for (let step = 0; step <= steps; step++) {
    for (let stage = 0; stage < 4; stage++) {
      const node = 2 * step + ((stage + 1) >> 1);
      // The inputs move on only at the odd stages.
      for (let i = 0; (stage & 1) !== 0 && i < vectors; i++) stepServo(carAt(i), node - 1, dt / 2);
      for (let i = 0; (stage & 1) !== 0 && i < vectors; i++) updateDemand(carAt(i), node);
      derive();
      for (let i = 0; stage === 0 && i < vectors; i++) {
        const row = TRACE + ((<usize>(step * signals * vectors + i)) << 4);
        record(carAt(i), row, followSpeed(carAt(i), node, dt), signals);
      }
      if (step === steps) return;
      finishStage(stage, node, dt);
    }
  }
}
