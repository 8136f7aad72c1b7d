// The L2 derivative for forward motion. src/model/batch/batch.test.ts holds it to the plain core.
import {DifferentialKind, Setting} from '../src/model/batch/layout';
import {Car, carAt, loadPowerAt, run, setting, Wheel, wheelAt} from './car';
import {
  abs,
  add,
  addProduct,
  atan,
  choose,
  clamp,
  div,
  half,
  less,
  max,
  mul,
  neg,
  one,
  sin,
  sqrt,
  sub,
  tiny,
  zero,
} from './lanes';
import {power} from './power';

/** It stores last, because the compiler would read each stored value back from memory. */
export function findSlip(car: Car, wheel: Wheel, steer: v128): void {
  const speed = sub(car.vx.value, mul(car.yawRate.value, wheel.y));
  const floored = max(speed, setting(car, Setting.v_eps));
  const slip = sub(atan(div(addProduct(car.vy.value, car.yawRate.value, wheel.x), floored)), steer);
  wheel.rate = mul(mul(abs(speed), wheel.perRelaxLength), sub(slip, wheel.value));
  wheel.speed = speed;
  wheel.flooredSpeed = floored;
  wheel.slip = slip;
}

/** Returns whether any lane's tyre is asked for more than it has. */
function throughEllipse(wheel: Wheel, fx: v128): bool {
  const fxMax = mul(wheel.staticFxMax, wheel.grip);
  const fxMaxSquared = mul(fxMax, fxMax);
  const used = addProduct(mul(fx, fx), fxMaxSquared, mul(wheel.shape, wheel.shape));
  const over = less(fxMaxSquared, used);
  wheel.fy = mul(mul(wheel.staticFyMax, wheel.grip), wheel.shape);
  wheel.fx = fx;
  if (!v128.any_true(over)) return false;
  const scale = choose(over, div(fxMax, sqrt(used)), one());
  wheel.fx = mul(fx, scale);
  wheel.fy = mul(wheel.fy, scale);
  return true;
}

function openAxle(left: Wheel, right: Wheel, demand: v128): void {
  const leftSlides = throughEllipse(left, half(demand));
  if (!throughEllipse(right, half(demand)) && !leftSlides) return;
  const leftWeaker = less(abs(left.fx), abs(right.fx));
  const rightWeaker = less(abs(right.fx), abs(left.fx));
  const leftFx = left.fx;
  throughEllipse(left, choose(rightWeaker, right.fx, half(demand)));
  throughEllipse(right, choose(leftWeaker, leftFx, half(demand)));
}

function lockedAxle(car: Car, left: Wheel, right: Wheel, demand: v128): void {
  const leftStiffness = mul(setting(car, Setting.c_kappa), left.grip);
  const rightStiffness = mul(setting(car, Setting.c_kappa), right.grip);
  const leftSlope = div(leftStiffness, left.flooredSpeed);
  const speed = div(
    add(demand, add(leftStiffness, rightStiffness)),
    add(leftSlope, div(rightStiffness, right.flooredSpeed)),
  );
  let leftFx = sub(mul(leftSlope, speed), leftStiffness);
  if (run.differential === DifferentialKind.lsd) {
    const bias = half(div(setting(car, Setting.lsd_preload), setting(car, Setting.wheel_radius)));
    const toLeft = sub(
      v128.and(less(left.flooredSpeed, right.flooredSpeed), bias),
      v128.and(less(right.flooredSpeed, left.flooredSpeed), bias),
    );
    leftFx = choose(less(bias, abs(sub(leftFx, half(demand)))), add(half(demand), toLeft), leftFx);
  }
  throughEllipse(left, leftFx);
  throughEllipse(right, sub(demand, leftFx));
}

function axleForces(car: Car, left: Wheel, right: Wheel, driven: bool): void {
  const demand = run.frontDriven && run.rearDriven ? half(car.demand) : car.demand;
  if (!driven) {
    left.fx = zero();
    right.fx = zero();
    left.fy = mul(mul(left.staticFyMax, left.grip), left.shape);
    right.fy = mul(mul(right.staticFyMax, right.grip), right.shape);
  } else if (run.differential === DifferentialKind.open) openAxle(left, right, demand);
  else lockedAxle(car, left, right, demand);
}

