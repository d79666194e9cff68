"""These pydantic models are the specs and status of the two resources, GroundedCachePolicy and CapcPrefix.

`make generate` writes `crds/` and the reference from these models, and `serve -f` validates with them. So a field, its
default and its description are written once, and a manifest means the same with or without a cluster.
"""
