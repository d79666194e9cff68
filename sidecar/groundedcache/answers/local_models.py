"""The local models run on threads of their own, so that no stream waits for them."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

from groundedcache.answers import claims
from groundedcache.answers.gates.citations import renumbering, without_marks
from groundedcache.answers.gates.reading import MEMORY_BYTES, Reader, Vector
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.gates.signals import is_quotation
from groundedcache.answers.gates.small_talk import shipped
from groundedcache.answers.gates.soundness import fault_of
from groundedcache.background import Jobs, OverloadedError, Worker
from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.models.embedder import Embedder
from groundedcache.models.entailment import Entailment
from groundedcache.models.folder import ModelError
from groundedcache.telemetry import tracing
from groundedcache.text.lang.detect import language
from groundedcache.text.lang.retyping import bare
from groundedcache.text.lang.terms import term_set

T = TypeVar("T")
log = logging.getLogger(__name__)

MOST_SCORING = 8
LONGEST_SCORING_SECONDS = 0.05


class Admission:
    """Load is shed before it costs anything. Scoring takes milliseconds, so while any takes long the CPU is short."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._started: list[float] = []

    @property
    def is_idle(self) -> bool:
        return not self._started

    @contextmanager
    def permit(self, alone: bool = False) -> Iterator[None]:
        """It raises OverloadedError at once, and never waits. Work that must be `alone` is refused beside any other."""
        now, started = self._clock(), self._started
        if started and (alone or len(started) >= MOST_SCORING or now - started[0] > LONGEST_SCORING_SECONDS):
            raise OverloadedError("the scorer is busy")
        started.append(now)
        try:
            yield
        finally:
            started.remove(now)


class LocalModels:
    def __init__(self, memory: int = MEMORY_BYTES) -> None:
        """`memory` bounds the bytes in which what the embedder has read is remembered."""
        self.admission = Admission()
        self._lookups = Worker("lookup", threads=2, backlog=2 * MOST_SCORING)
        self._writes = Worker("write", threads=1, backlog=512, yields=True)
        self._corpus = Worker("corpus", threads=2, backlog=2048)
        self._comparing = Worker("comparison", threads=1, backlog=512)
        self._studies = Jobs("study", 1)
        self._embedder: Embedder | None = None
        self.reader = Reader(lambda: _loaded(self._embedder), memory)
        self._entailment = cache(Entailment.load)  # Only the audit needs it, so it takes no memory before a sample.

    async def load(self) -> None:
        """It raises ModelError."""
        if not self._embedder:
            await asyncio.to_thread(lambda: (language(""), fitted(), shipped()))
            self._embedder = await asyncio.to_thread(Embedder.load)

    async def think(self, work: Callable[..., T], *args: Any) -> T:
        """Work that a request waits for runs here, where it holds up no other."""
        return await _guarded(self._lookups, work, *args)

    async def embed_question(self, question: str, then: Callable[[Vector], T]) -> T:
        """`then` goes on with the vector on the same thread, since a change of thread is dear."""
        return await self.think(copy_context().run, lambda: then(self._vector(question)))

    async def is_small_talk(self, *turns: tuple[str, str]) -> bool:
        """A turn is a role and a text. If the embedder is needed, and is absent or busy, the turns say something."""
        talk = shipped()
        doubts = [talk.doubts(*turn) for turn in turns]
        if None in doubts or not any(doubts):
            return None not in doubts
        with suppress(ModelError, OverloadedError), self.admission.permit():
            return await self.think(lambda: all(talk.says_nothing(*turn, self.reader) for turn in turns))
        return False

    async def embed_for_entry(self, question: str) -> Vector | None:
        """An entry without a vector still serves exact repeats."""
        try:
            return await _guarded(self._writes, self.reader.vector, question)
        except (ModelError, OverloadedError) as error:
            log.debug("an entry is stored without a vector: %s", error)
            return None

    async def embed_for_corpus(self, texts: Sequence[str]) -> Vector:
        return await _guarded(self._corpus, _loaded(self._embedder).embed, texts)

    def study(self, entry: Entry) -> None:
        """A new answer is read before any request needs that, if there is nothing else to do."""

        def read() -> None:
            answer, query = without_marks(entry.answer), entry.query
            self.reader.answer(answer).manner  # noqa: B018
            renumbering(entry.answer, query, Query(""))
            for text in (answer, query.question, *(chunk.whole for chunk in query.evidence)):
                term_set(text)
            is_quotation(answer, query)
            language(bare(query.question))
            fault_of(entry.answer, query)

        async def study() -> None:
            with suppress(ModelError, OverloadedError):  # Scoring reads it again, and reports the failure.
                await _guarded(self._writes, read)

        if self.admission.is_idle and self._writes.is_idle:
            self._studies.start(study())

    async def agree(self, question: str, cached: str, fresh: str) -> bool:
        return await _guarded(self._comparing, claims.agree, question, cached, fresh, self._claims)

    async def says_nothing(self, question: str) -> bool:
        """The audit asks this about small talk, on a thread that no request waits for."""
        return await _guarded(self._comparing, shipped().says_nothing, "user", question, self.reader)

    async def contradicts(self, answer: str, query: Query) -> bool:
        evidence = [chunk.whole.strip() for chunk in query.evidence]
        return await _guarded(self._comparing, claims.contradicts, answer, evidence, self._claims, query.question)

    def relate(self, premise: str, hypothesis: str) -> tuple[float, float]:
        return self._entailment().relate(premise, hypothesis)

    def forget(self) -> None:
        """All users' text leaves the memory."""
        self.reader.forget()

    def close(self) -> None:
        for worker in (self._lookups, self._writes, self._corpus, self._comparing):
            worker.close()

    @property
    def _claims(self) -> claims.Models:
        return claims.Models(_loaded(self._embedder), self)

    def _vector(self, question: str) -> Vector:
        with tracing.span(f"embeddings {Embedder.name}"):
            return self.reader.vector(question)


def _loaded(model: T | None) -> T:
    if model is None:
        raise ModelError("a local model is not loaded")
    return model


async def _guarded(worker: Worker, work: Callable[..., T], *args: Any) -> T:
    try:
        return await worker.run(work, *args)
    except (OverloadedError, ModelError):
        raise
    except Exception as error:  # ONNX Runtime's and the tokenizer's errors share no base class.
        raise ModelError(f"a local model failed with {type(error).__name__}") from error
