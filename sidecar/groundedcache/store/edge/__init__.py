"""The embedded back end is Qdrant Edge, in a worker process.

Every Edge call holds the GIL, and Edge maps its files into memory, so a truncated file or a full volume ends its
process with SIGBUS. In a process of its own it can neither stall a stream nor take the sidecar down. A message between
the two is a length and a pickle, on a socket pair that only they hold.
"""

import pickle
import struct

LENGTH = struct.Struct("!I")


class Failure(Exception):
    """This is a worker's last message, which says why it cannot go on."""


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data
