"""Finds the entry that may answer a query, cheapest tier first, and keeps new ones. Whatever fails, it is a miss."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from functools import cached_property, partial

from cachetools import LRUCache

from groundedcache.answers.entries import Entries, traced
from groundedcache.answers.gates import published
from groundedcache.answers.gates.evidence_change import EvidenceChange, SoundAnswer, same_chunks
from groundedcache.answers.gates.runner import Aids, Trial, run
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.domain.entry import Entry, Reuse, entry_id
from groundedcache.domain.origin import Origin
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason, Verdict
from groundedcache.models.folder import ModelError
from groundedcache.store.base import Glance, StoreError
from groundedcache.store.records import Vector
from groundedcache.telemetry import attributes, tracing
from groundedcache.text.lang.retyping import question_key

AskJudge = Callable[[str], Awaitable[bool]]

MOST_SCORED = 3
SEARCH_SECONDS = 3
REMEMBERED_PASSES = 10_000


@dataclass(frozen=True)
class Key:
    """What a request is looked up and stored under."""

    scope: str
    query: Query
    exact_only: bool = False
    caller: str = ""
    """A digest of the credential and the tenant, whose chunks are remembered apart from all others'."""

    @cached_property
    def id(self) -> str:
        return entry_id(self.scope, self.query)

    @cached_property
    def question_key(self) -> str:
        return question_key(self.query.question)


@dataclass(frozen=True)
class Finding:
    reason: Reason
    entry: Entry | None = None
    """Set if it may be served."""
    checks: tuple[Check, ...] = ()
    runner_up: tuple[Entry, float] | None = None
    """On a miss, the entry that the scorer rated highest, and its score."""


@dataclass(frozen=True)
class _Pass:
    entry_id: str
    created: float
    checks: tuple[Check, ...]


