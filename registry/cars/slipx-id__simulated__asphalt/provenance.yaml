# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 121.360813975
    stddev: 2.08319543146
    unit: N/rad
  c_alpha_r:
    value: 185.348120871
    stddev: 3.5194862074
    unit: N/rad
  c_kappa:
    value: 76.4510672777
    stddev: 3.42796051559
    unit: N
  mu_y0:
    value: 0.715828205488
    stddev: 0.00244295557802
    unit: "1"
  mu_x0:
    value: 0.771486332169
    stddev: 0.0106636842175
    unit: "1"
  k_mu:
    value: 0.123622926368
    stddev: 0.0114992638504
    unit: "1"
  relax_length:
    value: 0.115407020131
    stddev: 0.0023307242218
    unit: m
  roll_resist:
    value: 0.0281557828558
    stddev: 0.00024712979385
    unit: "1"
  drag_coeff:
    value: 0.029559672399
    stddev: 0.00114187448851
    unit: kg/m
  steer_bandwidth:
    value: 33.9439039464
    stddev: 1.75927271415
    unit: rad/s
  steer_damping:
    value: 0.816306507149
    stddev: 0.0254751566137
    unit: "1"
  steer_delay:
    value: 0.0281779494975
    stddev: 0.00840407361513
    unit: s
  torque_per_amp:
    value: 0.0396338667656
    stddev: 0.000474015256738
    unit: "N·m/A"
  steer_gain:
    value: 1.08802298776
    stddev: 0.00922753205857
    unit: rad/unit
  steer_offset:
    value: -0.00422020266444
    stddev: 0.000130023394119
    unit: rad
  erpm_gain:
    value: 4883.25481456
    stddev: 3.66318447652
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.00080103711732
    stddev: 0.000730582498043
    unit: rad/s
  gyro_scale:
    value: 0.992642057555
    stddev: 0.00082885066526
    unit: "1"
  accel_bias_x:
    value: -0.00543130651014
    stddev: 0.00747127077837
    unit: "m/s²"
  accel_bias_y:
    value: -0.00357870472825
    stddev: 0.00625338119784
    unit: "m/s²"
  accel_scale_x:
    value: 1.02331808857
    stddev: 0.0052561497797
    unit: "1"
  accel_scale_y:
    value: 1.04282493918
    stddev: 0.00251773710485
    unit: "1"
  imu_x:
    value: 0.172380909656
    stddev: 0.00330944276767
    unit: m
  imu_y:
    value: -0.00391035471935
    stddev: 0.00352390275733
    unit: m
  imu_yaw:
    value: 0.000424967614624
    stddev: 0.00192650069846
    unit: rad
  pose_x:
    value: 0.273386119666
    stddev: 0.00165818418681
    unit: m
  pose_y:
    value: 0.00113677736415
    stddev: 0.00125762411777
    unit: m
  pose_yaw:
    value: -0.0120840063078
    stddev: 0.000614816029886
    unit: rad
  pose_latency:
    value: 0.0606710054443
    stddev: 0.00889021771351
    unit: s
  current_lead:
    value: 0.0017176761143
    stddev: 0.00206677132493
    unit: s
  wheel_spin:
    value: 0.196735611426
    stddev: 0.0309992598772
    unit: s
  h_cog:
    value: 0.0669051676072
    stddev: 0.00192543422918
    unit: m
  izz:
    value: 0.0698250040138
    stddev: 0.00171436154181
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
