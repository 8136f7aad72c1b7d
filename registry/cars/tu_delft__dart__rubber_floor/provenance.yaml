# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Lorenzo Lyons, TU Delft (github.com/Lorenzo-Lyons/DART, MIT)"
method: "Circles at rising speed, and free driving. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2024-09-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 62.4075858973
    stddev: 5.94123682808
    unit: N/rad
  c_alpha_r:
    value: 80.0435755839
    stddev: 5.63687802359
    unit: N/rad
  steer_gain:
    value: 0.463103893363
    stddev: 0.025412638083
    unit: rad/unit
  steer_play:
    value: 0.00844075617485
    stddev: 0.00206761277576
    unit: rad
  gyro_bias:
    value: -0.0147416740434
    stddev: 0.00787625222777
    unit: rad/s
  gyro_scale:
    value: 1.02536618163
    stddev: 0.00258318277012
    unit: "1"
  imu_latency:
    value: 0.0559305824221
    stddev: 0.0223138123391
    unit: s
  pose_x:
    value: 0.111209991006
    stddev: 0.00150111484005
    unit: m
  pose_y:
    value: -0.0110472660086
    stddev: 0.000692204950339
    unit: m
  pose_yaw:
    value: -0.00993302667524
    stddev: 0.000554863538426
    unit: rad
  slope_x:
    value: -0.00657636091676
    stddev: 0.000993536834309
    unit: "1"
  slope_y:
    value: 0.00287442244933
    stddev: 0.000967875126933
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
