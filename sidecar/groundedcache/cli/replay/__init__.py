"""`groundedcache replay` says what each of many policies would have served on a recorded trace.

`regimes` sorts the rows, and `playback` sends each through the real pipeline into `caches`, where the real lookup and
gates run once for each of the `variants`. `results` counts the hits, and gives the advice.
"""
