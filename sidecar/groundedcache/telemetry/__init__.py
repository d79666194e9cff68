"""Telemetry is the spans, the counts and the logs.

A request only adds to plain counters, and opens no span unless a collector is set, because an exact hit has little
time to spare. Status and metrics are both read from those counters, so they agree.
"""
