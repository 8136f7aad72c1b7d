# A SlipX car directory. Its label is provisional.

schema_version: "0.5.0"
name: reference
dynamics: dynamics.yaml
limits: limits.yaml
provenance: provenance.yaml
