import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import {Axle} from './axle.js';
import {floorSpeed, limitInput, resistance} from './chassis.js';
import type {Integrator, TierEquations} from './integrator.js';
import {Powertrain} from './powertrain.js';
import type {Input, State} from './state.js';
import {deriveServo} from './steering.js';
import type {Wheel} from './wheel.js';

const [VX, VY, YAW_RATE, LAGGED_SLIP, STEER_RATE, SOC, X, Y, YAW, STEER] = [0, 1, 2, 3, 7, 8, 9, 10, 11, 12];

/** L2: four MF-lite tyres with load transfer and lag, behind a drivetrain and a servo. */
export class DoubleTrack implements TierEquations {
  readonly size = 13;
  readonly velocities = 9;
  private readonly held: Input = {steer: NaN, accel: NaN};
  private readonly powertrain: Powertrain;
  private readonly front: Axle;
  private readonly rear: Axle;
  private readonly wheels: readonly Wheel[];
  private readonly body = {cosSteer: NaN, sinSteer: NaN, resistance: NaN, ax: NaN, ay: NaN, moment: NaN};

  constructor(private readonly vehicle: Vehicle) {
    this.powertrain = new Powertrain(vehicle);
    this.front = new Axle(vehicle, 'front');
    this.rear = new Axle(vehicle, 'rear');
    this.wheels = [this.front.left, this.front.right, this.rear.left, this.rear.right];
  }

  step(state: State, input: Input, integrator: Integrator): void {
    const {vehicle, held, powertrain} = this;
    const {vector} = integrator;
    limitInput(vehicle, input, held);
    if (state.vx >= vehicle.v_max && held.accel > 0) held.accel = 0;
    powertrain.solve(state, held);
    state.driveDemanded = powertrain.torque / vehicle.wheel_radius;
    this.front.demand = this.front.driveShare * state.driveDemanded;
    this.rear.demand = this.rear.driveShare * state.driveDemanded;

    pack(state, vector);
    integrator.advance(state);
    if (Math.abs(vector[STEER]) > vehicle.steer_max) {
      vector[STEER] = Math.sign(vector[STEER]) * vehicle.steer_max;
      vector[STEER_RATE] = 0;
    }
    vector[SOC] = Math.min(Math.max(vector[SOC], 0), 1);
    unpack(vector, state);
    integrator.evaluate();
    this.report(state);
  }

  derive(at: Float64Array, rate: Float64Array): void {
    const {vehicle, body} = this;
    this.deriveSlips(at, rate);
    body.cosSteer = Math.cos(at[STEER]);
    body.sinSteer = Math.sin(at[STEER]);
    body.resistance = resistance(vehicle, at[VX]);
    // Exactly two passes: the first, at the standing loads, says how much load the second moves.
    body.ax = body.ay = 0;
    this.resolveForces();
    this.resolveForces();

    const cos = Math.cos(at[YAW]);
    const sin = Math.sin(at[YAW]);
    rate[VX] = body.ax + at[VY] * at[YAW_RATE];
    rate[VY] = body.ay - at[VX] * at[YAW_RATE];
    rate[YAW_RATE] = body.moment / vehicle.izz;
    rate[X] = at[VX] * cos - at[VY] * sin;
    rate[Y] = at[VX] * sin + at[VY] * cos;
    rate[YAW] = at[YAW_RATE];
    rate[SOC] = this.powertrain.socRate;

    deriveServo(vehicle, this.held, at, rate, STEER, STEER_RATE);
  }

  private deriveSlips(at: Float64Array, rate: Float64Array): void {
    for (let i = 0; i < 4; i++) {
      const wheel = this.wheels[i];
      wheel.speed = at[VX] - at[YAW_RATE] * wheel.y;
      wheel.flooredSpeed = floorSpeed(wheel.speed, this.vehicle.v_eps);
      wheel.slipAngle = Math.atan2(at[VY] + at[YAW_RATE] * wheel.x, wheel.flooredSpeed) - (i < 2 ? at[STEER] : 0);
      wheel.laggedSlip = at[LAGGED_SLIP + i];
      wheel.readCurve();
      rate[LAGGED_SLIP + i] = (Math.abs(wheel.speed) / wheel.tyre.relaxLength) * (wheel.slipAngle - wheel.laggedSlip);
    }
  }

