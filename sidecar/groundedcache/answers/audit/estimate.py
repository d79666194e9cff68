"""Rates and their intervals come from counts. Counts add up, so one replica and a whole policy use the same code."""

import math
from dataclasses import dataclass

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """An estimate is a rate and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Samples:
    compared: int = 0
    disagreed: int = 0

    @classmethod
    def of(cls, agreed: bool) -> "Samples":
        return cls(1, 0 if agreed else 1)

    def __add__(self, other: "Samples") -> "Samples":
        return Samples(self.compared + other.compared, self.disagreed + other.disagreed)

    def rate(self) -> Estimate | None:
        """This is the share that disagreed, with Wilson's interval. With no samples it is unknown, not 0."""
        n = self.compared
        if not n:
            return None
        share = self.disagreed / n
        middle = share + _Z**2 / (2 * n)
        spread = _Z * math.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2))
        scale = 1 + _Z**2 / n
        low = (middle - spread) / scale if self.disagreed else 0.0
        return Estimate(share, low, min(1.0, (middle + spread) / scale))


def unsafe_served_rate(requests: int, hits: int, samples: Samples) -> Estimate | None:
    """Wrong hits are given as a share of all requests. `samples` are those of exact and gated hits together."""
    wrong = samples.rate()
    if wrong is None or not requests:
        return None
    hit_rate = hits / requests
    return Estimate(wrong.value * hit_rate, wrong.low * hit_rate, wrong.high * hit_rate)


def excess(gated: Samples, own: Samples) -> Estimate | None:
    """Gated hits disagree with the model this much more often than it does with itself. The interval is Newcombe's."""
    cache, model = gated.rate(), own.rate()
    if cache is None or model is None:
        return None
    value = cache.value - model.value
    below = math.hypot(cache.value - cache.low, model.high - model.value)
    return Estimate(value, value - below, value + math.hypot(cache.high - cache.value, model.value - model.low))


def breached(gated: Samples, limit: float | None) -> bool:
    """The limit is breached once the whole interval of the gated hits' false-hit rate lies above it."""
    wrong = gated.rate()
    return limit is not None and wrong is not None and wrong.low > limit
