# One tyre at its nominal load. An axle has two.

schema_version: "0.5.0"
compound: unknown-rear
surface: indoor
nominal_load: 12.8823720455
linear:
  c_alpha: 153.572940436
  c_kappa: 84.4241401744
friction:
  mu_y0: 0.860827570345
  mu_x0: 1.28043474112
  k_mu: 0
mf_lite:
  C: 1.14811692163
  E: 0.573320424025
relaxation:
  sigma: 0.0275528411489
provenance:
  schema_version: "0.5.0"
  label: identified
  source: "Public logs by Jan Węgrzynowski (MIT)"
  method: "Drifting laps. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
  date: "2026-12-30"
  vehicle: "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's."
  contributor: slipx-id
  residuals:
    c_alpha_r:
      value: 307.145880871
      stddev: 73.0586962565
      unit: N/rad
    mu_y0:
      value: 0.860827570345
      stddev: 0.0948563265409
      unit: "1"
  data:
    - name: laps.csv
      sha256: c76c2265fe8a728931f20c0499e3b2906bcf1e34e995971b3aa04eac2dc377fb
  notes: "These values remain provisional: c_kappa, mu_x0, k_mu, shape_c, curvature_e, relax_length, drag_coeff, steer_damping, current_max, regen_current_max, torque_stall, omega_free, h_cog, track_front, track_rear, wheel_radius, izz, length, width, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
