"""The operator turns policies and prefixes into bundles, sidecars and status.

`reconcile.py` takes each policy through `gather`, `decide` and `apply`, in that order and once. `gather` only reads,
`decide` is a pure function of the snapshot and the policy's memory, and `apply` carries out what it returns.
"""
