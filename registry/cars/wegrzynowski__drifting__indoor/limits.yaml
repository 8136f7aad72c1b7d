# SI units. Torques and speeds are at the wheels.

schema_version: "0.5.0"
steering:
  bandwidth: 30.693021049
  damping: 0.461538692831
  max_rate: 3.72437042963
  max_angle: 0.485845576763
esc:
  torque_per_amp: 0.0295138059943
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
