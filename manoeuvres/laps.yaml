format: 1
name: laps
summary: Ordinary driving, with corners both ways and changes of speed.
how:
  - Drive your usual track for 60 s, near your race speed.
  - Take corners in both directions, and vary the speed. The schedule is a loop with left and right turns, for a floor with no track.
  - Record one more log, and keep it out of the fit, to validate the car.
space: {length: 15, width: 15}
determines: [c_alpha_f, c_alpha_r, steer_gain, steer_offset, erpm_gain]
scale: {circle: 0.16, smallest: 0.7}
runs:
  - name: weave
    mirror: true
    steps:
      - {seconds: 2, steer: 0.55, speed: {ramp: 0.66}}
      - {seconds: 16, steer: {sine: 0.85, hz: 0.5}, speed: {sine: 0.14, hz: 0.1875}}
      - {seconds: 10, steer: {chirp: 0.7, from_hz: 0.5, to_hz: 1.5}, speed: {sine: 0.16, hz: 0.3}}
