# One tyre at its nominal load. An axle has two.

schema_version: "0.5.0"
compound: rubber-rear
surface: asphalt
nominal_load: 10.509269306
linear:
  c_alpha: 92.6767733376
  c_kappa: 76.4522228621
friction:
  mu_y0: 0.715826406991
  mu_x0: 0.77150733367
  k_mu: 0.123627211811
mf_lite:
  C: 1.49319907529
  E: 0.0869489480082
relaxation:
  sigma: 0.115398437875
provenance:
  schema_version: "0.5.0"
  label: identified
  source: "Simulated logs of a car with known parameters"
  method: "The standard manoeuvres, simulated. Fitted by slipx-id: the L2 model was simulated and fitted to all logs together."
  date: "2026-12-25"
  vehicle: "A simulated car with the stock F1TENTH sensors."
  contributor: "slipx-id proving ground"
  residuals:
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
