# SI units. lf and lr run from the centre of gravity to each axle.

schema_version: "0.5.0"
mass: 4.1692
geometry:
  lf: 0.165139942509
  lr: 0.1605
  h_cog: 0.0637975224576
  track_front: 0.2493
  track_rear: 0.2479
  wheel_radius: 0.0536
  length: 0.55
  width: 0.3
inertia:
  izz: 0.0685191451547
  ixx: 0.025
  iyy: 0.05
tyres:
  front:
    compound: rubber-front
    surface: asphalt
  rear:
    compound: rubber-rear
    surface: asphalt
drivetrain:
  layout: "4WD"
  differential: open
resistance:
  roll_resist: 0.0281138452983
  drag_coeff: 0.0301714793184
numerics:
  v_eps: 0.5
