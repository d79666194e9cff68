"""`groundedcache explain` shows how a request is split (`parts`), and whether it hits another's entry (`comparison`).

It runs the sidecar's own splitter and gates, so the two cannot disagree. It calls no server, and leaves open any gate
that needs a running sidecar.
"""
