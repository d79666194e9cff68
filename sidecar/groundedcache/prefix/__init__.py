"""Cache-aware prompt compression (CAPC) makes a long source a short prefix that a provider's prompt cache can keep.

`sources` reads each kind of source into one form, the `outline`. The `planner` says how much of it to keep and in how
many routes. `compile` chooses that much for each of the source's `topics`, and records it as a `version` in a
`history`, which travels in the bundle. Compiling is a pure function, because the operator and `serve -f` both do it. In
the sidecar, `serve` puts a route into a request and `restore` adds the dropped text that each turn asks about. A
conversation's earlier bytes must never change, so `render`, `paragraphs` and `restore` are part of the
stored format, and must give the same result in every release.
"""
