# One tyre at its nominal load. An axle has two.

schema_version: "0.5.0"
compound: rubber-rear
surface: rubber_floor
nominal_load: 3.59454701297
linear:
  c_alpha: 40.021787792
  c_kappa: 38.0213903743
friction:
  mu_y0: 0.878392187212
  mu_x0: 0.95
  k_mu: 0
mf_lite:
  C: 1.01
  E: 0.743024302435
relaxation:
  sigma: 0.036133284791
provenance:
  schema_version: "0.5.0"
  label: identified
  source: "Public logs by Lorenzo Lyons, TU Delft (github.com/Lorenzo-Lyons/DART, MIT)"
  method: "Circles at rising speed, and free driving. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
  date: "2024-09-16"
  vehicle: "DART, a small 4WD car under motion capture. Mass, lf, lr and izz (a box estimate) are its owners' figures. The other bench values are estimates that the session gave as measured."
  contributor: slipx-id
  residuals:
    c_alpha_r:
      value: 80.0435755839
      stddev: 5.63687802359
      unit: N/rad
  data:
    - name: skidpad-left.csv
      sha256: "9c3a8f0626866b1a2034162fec28f64f9a84e715a83cc2cc92625279077b9124"
    - name: skidpad-right.csv
      sha256: "3f908e073027bfdf9e7d8389321e28906f60a64b03130e74ed5ce47b0dc654db"
    - name: skidpad-left-wide.csv
      sha256: f582ff5b38fc36c84ff550c934833ea253b6d0b2e3d2fae251227d2ce75f831f
    - name: skidpad-right-wide.csv
      sha256: "940851dce1baf65e67ede3cedb0b5da9f1978938f1e52abc6d3dc77090751d3d"
    - name: laps.csv
      sha256: "8c9f30fdc582a4a8ac02ead42cb784e3825b509ab236c9f931c082f304273af6"
  notes: "These values remain provisional: c_kappa, mu_y0, mu_x0, k_mu, shape_c, curvature_e, relax_length, roll_resist, drag_coeff, steer_bandwidth, steer_damping, steer_rate_max, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free, izz, ixx, iyy, lsd_preload, steer_max, accel_max, decel_max, v_max, drive_efficiency, pack_nominal_v, pack_v_full, pack_v_empty, pack_capacity_ah, pack_internal_resistance. identification.json has the label of every value, and the steering calibration."
