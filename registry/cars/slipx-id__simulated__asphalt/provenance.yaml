# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 121.360813911
    stddev: 2.08319539051
    unit: N/rad
  c_alpha_r:
    value: 185.34812077
    stddev: 3.51948613931
    unit: N/rad
  c_kappa:
    value: 76.4510672994
    stddev: 3.42796050867
    unit: N
  mu_y0:
    value: 0.715828205463
    stddev: 0.0024429555782
    unit: "1"
  mu_x0:
    value: 0.771486332322
    stddev: 0.0106636842793
    unit: "1"
  k_mu:
    value: 0.123622926194
    stddev: 0.0114992638723
    unit: "1"
  relax_length:
    value: 0.115407020086
    stddev: 0.00233072421019
    unit: m
  roll_resist:
    value: 0.0281557828516
    stddev: 0.000247129793474
    unit: "1"
  drag_coeff:
    value: 0.0295596724102
    stddev: 0.00114187448542
    unit: kg/m
  steer_bandwidth:
    value: 33.9439039146
    stddev: 1.75927271453
    unit: rad/s
  steer_damping:
    value: 0.816306506467
    stddev: 0.0254751565275
    unit: "1"
  steer_delay:
    value: 0.0281779494399
    stddev: 0.00840407365167
    unit: s
  torque_per_amp:
    value: 0.0396338667658
    stddev: 0.000474015260227
    unit: "N·m/A"
  steer_gain:
    value: 1.08802298777
    stddev: 0.00922753198843
    unit: rad/unit
  steer_offset:
    value: -0.00422020266478
    stddev: 0.000130023394267
    unit: rad
  erpm_gain:
    value: 4883.25481457
    stddev: 3.66318446902
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.00080103711448
    stddev: 0.000730582499645
    unit: rad/s
  gyro_scale:
    value: 0.992642057559
    stddev: 0.000828850666559
    unit: "1"
  accel_bias_x:
    value: -0.00543130649678
    stddev: 0.0074712707813
    unit: "m/s²"
  accel_bias_y:
    value: -0.00357870472396
    stddev: 0.00625338119911
    unit: "m/s²"
  accel_scale_x:
    value: 1.02331808855
    stddev: 0.00525614978186
    unit: "1"
  accel_scale_y:
    value: 1.04282493918
    stddev: 0.00251773710474
    unit: "1"
  imu_x:
    value: 0.172380909676
    stddev: 0.00330944276811
    unit: m
  imu_y:
    value: -0.00391035472041
    stddev: 0.0035239027585
    unit: m
  imu_yaw:
    value: 0.000424967613622
    stddev: 0.00192650069902
    unit: rad
  pose_x:
    value: 0.273386119677
    stddev: 0.00165818418695
    unit: m
  pose_y:
    value: 0.00113677736524
    stddev: 0.00125762412106
    unit: m
  pose_yaw:
    value: -0.0120840063079
    stddev: 0.000614816028953
    unit: rad
  pose_latency:
    value: 0.0606710054801
    stddev: 0.0088902177156
    unit: s
  current_lead:
    value: 0.00171767610161
    stddev: 0.0020667713194
    unit: s
  wheel_spin:
    value: 0.196735612904
    stddev: 0.0309992619372
    unit: s
  h_cog:
    value: 0.0669051675975
    stddev: 0.00192543423244
    unit: m
  izz:
    value: 0.0698250039869
    stddev: 0.00171436153865
    unit: "kg·m²"
data:
  - name: skidpad.mcap
    sha256: cd6be3129d5cab57c85bf81566a7949d1767d8d271669aae9b6ea736d01cfefa
  - name: coastdown.mcap
    sha256: "9a9644709fc74829774c3329eecf79f62fbcc1978aead4f1c2391fc4a03ca9da"
  - name: launch.mcap
    sha256: "8d989ffed2c13860d7f48faf4175e0326779e939331aabd9a7753091e636e7ec"
  - name: step_steer.mcap
    sha256: ff13c3711a5062864b37879f8950f33dfbcd134695ca43652038deb02be5674f
  - name: ramp_steer.mcap
    sha256: f85de5345c7e6913fe25d5ef42fcecc50626ca9f7ffff0f99a00afc476ebc1a3
  - name: circle_to_slip.mcap
    sha256: "127ffb947eb974068a5b38b52bc9db21d4976bfb243b4938cd22f85ae3a2ec08"
  - name: circle_ballast.mcap
    sha256: "1789dec0a70cff30fa35ec93c564da6a9fd2b3685223d36da130d955ae67473c"
notes: "Fitted to simulated data: this is not a real car. These values remain provisional: shape_c, curvature_e, steer_rate_max, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "A simulated car with the stock F1TENTH sensors."
