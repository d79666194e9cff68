"""The embedded back end: Qdrant Edge, in a worker process.

Every Edge call holds the GIL, and Edge maps its files into memory, so a truncated file or a full volume ends its
process with SIGBUS. In a process of its own it can neither stall a stream nor take the sidecar down.
"""
