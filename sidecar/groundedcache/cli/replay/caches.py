"""Each variant of a replay has a cache of its own, and all of them take each request before the next comes.

The lookup and the gates are the sidecar's. What differs is that entries are in memory, nothing changes thread, and
work that several variants need for one request is done once: the embedding, the search and each gate's check.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from groundedcache.answers.entries import Entries
from groundedcache.answers.finding import Finding, Key
from groundedcache.answers.gates.evidence import Witnessed
from groundedcache.answers.gates.profile import G, Profile
from groundedcache.answers.gates.question import SameQuestion
from groundedcache.answers.gates.reading import Reader, Vector
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.verdict import Check, Reason
from groundedcache.models.embedder import Embedder
from groundedcache.store.backend import Backend, Point
from groundedcache.store.base import Glance, Store

T = TypeVar("T")

_READING_BYTES = 2**30
_ROUNDING = 1e-3


class _Memo:
    """It holds one request's results. `saved` adds up what recalling them spared, which each variant is charged."""

    def __init__(self) -> None:
        self.saved = 0.0
        self.results: dict[Hashable, tuple[Any, float]] = {}

    def __call__(self, key: Hashable, work: Callable[..., T], *args: Any) -> T:
        if known := self.results.get(key):
            self.saved += known[1]
        else:
            started = time.perf_counter()
            known = self.results[key] = work(*args), time.perf_counter() - started
        return cast(T, known[0])


class _Remembered(Gate):
    """It gives a gate's check of an entry from the memo, if another variant has made it."""

    def __init__(self, gate: Gate, memo: _Memo) -> None:
        self.name, self.gate, self._memo = gate.name, gate, memo  # type: ignore[misc]
        # The score is the same at any confidence, unless a judge hears appeals.
        self._confidence = gate.confidence if isinstance(gate, SameQuestion) and gate.verifier == "Reader" else None
        self._kind = repr((type(gate), vars(gate) if self._confidence is None else None))

    def check(self, trial: Trial) -> Check | None:
        near = tuple(id(found.entry) for found in trial.neighbours) if isinstance(self.gate, Witnessed) else ()
        check = self._memo((self._kind, id(trial.entry), trial.similarity, near), self.gate.check, trial)
        if check and check.estimated and self._confidence is not None:
            return replace(check, passed=check.score >= self._confidence, threshold=self._confidence)
        return check


class _RememberedProfile(Profile):
    def gate(self, kind: type[G]) -> G | None:
        gates = (gate.gate if isinstance(gate, _Remembered) else gate for gate in self.gates)
        return next((gate for gate in gates if isinstance(gate, kind)), None)

    @property
    def if_public(self) -> None:
        """That is a variant of its own here."""


class _IdleReader(Reader):
    def has_read(self, answer: str) -> bool:
        """An idle sidecar reads each answer when it stores it. Here that is put off until a gate needs it."""
        return True


class _InlineModels(LocalModels):
    def __init__(self, memo: _Memo) -> None:
        super().__init__()
        self._embedder, self._memo = Embedder.load(), memo
        self.reader = _IdleReader(Embedder.load, _READING_BYTES)

    async def think(self, work: Callable[..., T], *args: Any) -> T:
        return work(*args)

    async def embed_for_entry(self, question: str) -> Vector:
        return self._vector(question)

    def _vector(self, question: str) -> Vector:
        return self._memo("vector", self.reader.vector, question)

    def study(self, entry: Entry) -> None:
        """The reader needs no head start."""


class _Index:
    """It finds the ids of the entries that any variant has stored."""

    def __init__(self) -> None:
        self.by_question: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._by_chunk: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._indexed: set[str] = set()
        self.entries: list[Entry] = []
        self._vectors = np.zeros((64, Embedder.dimensions), np.float32)

    def add(self, entry: Entry, vector: Vector | None) -> None:
        self.by_question[entry.scope, entry.question_key][entry.id] = None
        if vector is not None and entry.id not in self._indexed:
            row = len(self.entries)
            self._indexed.add(entry.id)
            self.entries.append(entry)
            if row == len(self._vectors):
                self._vectors = np.concatenate([self._vectors, self._vectors])
            self._vectors[row] = vector
            for digest in ("", *entry.query.digests):
                self._by_chunk[entry.scope, digest].append(row)

    def sharing(self, scope: str, digests: Collection[str] | None, overlap: float) -> list[int]:
        """These rows have enough of the chunks. With no chunks, every row of the scope has."""
        if not digests:
            return self._by_chunk[scope, ""]
        counts = Counter(chain.from_iterable(self._by_chunk.get((scope, each), ()) for each in digests))
        found = (row for row, count in counts.items() if count >= overlap * len(digests) - _ROUNDING)
        return [row for row in found if overlap < 1 or self.entries[row].query.digests == digests]

    def ranked(self, rows: list[int], vector: Vector) -> tuple[Any, Any]:
        """The rows come nearest first, with their cosines."""
        cosines = (self._vectors[rows] @ vector).astype(float).round(6)
        order = np.argsort(-cosines, kind="stable")
        return np.array(rows, int)[order], cosines[order]


