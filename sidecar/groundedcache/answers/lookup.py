"""A lookup finds the entry that may answer a query, cheapest tier first. Whatever fails, the result is a miss."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from groundedcache.answers.entries import Entries
from groundedcache.answers.finding import AskJudge, Finding, Key
from groundedcache.answers.gates.citations import renumbered
from groundedcache.answers.gates.personal import echo_of, say_the_same
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.pod_policy import Policy
from groundedcache.answers.search import Search
from groundedcache.background import OverloadedError
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.origin import Origin
from groundedcache.domain.verdict import Check, Reason
from groundedcache.models.folder import ModelError
from groundedcache.store.base import Glance, StoreError
from groundedcache.store.records import Vector
from groundedcache.telemetry import attributes, tracing

SHARED_STORE_SECONDS = 3
REMEMBERED_PASSES = 10_000


@dataclass(frozen=True)
class _Pass:
    entry_id: str
    created: float
    checks: tuple[Check, ...]


class Answers:
    """Each policy in force has its own, so that no verdict outlives the thresholds that gave it."""

    def __init__(self, policy: Policy, entries: Entries, models: LocalModels) -> None:
        self.entries = entries
        self._policy, self._profile, self.models = policy, policy.profile, models
        self._public, self._search = policy.profile.if_public, Search(policy, entries, models)
        self._passes: LRUCache[str, _Pass] = LRUCache(REMEMBERED_PASSES)
        self.reworded: LRUCache[str, str] = LRUCache(REMEMBERED_PASSES)
        """This has the id of the entry that served a turn in other words, by a digest of the turn."""

    def recall(self, key: Key) -> Finding | None:
        """This finds an exact hit from memory, with no waiting."""
        entry = self.entries.recall(key.id)
        found = self._repeat(entry, key)
        return found if found and found.reason is Reason.EXACT else None

    async def find(self, key: Key, judge: AskJudge, *, exact_only: bool) -> Finding:
        with tracing.span("lookup") as span:
            finding = await self._or_miss(self._find(key, judge, exact_only))
            if finding.entry and self.entries.store.purges.hides(finding.entry):  # Purged while the gates ran.
                finding = Finding(Reason.NO_ENTRY)
            if span.is_recording():
                span.set_attributes(attributes.of_checks(finding.checks))
            return finding

    async def first_wording(self, turn: str, asked: str, answer: str) -> str | None:
        """A turn stands for the question of the entry that served it, if neither wording says anything of its own."""
        with suppress(StoreError, ModelError):
            entry = await self.entries.get(self.reworded[turn]) if turn in self.reworded else None
            surprisal = self.models.reader.surprisal
            if entry and entry.answer == answer and say_the_same(entry.query.question, asked, answer, surprisal):
                return entry.query.question
        return None

    def keep(
        self,
        key: Key,
        answer: str,
        reply: bytes,
        reuse: Reuse,
        began: float,
        origin: Origin | None = None,
        exported: Entry | None = None,
    ) -> Entry:
        """The entry dates from when its request began, since it knows nothing of what came while the model wrote."""
        if key.exact_only or not key.query.evidence:
            reuse = Reuse.EXACT
        searchable = reuse not in (Reuse.EXACT, Reuse.SEARCH) and bool(self._profile.gates)

        async def embed() -> Vector | None:
            if not searchable:
                return None
            vector = await self.models.embed_for_entry(key.query.question)
            if self._profile.confidence is not None:  # Only now, when the reply has left.
                self.models.study(entry)
            return vector

        same_as = "" if reuse is Reuse.EXACT else key.question_key
        query, echo = replace(key.query, ignored=""), exported.echo if exported else echo_of(answer, key.query)
        entry = Entry(key.id, key.scope, query, same_as, answer, reply, reuse, began, origin, echo)
        self._passes.pop(key.id, None)
        if same_as:
            self._search.wordings[key.wording] = key.id
        self.entries.put(entry, embed)
        return entry

    async def _or_miss(self, lookup: Awaitable[Finding]) -> Finding:
        """Each wait in a lookup has its own time limit, but for the queue to a shared store."""
        try:
            if not self.entries.store.shared:
                return await lookup
            async with asyncio.timeout(SHARED_STORE_SECONDS + self._policy.verifier_budget):
                return await lookup
        except StoreError:
            return Finding(Reason.STORE_UNAVAILABLE)
        except ModelError:
            return Finding(Reason.MODEL_UNAVAILABLE)
        except (OverloadedError, TimeoutError):
            return Finding(Reason.OVERLOADED)

    def _repeat(self, entry: Entry | None, key: Key) -> Finding | None:
        """A repeat has its entry's own id, and may still meet an obstacle."""
        if not entry or entry.created < self._search.since:
            return None
        if obstacle := self._search.obstacle(entry, key):
            return Finding(obstacle)
        ignored = key.query.ignored and digest(key.query.ignored)
        return Finding(
            Reason.EXACT if ignored == (entry.echo.digest if entry.echo else "") else Reason.IGNORED_TEXT, entry
        )

    async def _find(self, key: Key, judge: AskJudge, is_breached: bool) -> Finding:
        exact_only = is_breached or key.exact_only or not self._profile.gates
        glance = await self._glance(key, exact_only)
        if repeat := self._repeat(glance.entry, key):
            # If it may not serve, the model's answer replaces it, and may be one that everyone can share.
            return Finding(Reason.EXACT_ONLY) if is_breached and repeat.reason is Reason.IGNORED_TEXT else repeat
        if not key.query.evidence:
            return Finding(Reason.NO_EVIDENCE)
        if exact_only:
            return Finding(Reason.EXACT_ONLY)
        if passed := self._passes.get(key.id):
            entry = await self.entries.get(passed.entry_id)
            is_same = entry and entry.created == passed.created >= self._search.since
            is_fit = entry and is_same and not self._search.obstacle(entry, key)
            if entry and is_fit and (entry := renumbered(entry, key.query) if self._profile.renumbers else entry):
                return Finding(Reason.GATES_PASSED, entry, passed.checks)
        finding = await self._search.run(key, self._profile, glance, judge)
        if finding.entry:
            self._passes[key.id] = _Pass(finding.entry.id, finding.entry.created, finding.checks)
        elif public := self._public:
            return replace(finding, if_public=lambda: self._or_miss(self._search.run(key, public, Glance(None), None)))
        return finding

    async def _glance(self, key: Key, exact_only: bool) -> Glance:
        """An exact hit or a plain miss waits for one round trip to the store at most."""
        entries = self.entries
        if exact_only or not key.query.evidence:
            return Glance(await entries.get(key.id))
        pending, digests, since = entries.pending, key.query.digests, self._search.since
        found = await entries.glance(key.id, key.scope, key.question_key, digests, since, self._profile.shared_chunks)
        is_hit = found.entry and found.entry.created >= since
        return found if is_hit or not any(self._search.is_candidate(key, entry) for entry in pending) else Glance(None)
