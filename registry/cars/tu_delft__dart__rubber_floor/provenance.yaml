# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Lorenzo Lyons, TU Delft (github.com/Lorenzo-Lyons/DART, MIT)"
method: "Circles at rising speed, and free driving. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2024-09-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 62.9183118154
    stddev: 6.32113237397
    unit: N/rad
  c_alpha_r:
    value: 81.6145465701
    stddev: 5.26814443234
    unit: N/rad
  steer_gain:
    value: 0.462028781338
    stddev: 0.0244758982262
    unit: rad/unit
  steer_play:
    value: 0.00762004846531
    stddev: 0.00150231339569
    unit: rad
  gyro_bias:
    value: -0.0142370562501
    stddev: 0.00809754589109
    unit: rad/s
  gyro_scale:
    value: 1.02522926331
    stddev: 0.00263189212491
    unit: "1"
  imu_latency:
    value: 0.0562100158088
    stddev: 0.0214648013035
    unit: s
  pose_x:
    value: 0.110617701534
    stddev: 0.00132268979487
    unit: m
  pose_y:
    value: -0.0110373043961
    stddev: 0.000699709341496
    unit: m
  pose_yaw:
    value: -0.00985843122237
    stddev: 0.000544070983606
    unit: rad
  slope_x:
    value: -0.00656388522435
    stddev: 0.00101725930068
    unit: "1"
  slope_y:
    value: 0.00306277134932
    stddev: 0.000999029975942
    unit: "1"
data:
  - name: skidpad-left.csv
    sha256: "9c3a8f0626866b1a2034162fec28f64f9a84e715a83cc2cc92625279077b9124"
  - name: skidpad-right.csv
    sha256: "3f908e073027bfdf9e7d8389321e28906f60a64b03130e74ed5ce47b0dc654db"
  - name: skidpad-left-wide.csv
    sha256: f582ff5b38fc36c84ff550c934833ea253b6d0b2e3d2fae251227d2ce75f831f
  - name: skidpad-right-wide.csv
    sha256: "940851dce1baf65e67ede3cedb0b5da9f1978938f1e52abc6d3dc77090751d3d"
  - name: laps.csv
    sha256: "8c9f30fdc582a4a8ac02ead42cb784e3825b509ab236c9f931c082f304273af6"
notes: "These values remain provisional: c_kappa, mu_y0, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, izz, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "DART, a small 4WD car under motion capture. Mass, lf, lr and izz (a box estimate) are its owners' figures. The other bench values are estimates that the session gave as measured."
