# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 121.447679038
    stddev: 1.95296101754
    unit: N/rad
  c_alpha_r:
    value: 185.493544081
    stddev: 2.86482536428
    unit: N/rad
  c_kappa:
    value: 76.6750671077
    stddev: 3.7262823546
    unit: N
  mu_y0:
    value: 0.715806122546
    stddev: 0.00424863683608
    unit: "1"
  mu_x0:
    value: 0.771588414274
    stddev: 0.0327099643946
    unit: "1"
  k_mu:
    value: 0.123620825339
    stddev: 0.0113164694344
    unit: "1"
  relax_length:
    value: 0.115443746117
    stddev: 0.00408528655463
    unit: m
  roll_resist:
    value: 0.0281611917138
    stddev: 0.000362464472845
    unit: "1"
  drag_coeff:
    value: 0.029523515747
    stddev: 0.00127042881998
    unit: kg/m
  steer_bandwidth:
    value: 33.9778875231
    stddev: 1.63618932383
    unit: rad/s
  steer_damping:
    value: 0.816844459447
    stddev: 0.0282407015773
    unit: "1"
  steer_delay:
    value: 0.028074788259
    stddev: 0.00812222615951
    unit: s
  torque_per_amp:
    value: 0.0396336022606
    stddev: 0.000460604684248
    unit: "N·m/A"
  steer_gain:
    value: 1.08802948532
    stddev: 0.00958602718491
    unit: rad/unit
  steer_offset:
    value: -0.00422019981172
    stddev: 0.000163687339305
    unit: rad
  erpm_gain:
    value: 4883.40679405
    stddev: 4.39305607053
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.0008003228088
    stddev: 0.000730694974571
    unit: rad/s
  gyro_scale:
    value: 0.992642534089
    stddev: 0.000827547895034
    unit: "1"
  accel_bias_x:
    value: -0.00546600123029
    stddev: 0.00741898916235
    unit: "m/s²"
  accel_bias_y:
    value: -0.00358524098363
    stddev: 0.00625170285709
    unit: "m/s²"
  accel_scale_x:
    value: 1.02339740487
    stddev: 0.00526080498742
    unit: "1"
  accel_scale_y:
    value: 1.0428156142
    stddev: 0.0025078866677
    unit: "1"
  imu_x:
    value: 0.172349478311
    stddev: 0.00330516974969
    unit: m
  imu_y:
    value: -0.00391771643865
    stddev: 0.00352172204612
    unit: m
  imu_yaw:
    value: 0.000424966058452
    stddev: 0.00192563595642
    unit: rad
  pose_x:
    value: 0.273373507337
    stddev: 0.00164991856216
    unit: m
  pose_y:
    value: 0.00113453644853
    stddev: 0.00125755059649
    unit: m
  pose_yaw:
    value: -0.0120843956052
    stddev: 0.000614748460853
    unit: rad
  pose_latency:
    value: 0.0607881179374
    stddev: 0.00824513094918
    unit: s
  current_lead:
    value: 0.00154516419337
    stddev: 0.00225529387323
    unit: s
  wheel_spin:
    value: 0.19707789399
    stddev: 0.0310128352844
    unit: s
  h_cog:
    value: 0.0669115098825
    stddev: 0.00252118629634
    unit: m
  izz:
    value: 0.0698617914937
    stddev: 0.00194589004342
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
