# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: identified
source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
method: "Practice laps. Fitted by slipx-id: one simulation-error fit of the L2 model to all logs."
date: "2026-01-16"
contributor: slipx-id
residuals:
  c_alpha_f:
    value: 70.8015789053
    stddev: 7.04350848563
    unit: N/rad
  c_alpha_r:
    value: 170.354495829
    stddev: 14.5508296677
    unit: N/rad
  mu_y0:
    value: 0.758958887739
    stddev: 0.0241889078128
    unit: "1"
  steer_rate_max:
    value: 4.92669982629
    stddev: 0.628951317485
    unit: rad/s
  steer_gain:
    value: 1.44315589918
    stddev: 0.0702512893304
    unit: rad/unit
  steer_offset:
    value: 0.0122874458318
    stddev: 0.00288363261959
    unit: rad
  steer_curve:
    value: -0.424564536722
    stddev: 0.0663819891931
    unit: "1/rad²"
  gyro_bias:
    value: -0.00225978728665
    stddev: 0.00730578470304
    unit: rad/s
  gyro_scale:
    value: 1.02388048611
    stddev: 0.00416348072669
    unit: "1"
  accel_bias_y:
    value: 0.328915604946
    stddev: 0.0375494447106
    unit: "m/s²"
  accel_scale_y:
    value: 0.981924404027
    stddev: 0.00584488952373
    unit: "1"
  imu_x:
    value: 0.207259551535
    stddev: 0.00715417962591
    unit: m
  imu_y:
    value: 0.0157694411419
    stddev: 0.0126521587484
    unit: m
  imu_yaw:
    value: 0.0851523588224
    stddev: 0.0195374867543
    unit: rad
  pose_x:
    value: 0.00672855217447
    stddev: 0.00292077676393
    unit: m
  pose_y:
    value: -0.00244454598015
    stddev: 0.000880169351907
    unit: m
  pose_yaw:
    value: 0.0202800296443
    stddev: 0.000866579314884
    unit: rad
  izz:
    value: 0.0670026803532
    stddev: 0.0071419273929
    unit: "kg·m²"
data:
  - name: laps-1.csv
    sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
  - name: laps-2.csv
    sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
notes: "These values remain provisional: c_kappa, mu_y0_rear, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
validation_report: validation.html
vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
