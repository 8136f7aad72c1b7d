format: 1
name: Coverage on cars with real troubles
question: With play, filters and a sloping floor mixed in at random, how often is the truth within two stddevs?
seed: 2
samples: 24
manoeuvres: [step-steer, laps]
random:
  car.mass: {uniform: [3.1, 4.4]}
  car.c_alpha_f: {log_uniform: [22, 45], times: car.mass}
  car.c_alpha_r: {uniform: [1.15, 1.75], times: car.c_alpha_f}
  car.mu_y0: {uniform: [0.6, 1.1]}
  car.mu_x0: {uniform: [0.88, 1.12], times: car.mu_y0}
  car.relax_length: {log_uniform: [0.05, 0.16]}
  car.steer_bandwidth: {uniform: [25, 45]}
  car.steer_damping: {uniform: [0.6, 0.95]}
  car.steer_gain: {uniform: [0.88, 1.12]}
  car.steer_offset: {uniform: [-0.02, 0.02]}
  car.erpm_gain: {uniform: [4250, 5000]}
  gyro.scale: {normal: [1, 0.015]}
  pose.delay: {uniform: [0.03, 0.07]}
  # Most cars have one or two of these
  car.steer_play: {choice: [0, 0.006, 0.015]}
  imu.low_pass: {choice: [60, 60, 10, 5]}
  pose.low_pass: {choice: [0, 0, 0, 2]}
  pose.tracker: {choice: [0, 0, 0, 0.12]}
  pose.blend: {choice: [0, 0, 0, 0.4]}
  floor.slope_x: {choice: [0, 0, 0.02, -0.04]}
by: []
expect:
  - failed: {at_most: 0.01}
  - {coverage_2: {at_least: 0.92}}
