# Where the values come from. Stiffnesses here are per axle.

schema_version: "0.5.0"
label: provisional
source: "The figures of SlipX's reference car, by the SlipX Authors (Apache-2.0). They describe no real car."
method: "Chosen to be typical of the class. Nothing was measured or fitted."
date: "2026-08-01"
