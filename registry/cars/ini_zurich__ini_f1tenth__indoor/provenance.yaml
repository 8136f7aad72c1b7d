# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
method: "Practice laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-01-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 73.7930198271
    stddev: 16.4281910248
    unit: N/rad
  c_alpha_r:
    value: 177.920435827
    stddev: 22.8740123498
    unit: N/rad
  mu_y0:
    value: 0.736728748536
    stddev: 0.0591334474145
    unit: "1"
  steer_gain:
    value: 1.41933820472
    stddev: 0.140835110204
    unit: rad/unit
  steer_offset:
    value: 0.0162020840962
    stddev: 0.00298356161148
    unit: rad
  steer_asymmetry:
    value: -0.0626451629791
    stddev: 0.0391627589784
    unit: "1/rad"
  steer_curve:
    value: -0.349832099316
    stddev: 0.166806759419
    unit: "1/rad²"
  gyro_bias:
    value: 0.000265190471919
    stddev: 0.00610206417052
    unit: rad/s
  gyro_scale:
    value: 1.02313951108
    stddev: 0.00509334994362
    unit: "1"
  accel_bias_y:
    value: 0.306733175807
    stddev: 0.0351353808565
    unit: "m/s²"
  accel_scale_y:
    value: 0.980228164197
    stddev: 0.00607303015862
    unit: "1"
  imu_x:
    value: 0.21498385202
    stddev: 0.014514982848
    unit: m
  imu_y:
    value: -0.00249092665095
    stddev: 0.0107279120644
    unit: m
  pose_x:
    value: 0.00545761710543
    stddev: 0.00501798619678
    unit: m
  pose_y:
    value: -0.00207753562728
    stddev: 0.000987454146455
    unit: m
  pose_yaw:
    value: 0.0210012470197
    stddev: 0.00120484340042
    unit: rad
  slope_x:
    value: -0.015367605511
    stddev: 0.00256949068061
    unit: "1"
  slope_y:
    value: -0.00974125601852
    stddev: 0.0120531865679
    unit: "1"
  izz:
    value: 0.0673900477703
    stddev: 0.0147225361518
    unit: "kg·m²"
data:
  - name: laps-1.csv
    sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
  - name: laps-2.csv
    sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
notes: "These values remain provisional: c_kappa, mu_y0_rear, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
