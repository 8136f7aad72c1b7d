# SI units. Torques and speeds are at the wheels.

schema_version: "0.5.0"
steering:
  bandwidth: 30.4426201355
  damping: 1.07537894526
  max_rate: 7
  max_angle: 0.4641646785
esc:
  torque_per_amp: 0.035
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
