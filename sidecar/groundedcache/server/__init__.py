"""The server has the HTTP and gRPC APIs, and the process that puts the parts together.

An API only turns its protocol into a `Call` and the `Answer` back. It decides nothing, so the two cannot disagree.
"""
