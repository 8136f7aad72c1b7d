format: 1
name: circle-to-slip
summary: One steering angle, and a speed that rises until the car slides.
how:
  - Hold the steering near its limit, and raise the speed evenly over 12 s.
  - Continue for a few seconds after the circle starts to get wider. Slow down if the rear starts to slide.
  - Slow down, stop, and do the same in the other direction.
space: {length: 10, width: 10}
determines: [mu_y0]
ballast:
  share: 0.2
  determines: [k_mu]
  how: Fix the weight over the centre of gravity, as low as possible. Weigh it, and record a separate log.
scale: {circle: 0.24, smallest: 0.9}
runs:
  - name: circle
    mirror: true
    steps:
      - {seconds: 1.5, steer: 1, speed: {ramp: 0.45}}
      - {seconds: 12, speed: {ramp: 1.35}}
      - {seconds: 3, speed: {ramp: 0.45}}
