// Axes, signs and the order of the wheels are those of domain/vehicle.ts.

/** Held over one step. */
export interface Input {
  /** The road-wheel angle asked for. */
  steer: number;
  /** The acceleration asked of the drivetrain, before any resistance. */
  accel: number;
}

const perWheel = (value: number): Float64Array => new Float64Array(4).fill(value);

/** All that one step hands to the next, and what it reports. What a tier cannot represent is NaN. */
export class State {
  /** The centre of gravity on the ground. Yaw is in (-π, π]. */
  x = 0;
  y = 0;
  yaw = 0;
  /** At the centre of gravity, in the car's axes. */
  vx = 0;
  vy = 0;
  yawRate = 0;
  /** The road-wheel angle. */
  steer = 0;

  // Carried from step to step at L2 alone.
  steerRate = NaN;
  soc = NaN;
  readonly laggedSlip = perWheel(NaN);
  readonly omega = perWheel(NaN);

  // Reported by a step, and never read by the next.
  /** Specific force at the centre of gravity. */
  ax = NaN;
  ay = NaN;
  /** From L1: each axle's slip angle (at L2 the mean of its wheels') and its lateral force in the wheels' frame. */
  slipFront = NaN;
  slipRear = NaN;
  forceFront = NaN;
  forceRear = NaN;
  /** From L1, in newtons: what the motor asked of the driven tyres, and what they passed to the ground. */
  driveDemanded = NaN;
  driveDelivered = NaN;
  /** L2, for each wheel, with forces in its own frame. */
  readonly slipAngle = perWheel(NaN);
  readonly slipRatio = perWheel(NaN);
  readonly fx = perWheel(NaN);
  readonly fy = perWheel(NaN);
  readonly fz = perWheel(NaN);
  /** L2. */
  motorCurrent = NaN;
  packCurrent = NaN;
  packVoltage = NaN;

  clone(): State {
    const copy = new State();
    for (const [key, value] of Object.entries(this)) {
      Reflect.set(copy, key, value instanceof Float64Array ? value.slice() : value);
    }
    return copy;
  }
}
