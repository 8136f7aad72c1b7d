# One tyre at its nominal load. An axle has two.

schema_version: "0.5.0"
compound: sponge
surface: carpet
nominal_load: 8.58081875
linear:
  c_alpha: 210
  c_kappa: 120
friction:
  mu_y0: 1.1
  mu_x0: 1.05
  k_mu: 0.15
mf_lite:
  C: 1.68
  E: 0.42
relaxation:
  sigma: 0.045
provenance:
  schema_version: "0.5.0"
  label: provisional
  source: "The figures of SlipX's reference car, by the SlipX Authors (Apache-2.0). They describe no real car."
  method: "Chosen to be typical of the class. Nothing was measured or fitted."
  date: "2026-08-01"
