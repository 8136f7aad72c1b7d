# SI units. lf and lr are the distances from the centre of gravity to each axle.

schema_version: "0.5.0"
mass: 4
geometry:
  lf: 0.162
  lr: 0.145
  h_cog: 0.074
  track_front: 0.26
  track_rear: 0.26
  wheel_radius: 0.05
  length: 0.58
  width: 0.31
inertia:
  izz: 0.0673900477703
  ixx: 0.025
  iyy: 0.05
tyres:
  front:
    compound: rubber-front
    surface: indoor
  rear:
    compound: rubber-rear
    surface: indoor
drivetrain:
  layout: "4WD"
  differential: open
resistance:
  roll_resist: 0.025
  drag_coeff: 0.02
numerics:
  v_eps: 0.5
