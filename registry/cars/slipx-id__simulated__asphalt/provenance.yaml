# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Simulated logs of a car with known parameters"
method: "The standard manoeuvres, simulated. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-25"
contributor: "slipx-id proving ground"
residuals:
  c_alpha_f:
    value: 121.363648779
    stddev: 2.14853925751
    unit: N/rad
  c_alpha_r:
    value: 185.353546675
    stddev: 2.9334061971
    unit: N/rad
  c_kappa:
    value: 76.4522228621
    stddev: 3.30436019486
    unit: N
  mu_y0:
    value: 0.715826406991
    stddev: 0.00241654907466
    unit: "1"
  mu_x0:
    value: 0.77150733367
    stddev: 0.0104066210253
    unit: "1"
  k_mu:
    value: 0.123627211811
    stddev: 0.0112754911225
    unit: "1"
  relax_length:
    value: 0.115398437875
    stddev: 0.00246333893447
    unit: m
  roll_resist:
    value: 0.0281558441741
    stddev: 0.000247116221698
    unit: "1"
  drag_coeff:
    value: 0.0295602881241
    stddev: 0.00114189898503
    unit: kg/m
  steer_bandwidth:
    value: 33.9520721492
    stddev: 1.75682574333
    unit: rad/s
  steer_damping:
    value: 0.81640782089
    stddev: 0.02538925442
    unit: "1"
  steer_delay:
    value: 0.0281811665321
    stddev: 0.00840370775501
    unit: s
  torque_per_amp:
    value: 0.039633855152
    stddev: 0.000501441035704
    unit: "N·m/A"
  steer_gain:
    value: 1.08802372272
    stddev: 0.00919993321549
    unit: rad/unit
  steer_offset:
    value: -0.00422020536889
    stddev: 0.000130001660811
    unit: rad
  erpm_gain:
    value: 4883.25538645
    stddev: 3.66312666277
    unit: "ERPM·s/m"
  gyro_bias:
    value: -0.000801056160467
    stddev: 0.000730583675727
    unit: rad/s
  gyro_scale:
    value: 0.992641673814
    stddev: 0.000828846523077
    unit: "1"
  accel_bias_x:
    value: -0.00543886454919
    stddev: 0.00747121667076
    unit: "m/s²"
  accel_bias_y:
    value: -0.00357909829721
    stddev: 0.00625338102123
    unit: "m/s²"
  accel_scale_x:
    value: 1.02331537527
    stddev: 0.00525609438407
    unit: "1"
  accel_scale_y:
    value: 1.04282494093
    stddev: 0.00251772915592
    unit: "1"
  imu_x:
    value: 0.172373290244
    stddev: 0.00330971990413
    unit: m
  imu_y:
    value: -0.0039104970389
    stddev: 0.00352389854768
    unit: m
  imu_yaw:
    value: 0.00042502474807
    stddev: 0.00192650016937
    unit: rad
  pose_x:
    value: 0.273384640702
    stddev: 0.00165830108236
    unit: m
  pose_y:
    value: 0.0011367201554
    stddev: 0.00125762285514
    unit: m
  pose_yaw:
    value: -0.0120840480088
    stddev: 0.000614816385152
    unit: rad
  pose_latency:
    value: 0.0606719285911
    stddev: 0.00889023753795
    unit: s
  current_lead:
    value: 0.001717386018
    stddev: 0.00206673094828
    unit: s
  wheel_spin:
    value: 0.196751064706
    stddev: 0.0309990531945
    unit: s
  h_cog:
    value: 0.0669053390688
    stddev: 0.00185836015214
    unit: m
  izz:
    value: 0.0698365406061
    stddev: 0.00172775524756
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
