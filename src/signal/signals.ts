// kernel/ compiles this file too, so it holds only an enum.

/** What a plant records at every step. No sensor reads those from vx on, so they are recorded only when asked for. */
export enum Signal {
  yawRate,
  yawAccel,
  ax,
  ay,
  wheelSpeed,
  rollingSpeed,
  x,
  y,
  yaw,
  cosYaw,
  sinYaw,
  vx,
  vy,
  steer,
  steerRate,
  slipFront,
  slipRear,
  /** m/s² that the drive was asked for, that the motor gave, and that the tyres then could not deliver. */
  asked,
  motor,
  excess,
  Count,
}
