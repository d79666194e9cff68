"""The contents of a policy's Secret."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

MANAGED_QDRANT_KEY = "managed-qdrant-api-key"
"""This one is from a second Secret, which the operator makes. Both are mounted in one folder."""
KEYS = (
    *("qdrant-api-key", "upstream-api-key", "caller-token", "tls.crt", "tls.key", "proxy-credentials", "admin-token"),
    MANAGED_QDRANT_KEY,
)


@dataclass(frozen=True, repr=False)
class Secrets:
    qdrant_key: str = ""
    upstream_key: str = ""
    caller_token: str = ""
    certificate: str = ""
    private_key: str = ""
    proxy_credentials: str = ""
    admin_token: str = ""
    managed_qdrant_key: str = ""

    @classmethod
    def of(cls, values: Mapping[str, str]) -> Self:
        """Drops the line end that `echo` and editors leave on a key."""
        return cls(*(values.get(key, "").strip() for key in KEYS))

    def is_caller_token(self, offered: str) -> bool:
        return _matches(offered, self.caller_token)

    def is_admin_token(self, offered: str) -> bool:
        """One that the callers hold too is no admin's token."""
        return _matches(offered, self.admin_token) and self.admin_token != self.caller_token


def _matches(offered: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(offered.encode("utf-8", "surrogateescape"), expected.encode())
