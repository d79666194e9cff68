"""The shared back end: a Qdrant server or cluster, over REST.

Most of Qdrant's faults refuse writes and leave reads working, so `lanes` tracks the two apart, each with connections of
its own, and a failed write never costs a hit.
"""
