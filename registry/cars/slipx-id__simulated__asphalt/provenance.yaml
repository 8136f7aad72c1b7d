# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 122.998341003
    stddev: 2.7480318889
    unit: N/rad
  c_alpha_r:
    value: 182.892443881
    stddev: 4.41905056218
    unit: N/rad
  c_kappa:
    value: 79.5930866
    stddev: 2.1529774611
    unit: N
  mu_y0:
    value: 0.709911632556
    stddev: 0.00453550079537
    unit: "1"
  mu_x0:
    value: 0.837749825133
    stddev: 0.0512566981236
    unit: "1"
  k_mu:
    value: 0.124590354307
    stddev: 0.0116244527346
    unit: "1"
  relax_length:
    value: 0.11278580941
    stddev: 0.00359294653538
    unit: m
  roll_resist:
    value: 0.0281138452983
    stddev: 0.000414783533354
    unit: "1"
  drag_coeff:
    value: 0.0301714793184
    stddev: 0.00150410546115
    unit: kg/m
  steer_bandwidth:
    value: 33.424800252
    stddev: 2.08159097081
    unit: rad/s
  steer_damping:
    value: 0.800436290203
    stddev: 0.0327293601217
    unit: "1"
  steer_delay:
    value: 0.0176497196066
    stddev: 0.00196115360762
    unit: s
  torque_per_amp:
    value: 0.0396077036323
    stddev: 0.000462063933247
    unit: "N·m/A"
  steer_gain:
    value: 1.07429789484
    stddev: 0.0153039447198
    unit: rad/unit
  steer_offset:
    value: -0.00420624672069
    stddev: 0.000179388740897
    unit: rad
  erpm_gain:
    value: 4883.33569477
    stddev: 3.63701918736
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.000577995243045
    stddev: 0.000783978457158
    unit: rad/s
  gyro_scale:
    value: 0.992302709248
    stddev: 0.000813912713872
    unit: "1"
  accel_bias_x:
    value: -0.00804410252995
    stddev: 0.0074611480324
    unit: "m/s²"
  accel_bias_y:
    value: -0.00574899599261
    stddev: 0.00664415377294
    unit: "m/s²"
  accel_scale_x:
    value: 1.01758220623
    stddev: 0.00514850681009
    unit: "1"
  accel_scale_y:
    value: 1.04158623833
    stddev: 0.00233190810286
    unit: "1"
  imu_x:
    value: 0.170885975349
    stddev: 0.00323216229479
    unit: m
  imu_y:
    value: -0.00521009887812
    stddev: 0.00346467254502
    unit: m
  imu_yaw:
    value: 0.0000819887151873
    stddev: 0.00193715382631
    unit: rad
  imu_latency:
    value: 0.0127245477647
    stddev: 0.00141028538571
    unit: s
  pose_x:
    value: 0.271664047975
    stddev: 0.00202232990432
    unit: m
  pose_y:
    value: 0.000698644913518
    stddev: 0.00119533327725
    unit: m
  pose_yaw:
    value: -0.0124908466936
    stddev: 0.000632656955165
    unit: rad
  pose_latency:
    value: 0.0706707996045
    stddev: 0.00131212196407
    unit: s
  wheel_latency:
    value: 0.0133001682673
    stddev: 0.00108774729356
    unit: s
  current_lead:
    value: 0.00110486910022
    stddev: 0.000888780757171
    unit: s
  lf:
    value: 0.165139942509
    stddev: 0.00248461016734
    unit: m
  h_cog:
    value: 0.0637975224576
    stddev: 0.0026290035665
    unit: m
  izz:
    value: 0.0685191451547
    stddev: 0.00260409826276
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
notes: "These values remain provisional: shape_c, curvature_e, steer_rate_max, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "A simulated car with the stock F1TENTH sensors."
