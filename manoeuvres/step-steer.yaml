format: 1
name: step-steer
summary: Sudden steering changes at a steady speed, first at a low speed and then at a high speed.
how:
  - Hold a steady speed, and switch the steering suddenly between a turn, the centre and the opposite turn.
  - Make each change in one message. Steering by hand is too slow to measure the servo, so play the schedule.
  - Drive it slowly with large steps and fast with smaller ones. The tyre's lag gets shorter with speed and the servo's lag does not, so the fit can separate them.
  - Steer to one side for most of the time, so that the car drives a loop and needs no long straight.
space: {length: 12, width: 12}
determines: [relax_length, steer_bandwidth, steer_damping, steer_rate_max, steer_delay, steer_play, izz]
scale: {circle: 0.16, smallest: 0.65}
runs:
  - name: slow
    mirror: true
    steps:
      - {seconds: 1.5, steer: 1.4, speed: {ramp: 0.35}}
      - repeat: 3
        steps:
          - {seconds: 1, steer: 1.4}
          - {seconds: 0.5, steer: 0}
          - {seconds: 1, steer: 1.4}
          - {seconds: 0.5, steer: -1.4}
      - {seconds: 0.7, steer: 1.4}
  - name: fast
    mirror: true
    steps:
      - {seconds: 2, steer: 1, speed: {ramp: 0.72}}
      - repeat: 3
        steps:
          - {seconds: 1.1, steer: 1}
          - {seconds: 0.4, steer: 0}
          - {seconds: 1.1, steer: 1}
          - {seconds: 0.4, steer: -0.5}
      - {seconds: 0.7, steer: 1}
