"""A lookup finds the entry that may answer a query, cheapest tier first. Whatever fails, the result is a miss."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cachetools import LRUCache

from groundedcache.answers.entries import Entries, traced
from groundedcache.answers.freshness import has_lapsed
from groundedcache.answers.gates import published
from groundedcache.answers.gates.choice import Tried, choose
from groundedcache.answers.gates.citations import renumbered
from groundedcache.answers.gates.personal import echo_of, repeats_ignored_text, say_the_same
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.prompts import judge_prompt
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Candidate, Entry, Reuse, entry_id
from groundedcache.domain.origin import Origin
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.models.folder import ModelError
from groundedcache.store.base import Glance, StoreError
from groundedcache.store.records import Vector
from groundedcache.telemetry import attributes, tracing
from groundedcache.text.lang.retyping import question_key

AskJudge = Callable[[str], Awaitable[bool | None]]
"""It gives None while the model may not judge, and then the gates' own verdict stands."""

SEARCH_SECONDS = 3
REMEMBERED_PASSES = 10_000
MOST_AWAITED_WRITES = 8
"""With more entries on their way to the store, the CPU is short, and only one lookup at a time waits and scores."""
CATCH_UP_SECONDS = 0.5


@dataclass(frozen=True)
class Key:
    """A request is looked up and stored under its key."""

    scope: str
    query: Query
    exact_only: bool = False

    @cached_property
    def id(self) -> str:
        return entry_id(self.scope, self.query)

    @cached_property
    def question_key(self) -> str:
        return question_key(self.query.question)

    @property
    def wording(self) -> int:
        """This hash is equal for a retyped question with the same chunks."""
        return hash((self.scope, self.question_key, self.query.digests))