  /** Loads the wheels for the body's accelerations, and replaces those by what the tyres then give. */
  private resolveForces(): void {
    const {vehicle, body, front, rear} = this;
    const {mass, lf, lr} = vehicle;
    const weight = mass * GRAVITY;
    const rearwards = (mass * body.ax * vehicle.h_cog) / (lf + lr);
    front.load = Math.min(Math.max(front.staticLoad - rearwards, 0), weight);
    rear.load = Math.min(Math.max(rear.staticLoad + rearwards, 0), weight);
    front.lateralAcceleration = rear.lateralAcceleration = body.ay;
    front.resolve();
    rear.resolve();

    // Each axle's pair is summed first, so that a mirrored run is the same to the last bit.
    const {cosSteer, sinSteer} = body;
    const leftX = front.left.fx * cosSteer - front.left.fy * sinSteer;
    const rightX = front.right.fx * cosSteer - front.right.fy * sinSteer;
    const frontY = (front.left.fx + front.right.fx) * sinSteer + (front.left.fy + front.right.fy) * cosSteer;
    const rearY = rear.left.fy + rear.right.fy;
    body.ax = (leftX + rightX + (rear.left.fx + rear.right.fx) - body.resistance) / mass;
    body.ay = (frontY + rearY) / mass;
    body.moment =
      lf * frontY - lr * rearY + front.left.y * (rightX - leftX) + rear.left.y * (rear.right.fx - rear.left.fx);
  }

  private report(state: State): void {
    const {vehicle, powertrain, body} = this;
    const {slipAngle, fx, fy} = state;
    for (let i = 0; i < 4; i++) {
      const wheel = this.wheels[i];
      slipAngle[i] = wheel.slipAngle;
      fx[i] = wheel.fx;
      fy[i] = wheel.fy;
      state.fz[i] = wheel.load;
      state.slipRatio[i] = wheel.slipStiffness === 0 ? 0 : wheel.fx / wheel.slipStiffness;
      state.omega[i] = (wheel.speed * (1 + state.slipRatio[i])) / vehicle.wheel_radius;
    }
    state.ax = body.ax;
    state.ay = body.ay;
    state.slipFront = (slipAngle[0] + slipAngle[1]) / 2;
    state.slipRear = (slipAngle[2] + slipAngle[3]) / 2;
    state.forceFront = fy[0] + fy[1];
    state.forceRear = fy[2] + fy[3];
    state.driveDelivered = fx[0] + fx[1] + (fx[2] + fx[3]);
    state.motorCurrent = powertrain.torque / vehicle.torque_per_amp;
    state.packCurrent = powertrain.packCurrent;
    state.packVoltage = powertrain.voltage;
  }
}

function pack(state: State, vector: Float64Array): void {
  vector[VX] = state.vx;
  vector[VY] = state.vy;
  vector[YAW_RATE] = state.yawRate;
  for (let i = 0; i < 4; i++) vector[LAGGED_SLIP + i] = state.laggedSlip[i];
  vector[STEER_RATE] = state.steerRate;
  vector[SOC] = state.soc;
  vector[STEER] = state.steer;
}

function unpack(vector: Float64Array, state: State): void {
  state.vx = vector[VX];
  state.vy = vector[VY];
  state.yawRate = vector[YAW_RATE];
  for (let i = 0; i < 4; i++) state.laggedSlip[i] = vector[LAGGED_SLIP + i];
  state.steerRate = vector[STEER_RATE];
  state.soc = vector[SOC];
  state.steer = vector[STEER];
}
