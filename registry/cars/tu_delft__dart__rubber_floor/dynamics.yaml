# SI units. lf and lr are the distances from the centre of gravity to each axle.

schema_version: "0.5.0"
mass: 1.58
geometry:
  lf: 0.0805
  lr: 0.093
  h_cog: 0.04
  track_front: 0.12
  track_rear: 0.12
  wheel_radius: 0.025
  length: 0.26
  width: 0.14
inertia:
  izz: 0.00528722934051
  ixx: 0.00158616880215
  iyy: 0.00449414493943
tyres:
  front:
    compound: rubber-front
    surface: rubber_floor
  rear:
    compound: rubber-rear
    surface: rubber_floor
drivetrain:
  layout: "4WD"
  differential: open
resistance:
  roll_resist: 0.025
  drag_coeff: 0.02
numerics:
  v_eps: 0.5
