# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Jan Węgrzynowski (MIT)"
method: "Drifting laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-29"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 133.133582163
    stddev: 30.5082000983
    unit: N/rad
  c_alpha_r:
    value: 297.013988934
    stddev: 64.6390468659
    unit: N/rad
  mu_y0:
    value: 0.863030841852
    stddev: 0.0777765005282
    unit: "1"
  roll_resist:
    value: 0.0734102163219
    stddev: 0.00855635195856
    unit: "1"
  steer_bandwidth:
    value: 31.8211922734
    stddev: 6.39742921937
    unit: rad/s
  steer_rate_max:
    value: 3.68979163431
    stddev: 0.336969106549
    unit: rad/s
  steer_delay:
    value: 0.032363973446
    stddev: 0.0124498733458
    unit: s
  torque_per_amp:
    value: 0.0294045661214
    stddev: 0.00216617866021
    unit: "N·m/A"
  steer_gain:
    value: 0.833229490328
    stddev: 0.111937459457
    unit: rad/unit
  steer_offset:
    value: 0.0113175815406
    stddev: 0.00293596756669
    unit: rad
  speed_scale:
    value: 1.00187683568
    stddev: 0.00647575594692
    unit: "1"
  gyro_scale:
    value: 1.00875059082
    stddev: 0.0104341845304
    unit: "1"
  accel_bias_x:
    value: 0.170774359976
    stddev: 0.0420611846726
    unit: "m/s²"
  accel_bias_y:
    value: -0.110756919611
    stddev: 0.0423123004701
    unit: "m/s²"
  accel_scale_y:
    value: 1.03386062933
    stddev: 0.0120782778179
    unit: "1"
  imu_x:
    value: 0.146805018072
    stddev: 0.00990325495616
    unit: m
  imu_y:
    value: 0.00758276363937
    stddev: 0.00315588735643
    unit: m
  imu_yaw:
    value: -0.000511200534249
    stddev: 0.00404711711824
    unit: rad
  pose_x:
    value: 0.152111494145
    stddev: 0.0149429831689
    unit: m
  pose_y:
    value: 0.00754568356001
    stddev: 0.00249417221949
    unit: m
  pose_yaw:
    value: -0.00286257970434
    stddev: 0.00209419853731
    unit: rad
data:
  - name: laps.csv
    sha256: c76c2265fe8a728931f20c0499e3b2906bcf1e34e995971b3aa04eac2dc377fb
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, relax_length, drag_coeff, steer_damping, current_max, regen_current_max, torque_stall, omega_free, h_cog, track_front, track_rear, wheel_radius, izz, length, width, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's."
