# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Jan Węgrzynowski (MIT)"
method: "Drifting laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-29"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 133.153707282
    stddev: 30.5049692912
    unit: N/rad
  c_alpha_r:
    value: 297.065409458
    stddev: 64.6777880202
    unit: N/rad
  mu_y0:
    value: 0.863097086778
    stddev: 0.0777583188378
    unit: "1"
  roll_resist:
    value: 0.0734172496466
    stddev: 0.0085566190288
    unit: "1"
  steer_bandwidth:
    value: 31.8235976133
    stddev: 6.39849998334
    unit: rad/s
  steer_rate_max:
    value: 3.68966659353
    stddev: 0.336837316007
    unit: rad/s
  steer_delay:
    value: 0.0323526065024
    stddev: 0.0124347906881
    unit: s
  torque_per_amp:
    value: 0.0294049273637
    stddev: 0.00216606380658
    unit: "N·m/A"
  steer_gain:
    value: 0.833217212139
    stddev: 0.111861694027
    unit: rad/unit
  steer_offset:
    value: 0.0113174306562
    stddev: 0.00293706452136
    unit: rad
  speed_scale:
    value: 1.00187185422
    stddev: 0.00647697412308
    unit: "1"
  gyro_scale:
    value: 1.00875906702
    stddev: 0.0104352446485
    unit: "1"
  accel_bias_x:
    value: 0.170804959018
    stddev: 0.0420579361303
    unit: "m/s²"
  accel_bias_y:
    value: -0.110755147969
    stddev: 0.0423081133237
    unit: "m/s²"
  accel_scale_y:
    value: 1.03386255987
    stddev: 0.0120798401146
    unit: "1"
  imu_x:
    value: 0.146807070372
    stddev: 0.00990256381997
    unit: m
  imu_y:
    value: 0.00758212552682
    stddev: 0.00315603973652
    unit: m
  imu_yaw:
    value: -0.000510833171119
    stddev: 0.00404724896139
    unit: rad
  pose_x:
    value: 0.152107935136
    stddev: 0.0149409456078
    unit: m
  pose_y:
    value: 0.00754538732479
    stddev: 0.00249419948928
    unit: m
  pose_yaw:
    value: -0.00286278716074
    stddev: 0.00209445208741
    unit: rad
data:
  - name: laps.csv
    sha256: c76c2265fe8a728931f20c0499e3b2906bcf1e34e995971b3aa04eac2dc377fb
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, relax_length, drag_coeff, steer_damping, current_max, regen_current_max, torque_stall, omega_free, h_cog, track_front, track_rear, wheel_radius, izz, length, width, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's."
