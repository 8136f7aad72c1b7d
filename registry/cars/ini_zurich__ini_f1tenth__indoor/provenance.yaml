# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
method: "Practice laps. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-01-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 66.8270037398
    stddev: 6.03759684243
    unit: N/rad
  c_alpha_r:
    value: 176.272717417
    stddev: 14.545957021
    unit: N/rad
  mu_y0:
    value: 0.768500632161
    stddev: 0.0363560873646
    unit: "1"
  steer_bandwidth:
    value: 17.7999130633
    stddev: 1.24980925819
    unit: rad/s
  steer_damping:
    value: 1.1305450075
    stddev: 0.0550394876383
    unit: "1"
  steer_rate_max:
    value: 4.94620998074
    stddev: 0.35946033139
    unit: rad/s
  steer_delay:
    value: 0.0779030159
    stddev: 0.0050529636383
    unit: s
  steer_gain:
    value: 1.48515361684
    stddev: 0.0666127475149
    unit: rad/unit
  steer_offset:
    value: 0.0126338802127
    stddev: 0.00304735858767
    unit: rad
  steer_curve:
    value: -0.464723823345
    stddev: 0.0627611397034
    unit: "1/rad²"
  gyro_bias:
    value: -0.00187052279943
    stddev: 0.00653517927322
    unit: rad/s
  gyro_scale:
    value: 1.02337828822
    stddev: 0.00370358893447
    unit: "1"
  accel_bias_y:
    value: 0.336304466768
    stddev: 0.0353358257585
    unit: "m/s²"
  accel_scale_y:
    value: 0.979272041085
    stddev: 0.00518024653849
    unit: "1"
  imu_x:
    value: 0.204977858169
    stddev: 0.00484624322412
    unit: m
  imu_y:
    value: 0.0188060269863
    stddev: 0.0121225716941
    unit: m
  imu_yaw:
    value: 0.0918535230322
    stddev: 0.01750765636
    unit: rad
  imu_latency:
    value: 0.0200480285406
    stddev: 0.00614307526802
    unit: s
  pose_x:
    value: 0.00360904379246
    stddev: 0.00321466218847
    unit: m
  pose_y:
    value: -0.00305102701861
    stddev: 0.000814558759826
    unit: m
  pose_yaw:
    value: 0.0208854644465
    stddev: 0.000861363447099
    unit: rad
  pose_latency:
    value: 0.00531220981181
    stddev: 0.00617622645326
    unit: s
  izz:
    value: 0.0671736625076
    stddev: 0.00673642414636
    unit: "kg·m²"
data:
  - name: laps-1.csv
    sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
  - name: laps-2.csv
    sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, shape_c_rear, curvature_e, curvature_e_rear, relax_length, roll_resist, drag_coeff, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
