# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Jan Węgrzynowski (MIT)"
method: "Drifting laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-30"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 133.15106527
    stddev: 30.5048739851
    unit: N/rad
  c_alpha_r:
    value: 296.869654663
    stddev: 64.4592195984
    unit: N/rad
  mu_y0:
    value: 0.86293105689
    stddev: 0.0778287883363
    unit: "1"
  roll_resist:
    value: 0.0734105815067
    stddev: 0.00863673016276
    unit: "1"
  steer_bandwidth:
    value: 31.8227292947
    stddev: 6.39473620103
    unit: rad/s
  steer_rate_max:
    value: 3.69096105353
    stddev: 0.334019198039
    unit: rad/s
  steer_delay:
    value: 0.0323334886558
    stddev: 0.0124315327814
    unit: s
  torque_per_amp:
    value: 0.0294018294126
    stddev: 0.00216844977454
    unit: "N·m/A"
  steer_gain:
    value: 0.833106760959
    stddev: 0.11178971064
    unit: rad/unit
  steer_offset:
    value: 0.011303013189
    stddev: 0.00292171413845
    unit: rad
  speed_scale:
    value: 1.00187510245
    stddev: 0.00650351505926
    unit: "1"
  gyro_scale:
    value: 1.00875994604
    stddev: 0.0104443580216
    unit: "1"
  accel_bias_x:
    value: 0.170703749006
    stddev: 0.0420664396526
    unit: "m/s²"
  accel_bias_y:
    value: -0.110651812516
    stddev: 0.0423209775431
    unit: "m/s²"
  accel_scale_y:
    value: 1.03385521486
    stddev: 0.0120845048059
    unit: "1"
  imu_x:
    value: 0.146801445443
    stddev: 0.00990688220669
    unit: m
  imu_y:
    value: 0.00757997349943
    stddev: 0.00315719946905
    unit: m
  imu_yaw:
    value: -0.00050927932458
    stddev: 0.00404706430433
    unit: rad
  pose_x:
    value: 0.152140831335
    stddev: 0.0149390377501
    unit: m
  pose_y:
    value: 0.0075510514679
    stddev: 0.00249545622917
    unit: m
  pose_yaw:
    value: -0.00286075309919
    stddev: 0.00208378487778
    unit: rad
data:
  - name: laps.csv
    sha256: c76c2265fe8a728931f20c0499e3b2906bcf1e34e995971b3aa04eac2dc377fb
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, relax_length, drag_coeff, steer_damping, current_max, regen_current_max, torque_stall, omega_free, h_cog, track_front, track_rear, wheel_radius, izz, length, width, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's."
