"""The one hash behind scopes, entry ids, chunk identities and versions."""

import hashlib


def digest(*parts: str | bytes) -> str:
    """128 bits of SHA-256, in hex. Each part carries its length, so no text can pose as a boundary between parts."""
    framed: list[bytes] = []
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        framed += (len(data).to_bytes(8, "big"), data)
    return hashlib.sha256(b"".join(framed)).hexdigest()[:32]


def digest_uuid(*parts: str) -> str:
    """The same bits, written as a UUID."""
    bits = digest(*parts)
    return f"{bits[:8]}-{bits[8:12]}-{bits[12:16]}-{bits[16:20]}-{bits[20:]}"
