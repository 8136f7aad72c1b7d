// The memory that the WebAssembly kernel and its caller share. kernel/ compiles this file too, so it holds only enums.

export enum Limit {
  Lanes = 64,
  /** Lanes that one SIMD vector holds. */
  Width = 2,
  Steps = 2048,
}

/** What each lane is given, by the names of the parameter table: one car, and how the logged inputs reach it. */
export enum Setting {
  mass,
  izz,
  lf,
  lr,
  track_front,
  track_rear,
  h_cog,
  wheel_radius,
  c_kappa,
  lsd_preload,
  roll_resist,
  drag_coeff,
  v_eps,
  steer_max,
  steer_rate_max,
  steer_bandwidth,
  steer_damping,
  torque_per_amp,
  current_max,
  regen_current_max,
  torque_stall,
  omega_free,
  drive_efficiency,
  pack_v_full,
  pack_nominal_v,
  pack_internal_resistance,
  accel_max,
  decel_max,
  v_max,
  steer_gain,
  steer_offset,
  steer_asymmetry,
  steer_curve,
  commandMin,
  commandMax,
  /** Seconds by which this lane reads each input ahead of the shared samples. */
  steerShift,
  driveShift,
  speedShift,
  /** How much more play this lane has than the shared samples, in the command's unit. */
  playShift,
  /** m/s per unit of the measured speed. */
  speedScale,
  wheel_spin,
  wheel_spin_lag,
  slope_x,
  slope_y,
  /** What InputSlot.Impulse adds to the sideways speed and the yaw rate. */
  start_vy,
  start_yaw_rate,
  FrontTyre,
  RearTyre = FrontTyre + 7,
  Count = RearTyre + 7,
}

/** Counted from Setting.FrontTyre or Setting.RearTyre. */
export enum TyreSetting {
  c_alpha,
  mu_y0,
  mu_x0,
  k_mu,
  shape_c,
  curvature_e,
  relax_length,
}

/** Shared by all lanes, at every half step. A slope is the change per second of shift. */
export enum InputSlot {
  Steer,
  SteerSlope,
  /** The command's change per unit of play. */
  PlaySide,
  Drive,
  DriveSlope,
  Speed,
  SpeedSlope,
  /** Per second: the gain of the observer that follows the measured speed. */
  SpeedGain,
  YawRate,
  /** Likewise for the yaw rate. Above zero only while a window warms up. */
  YawGain,
  /** Per second, for an instant while a window warms up. */
  Impulse,
  /** At the first node only: the heading in the map that the slope is given in. */
  CosHeading,
  SinHeading,
  Count,
}

/** What InputSlot.Drive is. */
export enum DriveKind {
  MotorCurrent,
  AccelCommand,
  /** The slope of the measured speed, where nothing tells the force. */
  SpeedChange,
}

/** What InputSlot.Speed measures. */
export enum SpeedKind {
  DrivenWheels,
  RollingWheels,
  Ground,
}

export enum DifferentialKind {
  open,
  spool,
  lsd,
}
