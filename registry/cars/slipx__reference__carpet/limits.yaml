# SI units. Torques and speeds are at the wheels.

schema_version: "0.5.0"
steering:
  bandwidth: 45
  damping: 0.7
  max_rate: 10
  max_angle: 0.4
esc:
  torque_per_amp: 0.01
  torque_stall: 2
  omega_free: 480
  efficiency: 0.85
electrical:
  current_max: 120
  regen_current_max: 40
  pack_nominal_v: 11.1
  pack_v_full: 12.6
  pack_v_empty: 9.9
  pack_capacity_ah: 5.2
  pack_internal_resistance: 0.02
drivetrain:
  accel_max: 8
  decel_max: 12
  v_max: 20
