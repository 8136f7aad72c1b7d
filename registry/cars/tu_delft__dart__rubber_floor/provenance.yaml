# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Lorenzo Lyons, TU Delft (github.com/Lorenzo-Lyons/DART, MIT)"
method: "Circles at rising speed, and free driving. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2024-09-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 63.4205455823
    stddev: 2.63209703889
    unit: N/rad
  c_alpha_r:
    value: 82.2684456256
    stddev: 3.02130588318
    unit: N/rad
  mu_y0:
    value: 0.858727074418
    stddev: 0.117172644
    unit: "1"
  relax_length:
    value: 0.0547519258033
    stddev: 0.0070376352551
    unit: m
  steer_delay:
    value: -0.0476633170852
    stddev: 0.0196260744444
    unit: s
  steer_gain:
    value: 0.448122650212
    stddev: 0.00933263593882
    unit: rad/unit
  steer_offset:
    value: -0.0100971534442
    stddev: 0.00151518460719
    unit: rad
  steer_asymmetry:
    value: -0.419154173039
    stddev: 0.0483736124644
    unit: "1/rad"
  steer_curve:
    value: 0.129904066739
    stddev: 0.247664335194
    unit: "1/rad²"
  gyro_bias:
    value: -0.00676696505574
    stddev: 0.00487853046168
    unit: rad/s
  gyro_scale:
    value: 1.02774692258
    stddev: 0.00246344340231
    unit: "1"
  imu_latency:
    value: 0.057676469673
    stddev: 0.0204915755914
    unit: s
  pose_x:
    value: 0.110698215677
    stddev: 0.000839627099951
    unit: m
  pose_y:
    value: -0.0108107086092
    stddev: 0.000141552926325
    unit: m
  pose_yaw:
    value: -0.00998298354508
    stddev: 0.000160386071405
    unit: rad
  izz:
    value: 0.0054114103784
    stddev: 0.000768686111083
    unit: "kg·m²"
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
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "DART, a small 4WD car under motion capture. Mass, lf, lr and izz (a box estimate) are its owners' figures. The other bench values are estimates that the session gave as measured."
