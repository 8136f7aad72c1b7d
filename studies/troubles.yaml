format: 1
name: Coverage on cars with real troubles
question: With play, filters, a sloping floor and other drivetrains mixed in at random, how often is the truth within two stddevs?
seed: 2
samples: 30
sessions:
  laps: [step-steer, laps]
  whole:
    - skidpad
    - step-steer
    - ramp-steer
    - circle-to-slip
    - {manoeuvre: circle-to-slip, ballast_mass: 0.8}
    - launch
    - coastdown
random:
  # The chassis
  car.mass: {uniform: [3.1, 4.4]}
  car.lf: {uniform: [0.15, 0.18]}
  car.lr: {uniform: [0.15, 0.18]}
  car.h_cog: {uniform: [0.055, 0.085]}
  car.track_front: {uniform: [0.24, 0.28]}
  car.track_rear: {uniform: [0.98, 1.02], times: car.track_front}
  car.wheel_radius: {uniform: [0.049, 0.056]}
  car.izz: {uniform: [0.012, 0.019], times: car.mass}
  # The tyres and the floor
  car.c_alpha_f: {log_uniform: [22, 45], times: car.mass}
  car.c_alpha_r: {uniform: [1.15, 1.75], times: car.c_alpha_f}
  car.c_kappa: {log_uniform: [55, 140]}
  car.mu_y0: {uniform: [0.6, 1.1]}
  car.mu_x0: {uniform: [0.88, 1.12], times: car.mu_y0}
  car.k_mu: {uniform: [0.05, 0.25]}
  car.shape_c: {uniform: [1.3, 1.75]}
  car.curvature_e: {uniform: [-0.3, 0.5]}
  car.relax_length: {log_uniform: [0.05, 0.16]}
  car.roll_resist: {log_uniform: [0.015, 0.045]}
  car.drag_coeff: {log_uniform: [0.012, 0.035]}
  # The servo, the motor and their calibration
  car.steer_bandwidth: {uniform: [25, 45]}
  car.steer_damping: {uniform: [0.6, 0.95]}
  car.steer_rate_max: {uniform: [4.5, 8]}
  car.steer_delay: {uniform: [0.005, 0.03]}
  car.steer_gain: {uniform: [0.88, 1.12]}
  car.steer_offset: {uniform: [-0.02, 0.02]}
  car.erpm_gain: {uniform: [4250, 5000]}
  car.torque_per_amp: {uniform: [0.03, 0.042]}
  # The sensors
  gyro.bias: {normal: [0, 0.005]}
  gyro.scale: {normal: [1, 0.015]}
  accel_x.bias: {normal: [0, 0.15]}
  accel_y.bias: {normal: [0, 0.15]}
  accel_x.scale: {normal: [1.01, 0.015]}
  accel_y.scale: {normal: [1.02, 0.025]}
  imu.x: {uniform: [0.05, 0.25]}
  imu.y: {uniform: [-0.05, 0.05]}
  imu.yaw: {normal: [0, 0.02]}
  imu.delay: {uniform: [0, 0.008]}
  wheels.delay: {uniform: [0, 0.01]}
  pose.delay: {uniform: [0.03, 0.07]}
  # Most cars have one or two of these
  car.steer_play: {choice: [0, 0, 0.006, 0.015]}
  imu.low_pass: {choice: [60, 60, 60, 10, 5]}
  pose.low_pass: {choice: [0, 0, 0, 0, 2]}
  pose.tracker: {choice: [0, 0, 0, 0, 0.12]}
  pose.blend: {choice: [0, 0, 0, 0, 0.4]}
  floor.slope_x: {choice: [0, 0, 0, 0.02, -0.04]}
  car.layout: {choice: [4WD, 4WD, 2WD_rear]}
  car.differential: {choice: [open, open, spool]}
  car.spin_mass: {log_uniform: [0.15, 0.6]}
  car.current_max: {choice: [110, 110, 110, 24]}
by: []
expect:
  - failed: {at_most: 0.01}
  - {where: {session: laps}, coverage_2: {at_least: 0.92}}
  - {where: {session: whole}, coverage_2: {at_least: 0.92}}
