import pytest

from groundedcache.answers.claims import Models
from groundedcache.models.embedder import Embedder
from groundedcache.models.entailment import Entailment


class Counting:
    """The real models, with a count of what they are asked."""

    def __init__(self, real):
        self.real, self.embedded, self.related = real, 0, 0

    def embed(self, texts):
        self.embedded += len(texts)
        return self.real.embedder.embed(texts)

    def relate(self, premise, hypothesis):
        self.related += 1
        return self.real.entailment.relate(premise, hypothesis)


@pytest.fixture(scope="session")
def _real_models():
    return Models(Embedder.load(), Entailment.load())


@pytest.fixture
def calls(_real_models):
    return Counting(_real_models)


@pytest.fixture
def models(calls):
    return Models(calls, calls)
