"""Tells a server's or a gateway's bookkeeping from a part of the answer, among the added fields of a reply.

An answer is whole without its bookkeeping. A field that a known service defines as such is taken at its word, and any
other is judged by its structure. Ids, timings and a filter's verdicts are flags, numbers and single words. Prose or an
address may be a part of the answer, and a list that holds no verdicts may name its sources, for its own prompt alone.
"""

import re
from typing import Any

_OF_KNOWN_SERVICES = {
    "tool_usage",  # OpenAI
    "content_filters",  # Azure
    "prompt_filter_results",  # Azure
    "metrics",  # vLLM
    "usage_breakdown",  # Groq
    "vertex_ai_safety_results",  # LiteLLM
}
_WORD = re.compile(r"(?!.*://)[\w.:/-]{0,128}", re.ASCII)


def is_bookkeeping(name: str, value: Any) -> bool:
    if name in _OF_KNOWN_SERVICES or not isinstance(value, dict | list | str) or not value:
        return True
    if isinstance(value, dict):
        return all(is_bookkeeping(*field) for field in value.items())
    if isinstance(value, list):
        return all(_is_verdict(item) and is_bookkeeping(name, item) for item in value)
    return len(value) <= 128 and bool(_WORD.fullmatch(value))


def _is_verdict(item: Any) -> bool:
    return isinstance(item, dict) and any(isinstance(value, bool) or _is_verdict(value) for value in item.values())
