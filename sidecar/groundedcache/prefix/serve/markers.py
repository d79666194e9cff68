"""Says where Anthropic's `cache_control` markers may go without making a valid request invalid.

A request holds at most four, and those of an hour must come before those of five minutes, in the order tools, system,
messages. The client's own markers are never moved or changed: ours take the slots and the TTL that they leave.
"""

from collections.abc import Iterator
from typing import Any

from groundedcache.protocols.body import Body
from groundedcache.resources.prefix import Ttl

MOST_MARKERS = 4


def free_markers(body: Body, wanted: Ttl) -> tuple[int, Body]:
    """Gives how many markers may go between the client's on `tools` and `system`, and the marker to put."""
    before = list(_ttls(body.get("tools")))
    after = [*_ttls(body.get("system")), *_ttls(body["messages"]), *_own_ttl(body)]
    ttl = "1h" if "1h" in after else "5m" if "5m" in before else wanted
    marker = {"type": "ephemeral", "ttl": "1h"} if ttl == "1h" else {"type": "ephemeral"}
    return max(0, MOST_MARKERS - len(before) - len(after)), marker


def _ttls(node: Any) -> Iterator[Any]:
    """Looks in blocks and the blocks that they hold, but not in schemas or a tool's input, which are data."""
    for block in node if isinstance(node, list) else [node]:
        if isinstance(block, dict):
            yield from _own_ttl(block)
            for key in ("content", "source", "tool_references"):
                if isinstance(block.get(key), list | dict):
                    yield from _ttls(block[key])


def _own_ttl(block: Body) -> list[Any]:
    marker = block.get("cache_control")
    return [marker.get("ttl") or "5m"] if isinstance(marker, dict) else []
