"""Messages between the sidecar and its worker: a length and a pickle, on a socket pair that only the two hold."""

import pickle
import struct

LENGTH = struct.Struct("!I")


class Failure(Exception):
    """A worker's last message: why it cannot go on."""


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data
