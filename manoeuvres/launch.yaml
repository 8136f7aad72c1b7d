format: 1
name: launch
summary: Full-throttle and part-throttle accelerations in a straight line, each followed by braking.
how:
  - Command the top speed in one step, from a stop and from a low speed, so that the wheels spin or the motor reaches its limit.
  - Brake firmly and in a straight line.
  - Then speed up and slow down evenly at two gentler rates, without wheelspin.
  - Turn off any throttle smoothing in the car's software first.
space: {length: 14, width: 6}
determines: [c_kappa, mu_x0, torque_per_amp, current_max, regen_current_max, torque_stall, omega_free]
scale: {straight: 5, smallest: 0.25}
runs:
  - name: standing
    repeat: 2
    steps:
      - {seconds: 1.7, speed: 1}
      - {grip: 0.6, speed: {ramp: 0}}
  - name: rolling
    repeat: 2
    steps:
      - {grip: 0.3, speed: {ramp: 0.28}}
      - {seconds: 1}
      - {seconds: 1.3, speed: 1}
      - {grip: 0.6, speed: {ramp: 0}}
  - name: part-throttle
    repeat: 3
    steps:
      - {grip: 0.3, speed: {ramp: 0.28}}
      - {seconds: 0.5}
      - {grip: 0.35, speed: {ramp: 0.9}}
      - {grip: 0.35, speed: {ramp: 0.28}}
      - {grip: 0.6, speed: {ramp: 0.9}}
      - {grip: 0.55, speed: {ramp: 0}}
