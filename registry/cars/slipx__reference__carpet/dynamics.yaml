# SI units. lf and lr are the distances from the centre of gravity to each axle.

schema_version: "0.5.0"
mass: 3.5
geometry:
  lf: 0.16
  lr: 0.16
  h_cog: 0.06
  track_front: 0.24
  track_rear: 0.24
  wheel_radius: 0.05
  length: 0.55
  width: 0.3
inertia:
  izz: 0.05
  ixx: 0.025
  iyy: 0.07
tyres:
  front:
    compound: sponge
    surface: carpet
  rear:
    compound: sponge
    surface: carpet
drivetrain:
  layout: "2WD_rear"
  differential: spool
resistance:
  roll_resist: 0.015
  drag_coeff: 0.015
numerics:
  v_eps: 0.5