/** Sets ax and ay, and returns the front axle's lateral force in the body's frame. */
function accelerate(car: Car): v128 {
  axleForces(car, car.frontLeft, car.frontRight, run.frontDriven);
  axleForces(car, car.rearLeft, car.rearRight, run.rearDriven);
  const fx = add(car.frontLeft.fx, car.frontRight.fx);
  const fy = add(car.frontLeft.fy, car.frontRight.fy);
  const forward = sub(mul(fx, car.cosSteer), mul(fy, car.sinSteer));
  const sideways = add(mul(fx, car.sinSteer), mul(fy, car.cosSteer));
  car.ax = mul(sub(add(forward, add(car.rearLeft.fx, car.rearRight.fx)), car.resistance), car.perMass);
  car.ay = mul(add(sideways, add(car.rearLeft.fy, car.rearRight.fy)), car.perMass);
  return sideways;
}

function shareLoad(left: Wheel, right: Wheel, axleLoad: v128, transfer: v128): void {
  const leftLoad = clamp(sub(half(axleLoad), transfer), zero(), axleLoad);
  const perStaticLoad = div(one(), left.staticLoad);
  // A trace of load keeps a lifted wheel's quotients finite.
  left.grip = max(mul(leftLoad, perStaticLoad), tiny());
  right.grip = max(mul(sub(axleLoad, leftLoad), perStaticLoad), tiny());
}

function transferLoads(car: Car): void {
  const staticFront = add(car.frontLeft.staticLoad, car.frontRight.staticLoad);
  const weight = add(staticFront, add(car.rearLeft.staticLoad, car.rearRight.staticLoad));
  const front = clamp(sub(staticFront, mul(car.pitchTransfer, car.ax)), zero(), weight);
  shareLoad(car.frontLeft, car.frontRight, front, mul(car.frontRollTransfer, car.ay));
  shareLoad(car.rearLeft, car.rearRight, sub(weight, front), mul(car.rearRollTransfer, car.ay));
}

function bodyRates(car: Car): void {
  const frontSideways = accelerate(car);
  const frontImbalance = sub(
    mul(sub(car.frontLeft.fx, car.frontRight.fx), car.cosSteer),
    mul(sub(car.frontLeft.fy, car.frontRight.fy), car.sinSteer),
  );
  const turning = addProduct(
    mul(car.frontLeft.x, frontSideways),
    car.rearLeft.x,
    add(car.rearLeft.fy, car.rearRight.fy),
  );
  const resisting = addProduct(
    mul(car.frontLeft.y, frontImbalance),
    car.rearLeft.y,
    sub(car.rearLeft.fx, car.rearRight.fx),
  );
  const downhillAhead = addProduct(mul(car.downhillX, car.cosYaw), car.downhillY, car.sinYaw);
  const downhillLeft = sub(mul(car.downhillY, car.cosYaw), mul(car.downhillX, car.sinYaw));
  car.vx.rate = addProduct(add(car.ax, downhillAhead), car.vy.value, car.yawRate.value);
  car.vy.rate = sub(add(car.ay, downhillLeft), mul(car.vx.value, car.yawRate.value));
  car.yawRate.rate = mul(sub(turning, resisting), car.perIzz);
}

/** Each phase runs over every car before the next begins, so the processor always has independent work at hand. */
export function derive(): void {
  const cars = run.vectors;
  for (let i = 0; i < cars; i++) {
    const car = carAt(i);
    findSlip(car, car.frontLeft, car.steer);
    findSlip(car, car.frontRight, car.steer);
    findSlip(car, car.rearLeft, zero());
    findSlip(car, car.rearRight, zero());
  }
  for (let i = 0; i < 4 * cars; i++) {
    const wheel = wheelAt(i);
    const scaled = neg(mul(wheel.stiffnessFactor, wheel.value));
    wheel.shape = sub(scaled, mul(wheel.curvature, sub(scaled, atan(scaled))));
    wheel.grip = one();
  }
  for (let i = 0; i < 4 * cars; i++) wheelAt(i).shape = mul(wheelAt(i).shapeFactor, atan(wheelAt(i).shape));
  for (let i = 0; i < 4 * cars; i++) wheelAt(i).shape = sin(wheelAt(i).shape);
  for (let i = 0; i < cars; i++) {
    accelerate(carAt(i));
    transferLoads(carAt(i));
  }
  for (let i = 0; i < 4 * cars; i++) wheelAt(i).grip = power(loadPowerAt(i), wheelAt(i).grip);
  for (let i = 0; i < cars; i++) bodyRates(carAt(i));
}
