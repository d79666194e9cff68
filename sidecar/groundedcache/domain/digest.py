"""The one hash behind scopes, entry ids, chunk identities and versions."""

import hashlib


def digest(*parts: str | bytes) -> str:
    """128 bits of SHA-256, in hex. Each part carries its length, so no text can pose as a boundary between parts."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        state.update(len(data).to_bytes(8, "big"))
        state.update(data)
    return state.hexdigest()[:32]
