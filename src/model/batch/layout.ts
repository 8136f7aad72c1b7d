// The memory that the WebAssembly kernel and its caller share. kernel/ compiles this file too, so it holds only enums.

export enum Limit {
  Lanes = 64,
  /** Lanes that one SIMD vector holds. */
  Width = 2,
  Steps = 2048,
  /** Values that the averages of one rollout may take up. */
  Sums = 262144,
}

/** What each lane is given: one car, and how the logged inputs reach it. */
export enum Setting {
  Mass,
  Izz,
  Lf,
  Lr,
  TrackFront,
  TrackRear,
  CogHeight,
  WheelRadius,
  SlipStiffness,
  LsdPreload,
  RollResist,
  Drag,
  SpeedFloor,
  SteerMax,
  SteerRateMax,
  SteerBandwidth,
  SteerDamping,
  TorquePerAmp,
  CurrentMax,
  RegenCurrentMax,
  TorqueStall,
  OmegaFree,
  Efficiency,
  PackVolts,
  PackNominalVolts,
  PackResistance,
  AccelMax,
  DecelMax,
  SpeedMax,
  SteerGain,
  SteerOffset,
  SteerAsymmetry,
  SteerCurve,
  CommandMin,
  CommandMax,
  /** Seconds by which this lane reads each input ahead of the shared samples. */
  SteerShift,
  DriveShift,
  SpeedShift,
  /** m/s per unit of the measured speed. */
  SpeedScale,
  Spin,
  SpinLag,
  /** What InputSlot.Kick adds to the sideways speed and the yaw rate. */
  KickVy,
  KickYawRate,
  FrontTyre,
  RearTyre = FrontTyre + 7,
  Count = RearTyre + 7,
}

/** Counted from Setting.FrontTyre or Setting.RearTyre. */
export enum TyreSetting {
  AxleStiffness,
  MuY,
  MuX,
  LoadSensitivity,
  Shape,
  Curvature,
  RelaxLength,
}

/** Shared by all lanes, at every half step. A slope is the change per second of shift. */
export enum InputSlot {
  Steer,
  SteerSlope,
  Drive,
  DriveSlope,
  Speed,
  SpeedSlope,
  /** Per second: how hard the speed is drawn to the measured one. */
  SpeedPull,
  YawRate,
  /** Likewise for the yaw rate. Above zero only while a window warms up. */
  YawPull,
  /** Per second, for an instant while a window warms up. */
  Kick,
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
  Open,
  Spool,
  LimitedSlip,
}

/** What is recorded at every step. Those from Vx on are recorded only when asked for. */
export enum Signal {
  YawRate,
  YawAccel,
  Ax,
  Ay,
  WheelSpeed,
  RollingSpeed,
  X,
  Y,
  Yaw,
  CosYaw,
  SinYaw,
  Vx,
  Vy,
  Steer,
  SteerRate,
  SlipFront,
  SlipRear,
  /** m/s² that the drive was asked for, that the motor gave, and that the tyres then could not deliver. */
  Asked,
  Motor,
  Excess,
  Count,
}
