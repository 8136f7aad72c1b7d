# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Lorenzo Lyons, TU Delft (github.com/Lorenzo-Lyons/DART, MIT)"
method: "Circles at rising speed, and free driving. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2024-09-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 63.4204847895
    stddev: 2.6378850865
    unit: N/rad
  c_alpha_r:
    value: 82.2689778938
    stddev: 3.01218321118
    unit: N/rad
  mu_y0:
    value: 0.859513747118
    stddev: 0.116907273377
    unit: "1"
  relax_length:
    value: 0.054907019294
    stddev: 0.00703630124129
    unit: m
  steer_delay:
    value: -0.0480573657186
    stddev: 0.0194806207319
    unit: s
  steer_gain:
    value: 0.448114338244
    stddev: 0.00934497351015
    unit: rad/unit
  steer_offset:
    value: -0.0100903745565
    stddev: 0.00151419032158
    unit: rad
  steer_asymmetry:
    value: -0.419340920331
    stddev: 0.0483583125696
    unit: "1/rad"
  steer_curve:
    value: 0.130587477982
    stddev: 0.247676942184
    unit: "1/rad²"
  gyro_bias:
    value: -0.00676985303624
    stddev: 0.00487733439599
    unit: rad/s
  gyro_scale:
    value: 1.02774348933
    stddev: 0.00246314354742
    unit: "1"
  imu_latency:
    value: 0.0577075410671
    stddev: 0.0205955152038
    unit: s
  pose_x:
    value: 0.110695588235
    stddev: 0.000836549882472
    unit: m
  pose_y:
    value: -0.0108108399836
    stddev: 0.000141567860958
    unit: m
  pose_yaw:
    value: -0.00998286239821
    stddev: 0.000160104665072
    unit: rad
  izz:
    value: 0.00541523344536
    stddev: 0.000768782099813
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
