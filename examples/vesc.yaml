# The keys of a VESC driver's settings that `slipx-id export vesc --base` corrects, with a stock car's values.
/**:
  ros__parameters:
    speed_to_erpm_gain: 4614.0
    speed_to_erpm_offset: 0.0
    steering_angle_to_servo_gain: -1.2135
    steering_angle_to_servo_offset: 0.5304
vesc_to_odom_node:
  ros__parameters:
    wheelbase: 0.25
