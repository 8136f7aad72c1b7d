format: 1
name: IMU rate
question: Is a 50 Hz IMU enough for the relaxation length?
samples: 10
manoeuvres: [skidpad, step-steer]
grid:
  imu.rate: [25, 50, 100, 200]
random:
  car.relax_length: {log_uniform: [0.05, 0.16]}
parameters: [relax_length, steer_bandwidth, steer_damping]
by: []
expect:
  - parameter: relax_length
    where: {imu.rate: 50}
    identified: {at_least: 0.8}
    rms_error: {at_most: 0.2}
