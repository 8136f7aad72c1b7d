import type {Vehicle} from '../domain/vehicle.js';
import {limitInput} from '../model/chassis.js';
import {Powertrain} from '../model/powertrain.js';
import {State} from '../model/state.js';
import {clamp} from '../signal/statistics.js';
import type {SetPoint} from './schedule.js';

/** What a stock car has between /drive and the tyres, and SlipX's core has not. */
export interface Drive {
  /** The wheel speed that the controller aims for, per m/s asked: the driver's ERPM gain over the true one. */
  speedRatio: number;
  /** The inertia of wheels, gears and rotor, as kilograms at the rim. 0 for wheels that never spin up. */
  spinMass: number;
  controller: {
    /** m/s² per m/s of error, and per metre of its integral. */
    proportional: number;
    integral: number;
    /** Its own limits on the set-point, in m/s² and m/s. A ramp of 0 is none. */
    ramp: number;
    speed_max: number;
  };
}

const CURRENT_LOOP_SECONDS = 0.02;
/** How quickly a spinning wheel is dragged back once its tyre has grip to spare. */
const REGRIP_SECONDS = 0.008;
/** m/s². Enough for rolling and cornering resistance, and too little to wind up in a launch. */
const INTEGRAL_LIMIT = 3;
const INTEGRATES_WITHIN = 0.5;

/** The speed controller, and wheels that spin up when the motor gives more than the tyres pass on. */
export class Drivetrain {
  readonly motor: Powertrain;
  /** The core's wheel speeds with the spin added, which is what the motor turns at. */
  readonly shaft = new State();
  /** m/s at the rim, over the driven wheels. */
  wheelSpeed = 0;
  current = 0;
  private readonly driven: number[];
  private readonly asked = {steer: 0, accel: 0};
  private readonly allowed = {steer: 0, accel: 0};
  private accumulated = 0;
  private spin = 0;
  private setPoint = 0;

  constructor(
    private readonly vehicle: Vehicle,
    private readonly drive: Drive,
    private readonly dt: number,
  ) {
    this.motor = new Powertrain(vehicle);
    this.driven = {'2WD_front': [0, 1], '2WD_rear': [2, 3], '4WD': [0, 1, 2, 3]}[vehicle.layout];
    this.shaft.omega.fill(0);
    this.shaft.soc = 1;
  }

  private limited(speed: number): number {
    const {ramp, speed_max} = this.drive.controller;
    const step = (ramp || Infinity) * this.dt;
    return (this.setPoint = clamp(Math.min(speed, speed_max), this.setPoint - step, this.setPoint + step));
  }

  /** The acceleration to ask of the core for the next step. A spinning wheel pulls on its tyre beyond the motor. */
  demand(point: SetPoint): number {
    const {vehicle, asked, allowed, motor} = this;
    const wanted = point.speed === undefined ? (point.accel ?? 0) : this.control(this.limited(point.speed));
    if (!point.speed) this.accumulated = 0;
    asked.accel += (wanted - asked.accel) * (1 - Math.exp(-this.dt / CURRENT_LOOP_SECONDS));
    limitInput(vehicle, asked, allowed);
    if (this.wheelSpeed >= vehicle.v_max) allowed.accel = Math.min(allowed.accel, 0);
    motor.solve(this.shaft, allowed);
    return (motor.torque / vehicle.wheel_radius + (this.drive.spinMass * this.spin) / REGRIP_SECONDS) / vehicle.mass;
  }

  /** Takes in the step that the core made. */
  follow(state: State, parked: boolean): void {
    const {vehicle, shaft, driven} = this;
    const excess = this.motor.torque / vehicle.wheel_radius - state.driveDelivered;
    const rolling = (driven.reduce((sum, wheel) => sum + state.omega[wheel], 0) / driven.length) * vehicle.wheel_radius;
    if (this.drive.spinMass > 0) this.spin += (excess / this.drive.spinMass) * this.dt;
    // A brake locks a wheel, and does not turn it backwards.
    this.spin = parked ? 0 : Math.max(this.spin, -Math.max(rolling, 0));
    shaft.soc = clamp(shaft.soc + this.motor.socRate * this.dt, 0, 1);
    shaft.omega.set(state.omega);
    for (const wheel of driven) shaft.omega[wheel] += this.spin / vehicle.wheel_radius;
    this.wheelSpeed = rolling + this.spin;
    this.current = parked ? 0 : this.motor.torque / vehicle.torque_per_amp;
  }

  private control(speed: number): number {
    const {proportional, integral} = this.drive.controller;
    const error = speed * this.drive.speedRatio - this.wheelSpeed;
    if (Math.abs(error) < INTEGRATES_WITHIN)
      this.accumulated = clamp(this.accumulated + integral * error * this.dt, -INTEGRAL_LIMIT, INTEGRAL_LIMIT);
    return proportional * error + this.accumulated;
  }
}
