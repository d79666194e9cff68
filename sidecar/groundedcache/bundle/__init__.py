"""Manifests become a bundle, which is the one value that holds a policy, its corpus and its compiled prefixes.

A sidecar learns everything from its bundle, so an edit never restarts a pod. The operator and `serve -f` both `build`
one here, which is why nothing in this package does I/O. The `codec` cuts it into files that fit ConfigMaps, and
`features` lets an older sidecar refuse what it would misread.
"""
