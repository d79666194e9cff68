"""`groundedcache demo` runs the real sidecar on a small corpus, in a few seconds.

`command` finds or starts a model, and the `story` calls a `serve` process as any app would, so every hit or miss that
it shows really happened. The `answerer` stands in for a model, so that a first try needs no GPU or key.
"""
