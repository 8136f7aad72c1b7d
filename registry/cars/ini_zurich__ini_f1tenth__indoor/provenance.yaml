# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
method: "Practice laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-01-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 73.7930158187
    stddev: 16.4077153083
    unit: N/rad
  c_alpha_r:
    value: 177.920426033
    stddev: 22.9207295778
    unit: N/rad
  mu_y0:
    value: 0.73672873744
    stddev: 0.0588947763181
    unit: "1"
  steer_gain:
    value: 1.41933823092
    stddev: 0.140890191282
    unit: rad/unit
  steer_offset:
    value: 0.0162020842247
    stddev: 0.0029897671133
    unit: rad
  steer_asymmetry:
    value: -0.0626451618149
    stddev: 0.0391739950272
    unit: "1/rad"
  steer_curve:
    value: -0.349832113215
    stddev: 0.166836850252
    unit: "1/rad²"
  gyro_bias:
    value: 0.000265190622105
    stddev: 0.00610206328585
    unit: rad/s
  gyro_scale:
    value: 1.02313951204
    stddev: 0.00509334754095
    unit: "1"
  accel_bias_y:
    value: 0.306733183737
    stddev: 0.0351353877335
    unit: "m/s²"
  accel_scale_y:
    value: 0.980228163953
    stddev: 0.00607302692392
    unit: "1"
  imu_x:
    value: 0.214983859821
    stddev: 0.0145149620055
    unit: m
  imu_y:
    value: -0.00249092361468
    stddev: 0.0107278964375
    unit: m
  pose_x:
    value: 0.00545762069976
    stddev: 0.00502187802191
    unit: m
  pose_y:
    value: -0.00207753558764
    stddev: 0.00098745429192
    unit: m
  pose_yaw:
    value: 0.0210012463867
    stddev: 0.0012048406353
    unit: rad
  slope_x:
    value: -0.0153676062935
    stddev: 0.00256948870776
    unit: "1"
  slope_y:
    value: -0.00974125468324
    stddev: 0.0120517861299
    unit: "1"
  izz:
    value: 0.0673900487244
    stddev: 0.0147215474143
    unit: "kg·m²"
data:
  - name: laps-1.csv
    sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
  - name: laps-2.csv
    sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
notes: "These values remain provisional: c_kappa, mu_y0_rear, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
