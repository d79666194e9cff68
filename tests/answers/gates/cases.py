"""Builds entries, and decides on them with the sidecar's own code and the real embedder."""

from functools import cache

from groundedcache.answers.gates.choice import choose
from groundedcache.answers.gates.personal import echo_of
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.reading import Reader
from groundedcache.domain.entry import Candidate, Entry, Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.models.embedder import Embedder
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import question_key


@cache
def reader():
    return Reader(Embedder.load)


def query(question, evidence, ignored=""):
    """Plain strings are labelled by position, as most prompts do."""
    chunks = (chunk if isinstance(chunk, Chunk) else Chunk(chunk, str(n)) for n, chunk in enumerate(evidence, 1))
    return Query(question, tuple(chunks), ignored=ignored)


def entry(question, evidence, answer, reuse=Reuse.GATED, ignored=""):
    asked = query(question, evidence, ignored)
    return Entry("id", "scope", asked, question_key(question), answer, b"{}", reuse, 100, None, echo_of(answer, asked))


def tried(stored, asked, similarity=1.0, others=(), **gates):
    """With a similarity of 1, no case leans on the first gate. `others` are the entries that may be witnesses."""
    candidates = [Candidate(one, similarity) for one in (stored, *others)]
    return choose(Profile.of(Gates.model_validate(gates)), asked, question_key(asked.question), candidates, reader())[0]


def refusal(stored, asked, **options):
    """The check that fails, or None for a hit."""
    return tried(stored, asked, **options).verdict.failure


def reworded(cached, asked, evidence, answer=None, **options):
    """With no answer given, the model is taken to have said the evidence's first sentence."""
    answer = answer or evidence.partition(". ")[0].rstrip(".") + "."
    return refusal(entry(cached, [evidence], answer), query(asked, [evidence]), **options)
