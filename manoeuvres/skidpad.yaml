format: 1
name: skidpad
summary: Steady circles at four speeds, to the left and to the right.
how:
  - Hold one steering angle, about 0.22 rad, and drive a circle.
  - Raise the speed in four stages of about three seconds, from a brisk walk to where the circle starts to widen.
  - Stay short of a slide. Then do the same in the other direction, which tells the steering offset from its gain.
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
