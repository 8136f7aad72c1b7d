format: 1
name: Gyro faults
question: Do the stiffnesses' error bars still hold when the gyro fails halfway through a skidpad?
samples: 10
manoeuvres: [skidpad]
grid:
  fault: [none, 'gyro:bias=0.1@20', 'gyro:scale=1.2@20', 'imu:stale@20', 'imu:dropout@20']
parameters: [c_alpha_f, c_alpha_r, steer_gain]
