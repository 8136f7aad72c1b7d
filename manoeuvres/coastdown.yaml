format: 1
name: coastdown
summary: Free rolling in a straight line, from a high speed and from a low one.
how:
  - Reach the speed, then stop sending commands, so that the motor draws no current. A speed of 0 would brake.
  - Let the car roll for a few seconds, then brake.
  - Drive each run in both directions, so that the effects of slope and wind cancel.
space: {length: 26, width: 14}
determines: [roll_resist, drag_coeff]
scale: {straight: 5, smallest: 0.25}
runs:
  - name: fast
    repeat: 2
    steps:
      - {grip: 0.45, speed: {ramp: 1}}
      - {seconds: 0.5}
      - {seconds: 3, speed: coast}
  - name: slow
    repeat: 2
    steps:
      - {grip: 0.3, speed: {ramp: 0.5}}
      - {seconds: 0.5}
      - {seconds: 4, speed: coast}
