# SI units. lf and lr are the distances from the centre of gravity to each axle.

schema_version: "0.5.0"
mass: 5.1
geometry:
  lf: 0.17
  lr: 0.16
  h_cog: 0.074
  track_front: 0.26
  track_rear: 0.26
  wheel_radius: 0.052
  length: 0.58
  width: 0.31
inertia:
  izz: 0.075
  ixx: 0.025
  iyy: 0.05
tyres:
  front:
    compound: unknown-front
    surface: indoor
  rear:
    compound: unknown-rear
    surface: indoor
drivetrain:
  layout: "4WD"
  differential: open
resistance:
  roll_resist: 0.0753059251138
  drag_coeff: 0.00963202412587
numerics:
  v_eps: 0.5
