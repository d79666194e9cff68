"""Tokens are estimated locally, so that compiling needs no tokenizer and gives the same result everywhere."""

import string

PARTS = 10
"""Weights count tenths of a token, so that they add up over short texts without rounding."""

_PLAIN = (string.ascii_letters + " ").encode() + bytes(range(128, 256))


def weight(text: str) -> int:
    """A letter is a fifth of a token; a digit, a symbol or a Japanese character is most of one."""
    data = text.encode("utf-8", "replace")
    return 2 * len(text) + 5 * len(data.translate(None, _PLAIN)) + 3 * (len(data) - len(text))


def estimate_tokens(text: str) -> int:
    return -(-weight(text) // PARTS)