class _Pins:
    """It is as much of a back end as the pipeline needs for the pins of conversations."""

    shared = False

    def __init__(self) -> None:
        self._points: dict[str, Point] = {}

    async def upsert(self, points: Sequence[Point]) -> None:
        self._points |= {point.id: point for point in points}

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        return [self._points[each] for each in ids if each in self._points]


class _MemoryStore(Store):
    """It has one variant's entries. They never expire, and nothing purges them."""

    def __init__(self, index: _Index, memo: _Memo) -> None:
        super().__init__(cast(Backend, _Pins()), "replay", Embedder.dimensions)
        self._index, self._memo = index, memo
        self.held: dict[str, Entry] = {}

    async def same_question(
        self, scope: str, question_key: str, digests: Collection[str], since: float, limit: int, overlap: float = 0
    ) -> list[Entry]:
        found = map(self.held.get, reversed(self._index.by_question.get((scope, question_key), {})))
        return list(islice((entry for entry in found if entry and not entry.query.digests.isdisjoint(digests)), limit))

    def shares_evidence(self, scope: str, digests: Collection[str], overlap: float) -> bool:
        return any(self._index.entries[row].id in self.held for row in self._sharing(scope, digests, overlap))

    async def nearest(
        self, scope: str, digests: Collection[str] | None, vector: Vector, since: float, limit: int, overlap: float = 0
    ) -> list[Candidate]:
        rows = self._sharing(scope, digests, overlap)
        ranked = self._memo(("ranked", id(rows)), self._index.ranked, rows, vector)
        found = ((self.held.get(self._index.entries[row].id), cosine) for row, cosine in zip(*ranked, strict=True))
        return list(islice((Candidate(entry, float(cosine)) for entry, cosine in found if entry), limit))

    def _sharing(self, scope: str, digests: Collection[str] | None, overlap: float) -> list[int]:
        return self._memo(("sharing", overlap if digests else None), self._index.sharing, scope, digests, overlap)


class _MemoryEntries(Entries):
    store: _MemoryStore

    def recall(self, entry_id: str) -> Entry | None:
        return self.store.held.get(entry_id)

    async def get(self, entry_id: str) -> Entry | None:
        return self.store.held.get(entry_id)

    async def glance(
        self, entry_id: str, scope: str, question_key: str, digests: Collection[str], since: float, overlap: float
    ) -> Glance:
        return Glance(self.recall(entry_id), None, self.store.shares_evidence(scope, digests, overlap))

    def put(self, entry: Entry, embed: Any) -> bool:
        """`Caches.keep` stores the entry, for every variant at once."""
        self.embed = embed
        return True


class Lookup(NamedTuple):
    finding: Finding
    seconds: float


class Caches(Answers):
    """To the pipeline it is a cache that always misses. It hands each lookup and each reply on to every variant."""

    def __init__(self, policy: Policy, profiles: Sequence[Profile]) -> None:
        """It raises ModelError."""
        self._memo, self._index = _Memo(), _Index()
        self.models = _InlineModels(self._memo)
        self._stores = [_MemoryStore(self._index, self._memo) for _ in profiles]
        self._variants = [
            Answers(replace(policy, profile=self._remembered(profile)), _MemoryEntries(store), self.models)
            for profile, store in zip(profiles, self._stores, strict=True)
        ]
        self._kept = _MemoryEntries(_MemoryStore(self._index, self._memo))
        super().__init__(policy, self._kept, self.models)
        self._lookups: list[Lookup] = []
        self._entry: Entry | None = None

    async def find(self, key: Key, *args: Any, **named: Any) -> Finding:
        memo = self._memo
        for variant in self._variants:
            memo.saved, started = 0.0, time.perf_counter()
            finding = await variant.find(key, *args, **named)
            self._lookups.append(Lookup(finding, time.perf_counter() - started + memo.saved))
        return Finding(Reason.NO_ENTRY)

    def keep(self, *args: Any, **named: Any) -> Entry:
        self._entry = super().keep(*args, **named)
        return self._entry

    async def end_request(self) -> tuple[list[Lookup], Entry | None]:
        """The request's entry is stored wherever it missed. The result is the lookups, which a bypass lacks, and it."""
        lookups, entry, self._lookups, self._entry = self._lookups, self._entry, [], None
        missed = [store for store, lookup in zip(self._stores, lookups, strict=False) if not lookup.finding.entry]
        if entry and missed:
            self._index.add(entry, await self._kept.embed())
            for store in missed:
                store.held[entry.id] = entry
        self._memo.results.clear()
        return lookups, entry

    def _remembered(self, profile: Profile) -> Profile:
        return _RememberedProfile(
            tuple(_Remembered(gate, self._memo) for gate in profile.gates), profile.candidates, profile.trusts_retyping
        )