class Answers:
    """One for each policy in force, so that no verdict outlives the thresholds that gave it."""

    def __init__(self, policy: Policy, entries: Entries, models: LocalModels) -> None:
        self.entries = entries
        self._policy, self._profile, self._models = policy, policy.profile, models
        self._passes: LRUCache[str, _Pass] = LRUCache(REMEMBERED_PASSES)

    def recall(self, key: Key) -> Finding | None:
        """An exact hit from memory, with no waiting."""
        entry = self.entries.recall(key.id)
        return Finding(Reason.EXACT, entry) if entry and entry.created >= self._since else None

    async def find(self, key: Key, judge: AskJudge, *, exact_only: bool) -> Finding:
        with tracing.span("lookup") as span:
            try:
                async with asyncio.timeout(SEARCH_SECONDS + self._policy.verifier_budget):
                    finding = await self._find(key, judge, exact_only)
            except StoreError:
                finding = Finding(Reason.STORE_UNAVAILABLE)
            except ModelError:
                finding = Finding(Reason.MODEL_UNAVAILABLE)
            except (OverloadedError, TimeoutError):
                finding = Finding(Reason.OVERLOADED)
            if finding.entry and self.entries.store.purges.hides(finding.entry):  # Purged while the gates ran.
                finding = Finding(Reason.NO_ENTRY)
            if span.is_recording():
                span.set_attributes(attributes.of_checks(finding.checks))
            return finding

    def keep(
        self, key: Key, answer: str, reply: bytes, reuse: Reuse, began: float, origin: Origin | None = None
    ) -> Entry:
        """The entry dates from when its request began, since it knows nothing of what came while the model wrote."""
        if key.exact_only or not key.query.evidence:
            reuse = Reuse.EXACT
        searchable = reuse not in (Reuse.EXACT, Reuse.SEARCH) and bool(self._profile.gates)

        async def embed() -> Vector | None:
            if not searchable:
                return None
            vector = await self._models.embed_for_entry(key.query.question)
            if self._profile.gate(SoundAnswer):  # Only now, when the reply has left.
                self._models.study(entry)
            return vector

        same_as = "" if reuse is Reuse.EXACT else key.question_key
        entry = Entry(key.id, key.scope, key.query, same_as, answer, reply, reuse, began, origin)
        self._passes.pop(key.id, None)
        self.entries.put(entry, embed)
        return entry

    @property
    def _since(self) -> float:
        return self.entries.clock() - self._policy.ttl

    async def _find(self, key: Key, judge: AskJudge, exact_only: bool) -> Finding:
        exact_only = exact_only or key.exact_only or not self._profile.gates
        glance = await self._glance(key, exact_only)
        if glance.entry and glance.entry.created >= self._since:
            return Finding(Reason.EXACT, glance.entry)
        if not key.query.evidence:
            return Finding(Reason.NO_EVIDENCE)
        if exact_only:
            return Finding(Reason.EXACT_ONLY)
        if passed := self._passes.get(key.id):
            entry = await self.entries.get(passed.entry_id)
            if entry and entry.created == passed.created >= self._since:
                return Finding(Reason.GATES_PASSED, entry, passed.checks)
        finding = await self._try_candidates(key, judge, glance)
        if finding.entry:
            self._passes[key.id] = _Pass(finding.entry.id, finding.entry.created, finding.checks)
        return finding

    async def _glance(self, key: Key, exact_only: bool) -> Glance:
        """An exact hit or a plain miss waits for one round trip to a shared store."""
        entries = self.entries
        if exact_only or not key.query.evidence or not entries.store.shared:
            return Glance(await entries.get(key.id))
        pending, digests, since = entries.pending, key.query.digests, self._since
        found = await entries.glance(key.id, key.scope, key.question_key, digests, since, self._profile.shared_chunks)
        is_hit = found.entry and found.entry.created >= since
        return found if is_hit or not any(self._is_candidate(key, entry) for entry in pending) else Glance(None)

    def _is_candidate(self, key: Key, entry: Entry) -> bool:
        return entry.scope == key.scope and (
            entry.question_key == key.question_key or published.overlap(entry.query, key.query) >= self._profile.overlap
        )

    async def _try_candidates(self, key: Key, judge: AskJudge, glance: Glance) -> Finding:
        """Serves the first that passes every gate, or else names the closest failure."""
        models = self._models
        aids = Aids(models.lookups.run, models.score, models.contradicts_evidence, judge)
        failed: list[tuple[Entry, Verdict]] = []
        clock, budget = asyncio.get_running_loop().time, self._policy.verifier_budget
        async with aclosing(self._candidates(key, glance)) as candidates:
            async for entry, similarity in candidates:
                retyped, started = entry.question_key == key.question_key, clock()
                async with asyncio.timeout(budget):
                    verdict = await run(self._profile.gates, Trial(entry, key.query, similarity, retyped, aids))
                if not verdict.failure:
                    return Finding(Reason.GATES_PASSED, entry, verdict.checks)
                failed.append((entry, verdict))
                budget -= clock() - started
                if sum(verdict.score is not None for _, verdict in failed) == MOST_SCORED:
                    break
        closest = max((verdict for _, verdict in failed), key=_progress, default=Verdict(()))
        scored = [(entry, verdict.score) for entry, verdict in failed if verdict.score is not None]
        runner_up = max(scored, key=lambda found: found[1], default=None)
        return Finding(closest.failure.gate if closest.failure else Reason.NO_ENTRY, None, closest.checks, runner_up)

    async def _candidates(self, key: Key, glance: Glance) -> AsyncGenerator[tuple[Entry, float]]:
        """Each with its question's similarity. It embeds only if no entry has the same words and one has the chunks."""
        store, digests, since, profile = self.entries.store, key.query.digests, self._since, self._profile
        overlap, limit = profile.shared_chunks, profile.candidates
        await self.entries.settle(partial(self._is_candidate, key))
        same = []
        if glance.same_question is not False:
            same = await traced("scroll", store.same_question(key.scope, key.question_key, digests, since, limit))
        # Where the same words brought other evidence, something has changed, and no other wording's entry may serve.
        changed = profile.gate(EvidenceChange) and same and not any(same_chunks(e.query, key.query) for e in same)
        tried = same if profile.trusts_retyping or changed else []
        for entry in tried:
            yield entry, 1.0
        if changed:
            return
        shares = glance.shares_evidence if overlap else True
        if shares is None:
            shares = await traced("exists", store.shares_evidence(key.scope, digests, since, overlap))
        if not shares:
            for entry in [] if tried else same:  # They name the gate.
                if published.overlap(entry.query, key.query) < profile.overlap:
                    yield entry, 1.0
            return
        if profile.confidence is not None:
            self._models.read_ahead(key.query.question)
        vector = await self._models.embed_question(key.query.question)
        # As published, the paper's one candidate is the nearest entry whatever its evidence.
        search = store.nearest(key.scope, digests if overlap and limit > 1 else None, vector, since, limit, overlap)
        for found in await traced("query", search):
            if all(found.entry.id != entry.id for entry in tried):
                yield found.entry, found.similarity


def _progress(verdict: Verdict) -> tuple[int, float]:
    return len(verdict.checks), verdict.checks[-1].score
