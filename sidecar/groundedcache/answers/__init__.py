"""This package is the answer cache: `lookup` finds candidates, `gates` decides, and `audit` checks afterwards.

The decisions (`gates`, `claims`) do no I/O, so that every command and test runs the same ones. The modules beside them
bring the store and the local models to those decisions, and turn any failure or overload into a miss.
"""
