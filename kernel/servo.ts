// From the logged command to the road-wheel angle. Nothing else acts on the servo, so it is stepped on its own.
import {InputSlot, Setting} from '../src/model/batch/layout';
import {Car, input, setting} from './car';
import {abs, add, addProduct, all, clamp, cosFromSin, half, less, mul, neg, one, sin, sub} from './lanes';

export function commandedAngle(car: Car, node: i32): v128 {
  const command = addProduct(
    addProduct(input(node, InputSlot.Steer), input(node, InputSlot.PlaySide), setting(car, Setting.playShift)),
    input(node, InputSlot.SteerSlope),
    setting(car, Setting.steerShift),
  );
  const clipped = clamp(command, setting(car, Setting.commandMin), setting(car, Setting.commandMax));
  const linear = mul(setting(car, Setting.steer_gain), clipped);
  const bend = addProduct(setting(car, Setting.steer_asymmetry), linear, setting(car, Setting.steer_curve));
  const stop = setting(car, Setting.steer_max);
  return clamp(
    addProduct(setting(car, Setting.steer_offset), linear, addProduct(one(), linear, bend)),
    neg(stop),
    stop,
  );
}

export function setSteer(car: Car, angle: v128): void {
  car.steer = angle;
  car.sinSteer = sin(angle);
  car.cosSteer = cosFromSin(car.sinSteer);
}

export function slewRate(car: Car, rate: v128): v128 {
  const limit = setting(car, Setting.steer_rate_max);
  return clamp(rate, neg(limit), limit);
}

function servoAccel(car: Car, error: v128, rate: v128): v128 {
  const bandwidth = setting(car, Setting.steer_bandwidth);
  return mul(bandwidth, sub(mul(bandwidth, error), mul(setting(car, Setting.steer_damping), add(rate, rate))));
}

/** One RK4 step from `node` to the next. */
export function stepServo(car: Car, node: i32, seconds: f64): void {
  const h = all(seconds);
  const error = sub(commandedAngle(car, node), car.steer);
  const rate1 = car.steerRate;
  // On a circle the servo is at rest.
  if (!v128.any_true(v128.or(error, rate1))) return;
  const slew1 = slewRate(car, rate1);
  const accel1 = servoAccel(car, error, rate1);
  const rate2 = addProduct(rate1, half(h), accel1);
  const slew2 = slewRate(car, rate2);
  const accel2 = servoAccel(car, sub(error, mul(half(h), slew1)), rate2);
  const rate3 = addProduct(rate1, half(h), accel2);
  const slew3 = slewRate(car, rate3);
  const accel3 = servoAccel(car, sub(error, mul(half(h), slew2)), rate3);
  const rate4 = addProduct(rate1, h, accel3);
  const accel4 = servoAccel(car, sub(error, mul(h, slew3)), rate4);
  const third = all(seconds / 3);
  const angle = addProduct(car.steer, third, add(half(add(slew1, slewRate(car, rate4))), add(slew2, slew3)));
  const stop = setting(car, Setting.steer_max);
  const rate = addProduct(rate1, third, add(half(add(accel1, accel4)), add(accel2, accel3)));
  car.steerRate = v128.andnot(rate, less(stop, abs(angle)));
  setSteer(car, clamp(angle, neg(stop), stop));
}
