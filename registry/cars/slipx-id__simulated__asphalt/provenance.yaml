# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 121.447679565
    stddev: 1.95296084678
    unit: N/rad
  c_alpha_r:
    value: 185.493544969
    stddev: 2.86482507395
    unit: N/rad
  c_kappa:
    value: 76.675067013
    stddev: 3.72628232735
    unit: N
  mu_y0:
    value: 0.715806122078
    stddev: 0.00424863680771
    unit: "1"
  mu_x0:
    value: 0.771588414463
    stddev: 0.0327099643728
    unit: "1"
  k_mu:
    value: 0.123620824704
    stddev: 0.0113164694687
    unit: "1"
  relax_length:
    value: 0.115443746359
    stddev: 0.00408528652601
    unit: m
  roll_resist:
    value: 0.0281611917329
    stddev: 0.000362464468993
    unit: "1"
  drag_coeff:
    value: 0.0295235157258
    stddev: 0.00127042879695
    unit: kg/m
  steer_bandwidth:
    value: 33.9778877948
    stddev: 1.63618935801
    unit: rad/s
  steer_damping:
    value: 0.816844463927
    stddev: 0.0282407018966
    unit: "1"
  steer_delay:
    value: 0.0280747884453
    stddev: 0.00812222611304
    unit: s
  torque_per_amp:
    value: 0.0396336022594
    stddev: 0.000460604683768
    unit: "N·m/A"
  steer_gain:
    value: 1.08802948529
    stddev: 0.0095860269787
    unit: rad/unit
  steer_offset:
    value: -0.00422019981204
    stddev: 0.000163687338643
    unit: rad
  erpm_gain:
    value: 4883.406794
    stddev: 4.39305606988
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.000800322808267
    stddev: 0.000730694970689
    unit: rad/s
  gyro_scale:
    value: 0.992642534094
    stddev: 0.000827547895833
    unit: "1"
  accel_bias_x:
    value: -0.0054660013345
    stddev: 0.00741898916016
    unit: "m/s²"
  accel_bias_y:
    value: -0.00358524097374
    stddev: 0.00625170283866
    unit: "m/s²"
  accel_scale_x:
    value: 1.02339740484
    stddev: 0.00526080498213
    unit: "1"
  accel_scale_y:
    value: 1.04281561422
    stddev: 0.00250788666113
    unit: "1"
  imu_x:
    value: 0.172349478097
    stddev: 0.00330516973659
    unit: m
  imu_y:
    value: -0.00391771642166
    stddev: 0.00352172204067
    unit: m
  imu_yaw:
    value: 0.000424966054021
    stddev: 0.0019256359558
    unit: rad
  pose_x:
    value: 0.273373507232
    stddev: 0.00164991854343
    unit: m
  pose_y:
    value: 0.00113453647363
    stddev: 0.00125755059691
    unit: m
  pose_yaw:
    value: -0.0120843956071
    stddev: 0.000614748456464
    unit: rad
  pose_latency:
    value: 0.0607881178829
    stddev: 0.00824513093802
    unit: s
  current_lead:
    value: 0.00154516423173
    stddev: 0.00225529385689
    unit: s
  wheel_spin:
    value: 0.197077893292
    stddev: 0.0310128374858
    unit: s
  h_cog:
    value: 0.0669115097452
    stddev: 0.00252118628817
    unit: m
  izz:
    value: 0.0698617917392
    stddev: 0.00194589002082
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
