format: 1
name: ramp-steer
summary: Slowly increasing steering at a steady speed, until the front tyres slide.
how:
  - Drive a wide circle at a steady, high speed.
  - Increase the steering evenly over 8 s. Continue after the circle has stopped getting smaller.
  - Reduce the steering, stop, and do the same in the other direction.
space: {length: 16, width: 14}
determines: [shape_c, curvature_e, steer_asymmetry, steer_curve]
scale: {circle: 0.14, smallest: 0.7}
runs:
  - name: ramp
    mirror: true
    steps:
      - {seconds: 2.5, steer: 0.55, speed: {ramp: 0.95}}
      - {seconds: 0.5}
      - {seconds: 8, steer: {ramp: 2}}
      - {seconds: 4, steer: {ramp: 0.7}}
