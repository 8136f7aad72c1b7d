format: 1
name: skidpad
summary: Steady circles at four speeds, to the left and to the right.
how:
  - Hold one steering angle, about 0.22 rad, and drive a circle.
  - Raise the speed in four stages of about 3 s each, from a fast walking speed until the circle starts to get wider.
  - Do not let the car slide. Then do the same in the other direction, so that the fit can separate the steering offset from the steering gain.
space: {length: 7, width: 7}
determines: [c_alpha_f, c_alpha_r, steer_gain, steer_offset, erpm_gain, speed_scale]
scale: {circle: 0.22, smallest: 0.85}
runs:
  - name: circle
    mirror: true
    steps:
      - {seconds: 1, steer: 1, speed: {ramp: 0.33}}
      - {seconds: 3}
      - {seconds: 0.6, speed: {ramp: 0.5}}
      - {seconds: 3}
      - {seconds: 0.6, speed: {ramp: 0.66}}
      - {seconds: 3}
      - {seconds: 0.6, speed: {ramp: 0.8}}
      - {seconds: 3}
