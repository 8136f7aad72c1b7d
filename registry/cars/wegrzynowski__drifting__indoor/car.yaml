# A SlipX car directory. Its label is identified.

schema_version: "0.5.0"
name: drifting
dynamics: dynamics.yaml
limits: limits.yaml
provenance: provenance.yaml
