# SI units. Torques and speeds are at the wheels.

schema_version: "0.5.0"
steering:
  bandwidth: 31.8227292947
  damping: 0.453540441874
  max_rate: 3.69096105353
  max_angle: 0.485035223671
esc:
  torque_per_amp: 0.0294018294126
  torque_stall: 8
  omega_free: 420
  efficiency: 0.85
electrical:
  current_max: 100
  regen_current_max: 60
  pack_nominal_v: 11.1
  pack_v_full: 12.6
  pack_v_empty: 9.9
  pack_capacity_ah: 5.2
  pack_internal_resistance: 0.02
drivetrain:
  accel_max: 10
  decel_max: 12
  v_max: 20
