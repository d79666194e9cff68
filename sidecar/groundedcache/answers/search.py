"""A search finds the entries that may serve a request in other words, and tries them while the CPU allows."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from cachetools import LRUCache

from groundedcache.answers.entries import Entries, traced
from groundedcache.answers.finding import AskJudge, Finding, Key
from groundedcache.answers.freshness import has_lapsed
from groundedcache.answers.gates import published
from groundedcache.answers.gates.choice import Tried, choose, nearest_read
from groundedcache.answers.gates.personal import repeats_ignored_text
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.prompts import judge_prompt
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.verdict import Reason
from groundedcache.store.base import Glance
from groundedcache.store.records import Vector
from groundedcache.telemetry import tracing

Permit = Callable[[bool], AbstractContextManager[object]]

REMEMBERED_WORDINGS = 10_000
MOST_AWAITED_WRITES = 8
"""With more entries on their way to the store, the CPU is short, and only one lookup at a time waits and scores."""
WRITE_SECONDS, CATCH_UP_SECONDS = 3, 0.5


class Search:
    def __init__(self, policy: Policy, entries: Entries, models: LocalModels) -> None:
        self._policy, self._entries, self._models = policy, entries, models
        self.wordings: LRUCache[int, str] = LRUCache(REMEMBERED_WORDINGS)
        """This has the id of each recent entry, by its key's wording."""

    @property
    def since(self) -> float:
        return self._entries.clock() - self._policy.ttl

    def obstacle(self, entry: Entry, key: Key) -> Reason | None:
        """An obstacle keeps an entry from a request under every profile, even if the two are otherwise identical."""
        if repeats_ignored_text(entry, key.query):
            return Reason.PERSONAL_ANSWER
        return Reason.TOO_OLD if has_lapsed(entry, key.query.question, self._entries.clock()) else None

    def is_candidate(self, key: Key, entry: Entry) -> bool:
        return entry.scope == key.scope and (
            entry.question_key == key.question_key
            or published.overlap(entry.query, key.query) >= self._policy.profile.overlap
        )

    async def run(self, key: Key, profile: Profile, glance: Glance, judge: AskJudge | None) -> Finding:
        """The question is embedded only if no entry has the same words and chunks, and one has enough of the chunks."""
        # A look in the background has no judge, and must not make the scorer seem busy to requests.
        permit: Permit = self._models.admission.permit if judge else nullcontext
        # These need no witness, or else they only name the gate that they fail.
        candidates = [
            Candidate(entry, 1.0)
            for entry in await self._same_question(key, profile.candidates, glance, permit)
            if (entry.query.digests == key.query.digests and profile.trusts_retyping)
            or published.overlap(entry.query, key.query) < profile.overlap
        ]
        tried = await self._try(key, profile, candidates)
        may_have_candidates = glance.shares_evidence is not False or not profile.shared_chunks
        if may_have_candidates and all(one.verdict.failure for one in tried):
            await self._catch_up(key, permit)
            with permit(self._is_behind):
                nearest, scored = await self._score(key, profile)
            candidates, tried = candidates + nearest, tried + scored
        if not tried:
            obstacles = (self.obstacle(one.entry, key) for one in candidates if one.entry.id != key.id)
            return Finding(next(filter(None, obstacles), Reason.NO_ENTRY))
        return await self._settle(max(tried, key=lambda one: one.rank), judge)

    @property
    def _is_behind(self) -> bool:
        return len(self._entries.pending) > MOST_AWAITED_WRITES

    async def _catch_up(self, key: Key, permit: Permit) -> None:
        """This waits for the writes that a search must see. Behind a backlog only one lookup does, and not for long.

        A lookup that is shed misses, and so adds a write. If none waited, a backlog would keep itself up.
        """
        if self._entries.pending:
            with permit(True) if self._is_behind else nullcontext():
                async with asyncio.timeout(CATCH_UP_SECONDS if self._is_behind else WRITE_SECONDS):
                    await self._entries.settle(partial(self.is_candidate, key))

    async def _same_question(self, key: Key, limit: int, glance: Glance, permit: Permit) -> list[Entry]:
        """An entry that is still in memory spares a retyped question the round trip to the store."""
        recent = self._entries.recall(self.wordings[key.wording]) if key.wording in self.wordings else None
        if recent and recent.scope == key.scope and recent.id != key.id and recent.created >= self.since:
            return [recent]
        if glance.same_question is False:
            return []
        await self._catch_up(key, permit)
        found = self._entries.store.same_question(key.scope, key.question_key, key.query.digests, self.since, limit)
        return await traced("scroll", found)

    async def _score(self, key: Key, profile: Profile) -> tuple[list[Candidate], list[Tried]]:
        """The store is searched only if the nearest entry in memory does not pass."""
        reader, limit, overlap = self._models.reader, profile.candidates, profile.shared_chunks
        # As published, the paper's one candidate is the nearest entry whatever its evidence.
        chunks = key.query.digests if overlap and limit > 1 else None
        alike = self._entries.alike(key.scope, chunks, self.since) if chunks and overlap >= 1 else []
        alike = [entry for entry in alike if self._is_fit(entry, key)]

        def try_alike(vector: Vector) -> tuple[Vector, list[Tried]]:
            nearest = nearest_read(alike, vector, reader)
            with tracing.span("score") if nearest else nullcontext():
                return vector, choose(profile, key.query, key.question_key, nearest, reader)

        async with asyncio.timeout(self._policy.verifier_budget):
            vector, tried = await self._models.embed_question(key.query.question, try_alike)
        if tried and not tried[0].verdict.failure:
            return [], tried
        nearest = await self._entries.nearest(key.scope, chunks, vector, self.since, limit, overlap)
        with tracing.span("score"):
            return nearest, await self._try(key, profile, nearest)

    async def _try(self, key: Key, profile: Profile, candidates: Sequence[Candidate]) -> list[Tried]:
        if not (fit := [one for one in candidates if self._is_fit(one.entry, key)]):
            return []
        work = partial(choose, profile, key.query, key.question_key, fit, self._models.reader)
        if all(_is_trivial(one.entry, key, profile) for one in fit):
            return work()
        async with asyncio.timeout(self._policy.verifier_budget):
            return await self._models.think(work)

    def _is_fit(self, entry: Entry, key: Key) -> bool:
        return entry.id != key.id and not self.obstacle(entry, key)

    async def _settle(self, best: Tried, judge: AskJudge | None) -> Finding:
        """The judge is asked at most once for a request, about its best candidate."""
        entry, verdict = best.entry, best.verdict
        if judge and verdict.failure and verdict.failure.appealable:
            async with asyncio.timeout(self._policy.verifier_budget):
                said = await judge(judge_prompt(entry.query.question, entry.answer))
            verdict = verdict if said is None else verdict.judged(said)
        if not (failure := verdict.failure):
            return Finding(Reason.GATES_PASSED, entry, verdict.checks)
        return Finding(failure.gate, None, verdict.checks, (entry, failure.score) if failure.estimated else None)


def _is_trivial(entry: Entry, key: Key, profile: Profile) -> bool:
    """The gates will then read nothing but two short questions, which takes less time than a change of thread."""
    if entry.question_key != key.question_key or len(key.query.question) > 1000:
        return False
    is_light = profile.renumbers and not profile.gate(published.EvidenceSupport)
    is_refused = published.overlap(entry.query, key.query) < profile.overlap
    return is_refused or (is_light and entry.query.evidence == key.query.evidence)
