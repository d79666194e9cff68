"""The gates decide whether a cached answer may serve a request that is not identical to its own.

Two things are guaranteed: the request has the passages that the model read (`evidence`), and the answer repeats nothing
of its first asker's (`personal`). Only the third, that both ask the same question, is an estimate (`question`).

Each gate is one object that checks one thing. A profile is a tuple of gates, cheapest first, and `runner.run` is the
only code that runs them: for serving, `explain`, `replay`, the scorer's fitting and the tests. Nothing here does I/O.
"""
