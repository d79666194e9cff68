"""Says how much of a model's context a prefix may take.

The planner aims well inside the context, since tokens are only estimated and a conversation needs room. A prefix that
cannot be made that short is still served. It is a fault only when not even one question and its answer would fit.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from groundedcache.domain.fault import Fault
from groundedcache.prefix.pricing import Pricing
from groundedcache.resources.prefix import Compilation, PrefixSpec

MARGIN = 1.25
"""A prefix stays this far from the provider's floor and the model's context, as its tokens are only estimated."""
_MOST_RESERVE, _LEAST_RESERVE = 32_768, 512


@dataclass(frozen=True)
class Window:
    context: int
    reserve: int | None
    """It is None unless the spec gives it."""

    @property
    def room(self) -> int:
        """The planner gives this to the prefix and one turn's restored text."""
        reserve = min(self.context // 4, _MOST_RESERVE) if self.reserve is None else self.reserve
        return max(0, int((self.context - reserve) / MARGIN))

    def holds(self, sizes: Compilation) -> bool:
        reserve = min(self.context // 4, _LEAST_RESERVE) if self.reserve is None else self.reserve
        return sizes.prefix_tokens + sizes.restore_tokens + reserve <= self.context

    def overflow(self, spec: PrefixSpec, sizes: Compilation) -> Fault | None:
        if self.holds(sizes):
            return None
        remedy = "remove compression.strategy and ratio" if is_whole(spec) else "mark less text as never dropped"
        reserved = "a question and its answer" if self.reserve is None else f"the reserve of {self.reserve:,}"
        return Fault(
            "ContextTooSmall",
            f"the prefix needs about {sizes.prefix_tokens + sizes.restore_tokens:,} tokens, which leaves no room for "
            f"{reserved} in the model's context of {self.context:,}; {remedy}, use a smaller source, or give the "
            "model a longer context",
        )


def window_of(spec: PrefixSpec, pricing: Pricing) -> Window | None:
    context = spec.planner.context_tokens or pricing.served_context
    return Window(context, spec.planner.reserve_tokens) if context else None


def is_whole(spec: PrefixSpec) -> bool:
    """Says whether the spec asks for every word of the source, so that it must not be compressed to fit."""
    return spec.compression.strategy in ("CacheOnly", "Vanilla") or spec.compression.ratio == 1


def context_for(model: str | None, served: Mapping[str, int]) -> int | None:
    """Picks among the contexts of a server's models. If the prefix names none of them, it must fit them all."""
    return served.get(model or "") or min(served.values(), default=None)
