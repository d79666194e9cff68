"""The local models, on threads of their own so that no stream waits for them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from groundedcache.answers import claims
from groundedcache.answers.gates.scorer import SURE, Scorer
from groundedcache.answers.gates.signals import Vector
from groundedcache.background import Jobs, OverloadedError, Worker
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Entry, entry_id
from groundedcache.domain.query import Query
from groundedcache.models.embedder import Embedder
from groundedcache.models.english import Embedder as English
from groundedcache.models.entailment import Entailment
from groundedcache.models.folder import ModelError
from groundedcache.models.reader import Reader
from groundedcache.resources.gates import Gates
from groundedcache.telemetry import tracing
from groundedcache.text.lang.detect import language

T = TypeVar("T")
Memo = Callable[[Hashable, Callable[[], Awaitable[Any]]], Awaitable[Any]]
log = logging.getLogger(__name__)

REMEMBERED_CHECKS = 20_000
MAX_STUDIES = 8


async def _afresh(_: Hashable, work: Callable[[], Awaitable[T]]) -> T:
    return await work()


class LocalModels:
    """Requests wait on the lookup and scorer queues, so those are short: under load, the cache misses."""

    def __init__(self, memo: Memo = _afresh) -> None:
        """A `memo` may give an earlier result under the same key in place of doing the work."""
        self.lookups = Worker("lookup", threads=2, backlog=16)
        self._scoring = Worker("scorer", threads=2, backlog=2)
        self._writes = Worker("write", threads=1, backlog=256)
        self._corpus = Worker("corpus", threads=2, backlog=2048)
        self._studying = Worker("study", threads=1, backlog=2 * MAX_STUDIES)
        self._comparing = Worker("comparison", threads=1, backlog=512)
        self._jobs = Jobs("study", 2 * MAX_STUDIES)
        self._reading = Jobs("reading", 1)
        self._studies: dict[str, asyncio.Task[None]] = {}
        self._contradicting: LRUCache[str, bool] = LRUCache(REMEMBERED_CHECKS)
        self._memo = memo
        self._embedder: Embedder | None = None
        self._claims: claims.Models | None = None
        self._scorer: Scorer | None = None

    async def load(self, gates: Gates) -> None:
        """Loads what `gates` and the audit need and is not loaded yet. Raises ModelError."""
        self._embedder = await asyncio.to_thread(Embedder.load)
        english: Any = self._claims.embedder if self._claims else await asyncio.to_thread(English.load, "English")
        if not self._claims:
            await asyncio.to_thread(language, "")
            self._claims = claims.Models(english, await asyncio.to_thread(Entailment.load))
        if gates.profile == "Safe" and gates.verifier != "None" and not self._scorer:
            self._scorer = Scorer(english, self._claims.entailment, await asyncio.to_thread(Reader.load))

    async def embed_question(self, question: str) -> Vector:
        with tracing.span(f"embeddings {Embedder.name}"):
            return await self._embed_one(self.lookups, question)

    async def embed_for_entry(self, question: str) -> Vector | None:
        """An entry without a vector still serves exact repeats."""
        try:
            return await self._embed_one(self._writes, question)
        except (ModelError, OverloadedError) as error:
            log.debug("an entry is stored without a vector: %s", error)
            return None

    async def embed_for_corpus(self, texts: Sequence[str]) -> Vector:
        return await _guarded(self._corpus, _loaded(self._embedder).embed, texts)

    async def score(self, entry: Entry, query: Query, confidence: float) -> float:
        score, key = _loaded(self._scorer).score, (_content(entry), entry_id("", query), max(confidence, SURE))
        with tracing.span("score"):
            return float(await self._memo(key, lambda: _guarded(self._scoring, score, entry, query, confidence)))

    def read_ahead(self, question: str) -> None:
        """Lets the scorer read a question while candidates are still being sought, if it has nothing else to do."""

        async def read() -> None:
            with suppress(ModelError):  # Scoring reads it again, and reports the failure.
                if self._scoring.is_idle:
                    await _guarded(self._scoring, _loaded(self._scorer).question, question)

        self._reading.start(read())

    def study(self, entry: Entry) -> None:
        """Reads a new entry before any request needs that, unless there is too much to read already."""
        if self._scorer and len(self._studies) < MAX_STUDIES:
            self._start_study(entry)

    async def contradicts_evidence(self, entry: Entry) -> bool:
        """Checked once. A request that stops waiting leaves the check running, for the next."""
        key = _content(entry)
        if task := self._start_study(entry):
            await asyncio.wait([task])
        if key not in self._contradicting:
            raise OverloadedError("the answer has not been checked against its evidence")
        return self._contradicting[key]

    async def agree(self, question: str, cached: str, fresh: str) -> bool:
        return await _guarded(self._comparing, claims.agree, question, cached, fresh, _loaded(self._claims))

    async def contradicts(self, answer: str, query: Query) -> bool:
        return await _guarded(self._comparing, self._contradicts, answer, query)

    def close(self) -> None:
        for task in self._studies.values():
            task.cancel()
        for worker in (self.lookups, self._scoring, self._writes, self._corpus, self._studying, self._comparing):
            worker.close()

    def _start_study(self, entry: Entry) -> asyncio.Task[None] | None:
        key = _content(entry)

        def read() -> bool:
            _loaded(self._scorer).pair(entry, entry.query)
            return self._contradicts(entry.answer, entry.query)

        async def study() -> None:
            try:
                self._contradicting[key] = await _guarded(self._studying, read)
            finally:
                del self._studies[key]

        if key not in self._contradicting and key not in self._studies and (task := self._jobs.start(study())):
            self._studies[key] = task
        return self._studies.get(key)

    def _contradicts(self, answer: str, query: Query) -> bool:
        evidence = [chunk.whole.strip() for chunk in query.evidence]
        return claims.contradicts(answer, evidence, _loaded(self._claims), query.question)

    async def _embed_one(self, worker: Worker, question: str) -> Vector:
        embed = _loaded(self._embedder).embed
        vector: Vector = (await self._memo(question, lambda: _guarded(worker, embed, [question])))[0]
        return vector


def _content(entry: Entry) -> str:
    return digest(entry_id("", entry.query), entry.answer)


def _loaded(model: T | None) -> T:
    if model is None:
        raise ModelError("a local model is not loaded")
    return model


async def _guarded(worker: Worker, work: Callable[..., T], *args: Any) -> T:
    try:
        return await worker.run(work, *args)
    except OverloadedError:
        raise
    except Exception as error:  # ONNX Runtime's and the tokenizer's errors share no base class.
        raise ModelError(f"a local model failed with {type(error).__name__}") from error
