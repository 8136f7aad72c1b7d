# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by Jan Węgrzynowski (MIT)"
method: "Drifting laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
date: "2026-12-30"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 132.969082899
    stddev: 35.7764925979
    unit: N/rad
  c_alpha_r:
    value: 307.145880871
    stddev: 73.0586962565
    unit: N/rad
  mu_y0:
    value: 0.860827570345
    stddev: 0.0948563265409
    unit: "1"
  roll_resist:
    value: 0.0753059251138
    stddev: 0.00789027908392
    unit: "1"
  steer_bandwidth:
    value: 30.693021049
    stddev: 6.25730394975
    unit: rad/s
  steer_rate_max:
    value: 3.72437042963
    stddev: 0.365795884102
    unit: rad/s
  steer_delay:
    value: 0.0329819916854
    stddev: 0.0120173751605
    unit: s
  torque_per_amp:
    value: 0.0295138059943
    stddev: 0.0021597389724
    unit: "N·m/A"
  steer_gain:
    value: 0.834880996409
    stddev: 0.112898570247
    unit: rad/unit
  steer_offset:
    value: 0.0109239403834
    stddev: 0.00269479238736
    unit: rad
  speed_scale:
    value: 1.00125201772
    stddev: 0.00740808752646
    unit: "1"
  gyro_scale:
    value: 1.01163107566
    stddev: 0.00998742605447
    unit: "1"
  accel_bias_x:
    value: 0.181574069457
    stddev: 0.0432656139873
    unit: "m/s²"
  accel_bias_y:
    value: -0.11069963395
    stddev: 0.0402089581049
    unit: "m/s²"
  accel_scale_y:
    value: 1.03690764661
    stddev: 0.0124379229922
    unit: "1"
  imu_x:
    value: 0.146564172908
    stddev: 0.0088230270893
    unit: m
  imu_y:
    value: 0.0071300444539
    stddev: 0.00367869239512
    unit: m
  imu_yaw:
    value: -0.000842847217469
    stddev: 0.00419713065033
    unit: rad
  pose_x:
    value: 0.149718452509
    stddev: 0.0135723259657
    unit: m
  pose_y:
    value: 0.00734263423315
    stddev: 0.0022848135718
    unit: m
  pose_yaw:
    value: -0.00317792986868
    stddev: 0.00262199558207
    unit: rad
data:
  - name: laps.csv
    sha256: c76c2265fe8a728931f20c0499e3b2906bcf1e34e995971b3aa04eac2dc377fb
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, relax_length, drag_coeff, steer_damping, current_max, regen_current_max, torque_stall, omega_free, h_cog, track_front, track_rear, wheel_radius, izz, length, width, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's."
