"""The misses show what a lower `gates.confidence` or `evidenceOverlap` would have gained and got wrong."""

from collections import Counter, defaultdict

from groundedcache.answers.audit.estimate import Samples

STEPS = (0.98, 0.97, 0.95, 0.93, 0.9, 0.85, 0.8, 0.7, 0.5)


class Tuning:
    def __init__(self, confidence: float | None) -> None:
        self.steps = [step for step in STEPS if confidence and step < confidence]
        self.hits: Counter[float] = Counter()
        self.samples: defaultdict[float, Samples] = defaultdict(Samples)
        self.public_misses = self.public_tried = 0
        self.public_samples = Samples()
        """There is one for each tried miss that would have hit, had the documents been declared public."""

    @property
    def public_hits(self) -> int:
        """About this many of all the misses would have hit."""
        return round(self.public_misses * self.public_samples.compared / (self.public_tried or 1))

    def missed(self, score: float) -> bool:
        """The result says whether any step would have served the miss."""
        self.hits.update(steps := self._serving(score))
        return bool(steps)

    def compared(self, score: float, agreed: bool) -> None:
        for step in self._serving(score):
            self.samples[step] += Samples.of(agreed)

    def _serving(self, score: float) -> list[float]:
        return [step for step in self.steps if score >= step]
