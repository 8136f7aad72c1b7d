# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
method: "Practice laps. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-01-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 70.8015800128
    stddev: 7.04351569251
    unit: N/rad
  c_alpha_r:
    value: 170.354497644
    stddev: 14.5508283658
    unit: N/rad
  mu_y0:
    value: 0.758958883004
    stddev: 0.0241889278048
    unit: "1"
  steer_rate_max:
    value: 4.92669970048
    stddev: 0.628951352625
    unit: rad/s
  steer_gain:
    value: 1.44315588504
    stddev: 0.0702513432034
    unit: rad/unit
  steer_offset:
    value: 0.0122874463656
    stddev: 0.00288363241261
    unit: rad
  steer_curve:
    value: -0.424564522252
    stddev: 0.0663820082831
    unit: "1/rad²"
  gyro_bias:
    value: -0.00225979111395
    stddev: 0.0073057854119
    unit: rad/s
  gyro_scale:
    value: 1.02388048909
    stddev: 0.00416348071331
    unit: "1"
  accel_bias_y:
    value: 0.328915593841
    stddev: 0.0375494414241
    unit: "m/s²"
  accel_scale_y:
    value: 0.981924404281
    stddev: 0.0058448895227
    unit: "1"
  imu_x:
    value: 0.207259549525
    stddev: 0.00715417509081
    unit: m
  imu_y:
    value: 0.0157694394762
    stddev: 0.0126521587805
    unit: m
  imu_yaw:
    value: 0.085152363085
    stddev: 0.0195374871942
    unit: rad
  pose_x:
    value: 0.00672854950091
    stddev: 0.00292077443089
    unit: m
  pose_y:
    value: -0.00244454612397
    stddev: 0.000880169419086
    unit: m
  pose_yaw:
    value: 0.0202800297204
    stddev: 0.000866578786376
    unit: rad
  izz:
    value: 0.0670026694338
    stddev: 0.00714193376635
    unit: "kg·m²"
data:
  - name: laps-1.csv
    sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
  - name: laps-2.csv
    sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
notes: "These values remain provisional: c_kappa, mu_y0_rear, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
