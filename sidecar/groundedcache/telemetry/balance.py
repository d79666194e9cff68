"""What the hits have saved since the spec last changed, beside what the model did and what checking them cost."""

import time
from collections import Counter

from groundedcache.domain.origin import Origin
from groundedcache.v1 import cache_pb2 as pb


class Balance:
    def __init__(self) -> None:
        self._since, self._requests = time.time(), 0
        self._hits = 0
        self._saved, self._unaided, self._checks = Counter[str](), Counter[str](), Counter[str]()
        self._debt = Counter[str]()

    def request(self) -> None:
        self._requests += 1

    def answered(self, origin: Origin) -> None:
        """Notes a reply that the model wrote for a caller."""
        self._unaided.update(_amounts(origin))

    def checked(self, origin: Origin) -> None:
        """Notes a call of the judge, its exam or the audit."""
        self._checks.update(_amounts(origin))
        self._debt.update(_amounts(origin))

    def hit(self, origin: Origin, *, served: bool) -> Counter[str]:
        """Gives what is left of a hit's saving once it has paid for the checks so far, so that no total ever falls."""
        amounts = _amounts(origin)
        self._hits += 1
        self._saved.update(amounts)
        if served:  # A hit that Shadow mode holds back is answered by the model, and counted then.
            self._unaided.update(amounts)
        left, self._debt = amounts - self._debt, self._debt - amounts
        left["cachedInputTokens"] = min(left["cachedInputTokens"], left["inputTokens"])
        return left

    def report(self) -> pb.Balance:
        saved, unaided, checks = map(_work, (self._saved, self._unaided, self._checks))
        return pb.Balance(
            since=self._since, requests=self._requests, hits=self._hits, saved=saved, unaided=unaided, checks=checks
        )


def _amounts(origin: Origin) -> Counter[str]:
    """A repeat would have read from the provider's cache what the first call wrote to it."""
    usage = origin.usage
    return Counter(
        inputTokens=usage.input_tokens,
        cachedInputTokens=min(usage.cache_read_tokens + usage.cache_write_tokens, usage.input_tokens),
        outputTokens=usage.output_tokens,
        milliseconds=round(1000 * origin.seconds),
    )


def _work(amounts: Counter[str]) -> pb.ModelWork:
    return pb.ModelWork(tokens=amounts["inputTokens"] + amounts["outputTokens"], seconds=amounts["milliseconds"] / 1000)
