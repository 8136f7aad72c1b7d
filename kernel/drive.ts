// The drive force: what the log says was asked for, plus a pull towards the measured speed.
import {DriveKind, InputSlot, Setting, SpeedKind} from '../src/model/batch/layout';
import {Car, input, run, setting, Wheel} from './car';
import {
  abs,
  add,
  addProduct,
  all,
  choose,
  clamp,
  div,
  gravity,
  half,
  less,
  max,
  min,
  mul,
  neg,
  one,
  sqrt,
  sub,
  tanh,
  zero,
} from './lanes';

/** m/s. */
const CLEAR_SPIN = 0.1;

/** An input as this lane reads it: `shift` seconds ahead of the shared sample. */
function shiftedInput(car: Car, node: i32, which: InputSlot, slope: InputSlot, shift: Setting): v128 {
  return addProduct(input(node, which), input(node, slope), setting(car, shift));
}

export function measuredSpeed(car: Car, node: i32): v128 {
  const reading = shiftedInput(car, node, InputSlot.Speed, InputSlot.SpeedSlope, Setting.speedShift);
  return mul(reading, setting(car, Setting.speedScale));
}

function torqueAt(car: Car, wanted: v128, omega: v128, volts: v128): v128 {
  const headroom = sub(div(volts, setting(car, Setting.pack_nominal_v)), div(omega, setting(car, Setting.omega_free)));
  const perAmp = setting(car, Setting.torque_per_amp);
  const most = min(
    max(zero(), mul(setting(car, Setting.torque_stall), headroom)),
    mul(perAmp, setting(car, Setting.current_max)),
  );
  return clamp(wanted, neg(mul(perAmp, setting(car, Setting.regen_current_max))), most);
}

/** SlipX's motor and battery, on a full pack. */
function motorForce(car: Car): v128 {
  const radius = setting(car, Setting.wheel_radius);
  const wanted = mul(car.asked, radius);
  const omega = div(car.drivenSpeed, radius);
  const open = setting(car, Setting.pack_v_full);
  const efficiency = setting(car, Setting.drive_efficiency);
  const shaftPower = mul(torqueAt(car, wanted, omega, open), omega);
  const power = choose(less(shaftPower, zero()), mul(shaftPower, efficiency), div(shaftPower, efficiency));
  const spare = sub(mul(half(open), half(open)), mul(setting(car, Setting.pack_internal_resistance), power));
  return div(torqueAt(car, wanted, omega, add(half(open), sqrt(max(spare, zero())))), radius);
}

export function updateDemand(car: Car, node: i32): void {
  const mass = setting(car, Setting.mass);
  const reading = shiftedInput(car, node, InputSlot.Drive, InputSlot.DriveSlope, Setting.driveShift);
  if (run.drive === DriveKind.MotorCurrent) {
    car.asked = div(mul(reading, setting(car, Setting.torque_per_amp)), setting(car, Setting.wheel_radius));
  } else if (run.drive === DriveKind.SpeedChange) {
    car.asked = addProduct(car.losses, mass, mul(reading, setting(car, Setting.speedScale)));
  } else {
    const most = v128.and(less(car.vx.value, setting(car, Setting.v_max)), setting(car, Setting.accel_max));
    car.asked = mul(mass, clamp(reading, neg(setting(car, Setting.decel_max)), most));
  }
  car.feedforward = run.drive === DriveKind.AccelCommand ? motorForce(car) : car.asked;
  car.demand = add(car.feedforward, car.feedback);

  const vx = max(car.vx.value, zero());
  const rolling = mul(
    mul(setting(car, Setting.roll_resist), mul(mass, gravity())),
    tanh(div(vx, setting(car, Setting.v_eps))),
  );
  car.resistance = addProduct(rolling, setting(car, Setting.drag_coeff), mul(vx, vx));
}

/** m/s by which the rim outruns the hub. */
function slipSpeed(car: Car, wheel: Wheel): v128 {
  return mul(div(wheel.speed, mul(setting(car, Setting.c_kappa), wheel.grip)), wheel.fx);
}

export function deliveredForce(car: Car): v128 {
  return add(add(car.frontLeft.fx, car.frontRight.fx), add(car.rearLeft.fx, car.rearRight.fx));
}

/** The driven wheels' mean speed, from an undriven wheel's fx of 0 and a mean wheel speed of vx on each axle. */
function drivenSpeed(car: Car, share: v128): v128 {
  const front = add(slipSpeed(car, car.frontLeft), slipSpeed(car, car.frontRight));
  const rear = add(slipSpeed(car, car.rearLeft), slipSpeed(car, car.rearRight));
  return addProduct(car.vx.value, share, add(front, rear));
}

/** Spin trails the torque that causes it, so its trend says where it is heading. Below a clear spin the trend is noise. */
function spinToCome(car: Car, node: i32, gripping: v128): v128 {
  const spin = abs(sub(measuredSpeed(car, node), gripping));
  const clear = clamp(sub(mul(spin, all(1 / CLEAR_SPIN)), one()), zero(), one());
  const trend = sub(mul(input(node, InputSlot.SpeedSlope), setting(car, Setting.speedScale)), car.vx.rate);
  return mul(mul(clear, setting(car, Setting.wheel_spin_lag)), trend);
}

/**
 * Sets the pull for the coming step, and returns what the driven wheels' sensor should read.
 *
 * The pull's own slip is taken out of that reading. Otherwise the sensor's noise would pass through a loop whose gain
 * depends on c_kappa, and the fit would choose c_kappa to quieten the noise.
 */
export function followSpeed(car: Car, node: i32, dt: f64): v128 {
  const share = all(run.frontDriven && run.rearDriven ? 0.25 : 0.5);
  const mass = setting(car, Setting.mass);
  const pull = mul(mass, input(node, InputSlot.SpeedGain));
  const delivered = deliveredForce(car);
  const excess = sub(car.demand, delivered);
  const commanded = run.drive === DriveKind.AccelCommand;
  const unexplained = commanded ? car.feedback : sub(delivered, car.feedforward);
  car.drivenSpeed = drivenSpeed(car, share);
  car.losses = sub(delivered, mul(mass, car.vx.rate));
  const slipPerNewton = div(mul(share, car.vx.value), setting(car, Setting.c_kappa));
  const gripping = sub(car.drivenSpeed, mul(slipPerNewton, unexplained));

  // A measured current is the force delivered, so the pull must supply any excess. That takes a lead in speed,
  // which stands for part of the wheels' spin and is no error.
  const followsWheels = run.speed === SpeedKind.DrivenWheels;
  const leads = followsWheels && !commanded;
  const wheelSpeed = sub(add(gripping, car.spin), leads ? spinToCome(car, node, gripping) : zero());
  const leadPerNewton = leads ? div(one(), pull) : zero();
  const spinPerNewton = max(
    mul(setting(car, Setting.wheel_spin), car.perMass),
    mul(half(half(leadPerNewton)), all(0.5)),
  );
  const spin = mul(sub(spinPerNewton, leadPerNewton), excess);
  car.spin = addProduct(
    car.spin,
    div(all(dt), add(setting(car, Setting.wheel_spin_lag), all(dt))),
    sub(spin, car.spin),
  );
  car.feedback = mul(pull, sub(measuredSpeed(car, node), followsWheels ? wheelSpeed : car.vx.value));
  return addProduct(wheelSpeed, leadPerNewton, excess);
}
