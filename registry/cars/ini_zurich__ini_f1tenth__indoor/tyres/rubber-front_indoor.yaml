# One tyre at its nominal load. An axle has two.

schema_version: "0.5.0"
compound: rubber-front
surface: indoor
nominal_load: 9.26361074919
linear:
  c_alpha: 36.8965099135
  c_kappa: 96.256684492
friction:
  mu_y0: 0.736728748536
  mu_x0: 1.04780248419
  k_mu: 0
mf_lite:
  C: 1.51680978109
  E: 0.665120063149
relaxation:
  sigma: 0.0201946276509
provenance:
  schema_version: "0.5.0"
  label: identified
  source: "Public logs by the F1TENTH team of the Institute of Neuroinformatics, Zurich (github.com/F1Tenth-INI/f1tenth_development_gym, MIT)"
  method: "Practice laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
  date: "2026-01-16"
  vehicle: "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures."
  contributor: slipx-id
  residuals:
    c_alpha_f:
      value: 73.7930198271
      stddev: 16.4281910248
      unit: N/rad
    mu_y0:
      value: 0.736728748536
      stddev: 0.0591334474145
      unit: "1"
  data:
    - name: laps-1.csv
      sha256: cbd51a20a36bbe3826dfaddbcd1b6597273b5d85005d30e6707a9b74b9402088
    - name: laps-2.csv
      sha256: "8682f4c2b80eab787bfa7a43338e4e6bc26e02c2f3790c1d4b88046063dcf2e9"
  notes: "These values remain provisional: c_kappa, mu_y0_rear, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