@dataclass(frozen=True)
class Finding:
    reason: Reason
    entry: Entry | None = None
    """It is set if it may be served."""
    checks: tuple[Check, ...] = ()
    runner_up: tuple[Entry, float] | None = None
    """On a miss, this is the entry that the scorer rated highest, and its score."""
    if_public: Callable[[], Awaitable["Finding"]] | None = None
    """On a miss that needed the same chunks, this looks again as if the documents had been declared public."""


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
        self._public = policy.profile.if_public
        self._wordings: LRUCache[int, str] = LRUCache(REMEMBERED_PASSES)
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
            self._wordings[key.wording] = key.id
        self.entries.put(entry, embed)
        return entry

    @property
    def _since(self) -> float:
        return self.entries.clock() - self._policy.ttl

    async def _or_miss(self, lookup: Awaitable[Finding]) -> Finding:
        try:
            async with asyncio.timeout(SEARCH_SECONDS + self._policy.verifier_budget):
                return await lookup
        except StoreError:
            return Finding(Reason.STORE_UNAVAILABLE)
        except ModelError:
            return Finding(Reason.MODEL_UNAVAILABLE)
        except (OverloadedError, TimeoutError):
            return Finding(Reason.OVERLOADED)

    def _obstacle(self, entry: Entry, key: Key) -> Reason | None:
        """An obstacle keeps an entry from a request under every profile, even if the two are otherwise identical."""
        if repeats_ignored_text(entry, key.query):
            return Reason.PERSONAL_ANSWER
        return Reason.TOO_OLD if has_lapsed(entry, key.query.question, self.entries.clock()) else None

    def _repeat(self, entry: Entry | None, key: Key) -> Finding | None:
        """A repeat has its entry's own id, and may still meet an obstacle."""
        if not entry or entry.created < self._since:
            return None
        if obstacle := self._obstacle(entry, key):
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
            is_fit = entry and entry.created == passed.created >= self._since and not self._obstacle(entry, key)
            if entry and is_fit and (entry := renumbered(entry, key.query) if self._profile.renumbers else entry):
                return Finding(Reason.GATES_PASSED, entry, passed.checks)
        finding = await self._search(key, self._profile, glance, judge)
        if finding.entry:
            self._passes[key.id] = _Pass(finding.entry.id, finding.entry.created, finding.checks)
        elif public := self._public:
            return replace(finding, if_public=lambda: self._or_miss(self._search(key, public, Glance(None), None)))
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

    async def _search(self, key: Key, profile: Profile, glance: Glance, judge: AskJudge | None) -> Finding:
        """The question is embedded only if no entry has the same words and chunks, and one has enough of the chunks."""
        admission, is_behind = self.models.admission, len(self.entries.pending) > MOST_AWAITED_WRITES
        # A lookup that is shed misses, and so adds a write. If none waited, a backlog would keep itself up.
        catches_up = is_behind and admission.is_idle and judge is not None
        is_shed = is_behind and not catches_up
        with admission.permit() if catches_up else nullcontext():
            if not is_shed:
                async with asyncio.timeout(CATCH_UP_SECONDS if catches_up else None):
                    await self.entries.settle(partial(self._is_candidate, key))
            # These need no witness, or else they only name the gate that they fail.
            plain = [
                Candidate(entry, 1.0)
                for entry in await self._same_question(key, profile.candidates, glance, is_shed)
                if (entry.query.digests == key.query.digests and profile.trusts_retyping)
                or published.overlap(entry.query, key.query) < profile.overlap
            ]
            tried, nearest = await self._try(key, profile, plain), list[Candidate]()
            is_open = all(one.verdict.failure for one in tried)
            if is_open and await self._has_candidates(key, profile.shared_chunks, glance):
                # A look in the background has no judge, and must not make the scorer seem busy to requests.
                with admission.permit(is_shed) if judge and not catches_up else nullcontext():
                    nearest = await self._nearest(key, profile)
                    with tracing.span("score"):
                        tried += await self._try(key, profile, nearest)
        if not tried:
            obstacles = (self._obstacle(one.entry, key) for one in plain + nearest if one.entry.id != key.id)
            return Finding(next(filter(None, obstacles), Reason.NO_ENTRY))
        return await self._settle(max(tried, key=lambda one: one.rank), judge)

    async def _try(self, key: Key, profile: Profile, candidates: Sequence[Candidate]) -> list[Tried]:
        if not (fit := [one for one in candidates if one.entry.id != key.id and not self._obstacle(one.entry, key)]):
            return []
        work = partial(choose, profile, key.query, key.question_key, fit, self.models.reader)
        if all(_is_trivial(one.entry, key, profile) for one in fit):
            return work()
        async with asyncio.timeout(self._policy.verifier_budget):
            return await self.models.think(work)

    async def _nearest(self, key: Key, profile: Profile) -> list[Candidate]:
        vector, overlap = await self.models.embed_question(key.query.question), profile.shared_chunks
        # As published, the paper's one candidate is the nearest entry whatever its evidence.
        chunks = key.query.digests if overlap and profile.candidates > 1 else None
        found = self.entries.store.nearest(key.scope, chunks, vector, self._since, profile.candidates, overlap)
        return await traced("query", found)

    async def _same_question(self, key: Key, limit: int, glance: Glance, is_shed: bool) -> list[Entry]:
        """An entry that is still in memory spares a retyped question the round trip to the store."""
        recent = self.entries.recall(self._wordings.get(key.wording, ""))
        if recent and recent.scope == key.scope and recent.id != key.id and recent.created >= self._since:
            return [recent]
        if glance.same_question is False or is_shed:
            return []
        found = self.entries.store.same_question(key.scope, key.question_key, key.query.digests, self._since, limit)
        return await traced("scroll", found)

    async def _has_candidates(self, key: Key, overlap: float, glance: Glance) -> bool:
        if not overlap or glance.shares_evidence is not None:
            return not overlap or bool(glance.shares_evidence)
        # A wrong yes costs only an embedding, which a miss needs for its entry anyway.
        asked = self.entries.store.shares_evidence(key.scope, key.query.digests, self._since, overlap)
        return await traced("exists", asked)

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
